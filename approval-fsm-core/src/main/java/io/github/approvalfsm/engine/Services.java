package io.github.approvalfsm.engine;

import io.github.approvalfsm.engine.budget.WriteBudget;
import io.github.approvalfsm.machine.Settings;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.WriteLimits;
import java.util.List;
import java.util.Set;

/** The parts that all runs of one engine share, and what its messenger said of itself when the engine was built. */
record Services(
        Settings settings,
        Messenger messenger,
        boolean canReply,
        boolean showsQuestions,
        RandomNames names,
        Threads threads,
        SharedBudget budget,
        Addresses addresses,
        Deliveries deliveries,
        Masker masker,
        PendingText pendingText,

        Directory directory,
        Grants grants,
        Telemetry telemetry,
        List<AuditFeed> feeds) {
    static Services of(EngineOptions options) {
        Messenger messenger = options.messenger();
        RandomNames names = new RandomNames();
        WriteLimits limits = messenger.limits();
        Set<Messenger.Extra> extras = messenger.extras();
        Settings settings = options.settings(names.next(Ticket.INSTANCE_LENGTH), limits, extras);
        Threads threads = new Threads(options.executor(), options.scheduler());
        Telemetry telemetry = new Telemetry();
        Addresses addresses = new Addresses(messenger);
        List<AuditFeed> feeds = options.listeners().stream()
                .map(listener -> new AuditFeed(listener, threads, telemetry))
                .toList();
        return new Services(
                settings,
                messenger,
                extras.contains(Messenger.Extra.REPLIES),
                messenger.showsQuestions(),
                names,
                threads,
                new SharedBudget(new WriteBudget(limits, settings.timings()), addresses, threads),
                addresses,
                new Deliveries(options, addresses, threads, settings.timings()),
                options.masker(),
                new PendingText(options.maxPendingText()),
                new Directory(),
                new Grants(threads, feeds),
                telemetry,
                feeds);
    }

    /** Returns whether a listener is so far behind that the trail of a new request might not fit. */
    boolean isAuditBehind() {
        return !feeds.isEmpty() && feeds.stream().anyMatch(AuditFeed::isFull);
    }
}
