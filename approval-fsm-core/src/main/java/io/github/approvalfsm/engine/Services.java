package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.Settings;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.spi.Masker;
import java.util.List;

/** The parts that all runs of one engine share. */
record Services(
        Settings settings,
        RandomNames names,
        Threads threads,
        Deliveries deliveries,
        Masker masker,
        Telemetry telemetry,
        List<AuditFeed> feeds) {
    static Services of(EngineOptions options) {
        RandomNames names = new RandomNames();
        Settings settings = options.settings(names.next(Ticket.INSTANCE_LENGTH));
        Threads threads = new Threads(options.executor(), options.scheduler());
        Telemetry telemetry = new Telemetry();
        return new Services(
                settings,
                names,
                threads,
                new Deliveries(options.messenger(), options.gateway(), threads, settings.timings()),
                options.masker(),
                telemetry,
                options.listeners().stream()
                        .map(listener -> new AuditFeed(listener, threads, telemetry))
                        .toList());
    }

    /** Returns whether a listener is so far behind that the trail of a new request might not fit. */
    boolean isAuditBehind() {
        return feeds.stream().anyMatch(AuditFeed::isFull);
    }
}
