package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.spi.Scheduler;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Keeps each verdict, and retries it unchanged, until the gateway confirms it or it is given up (D1-D5). */
final class Outbox {
    private static final Comparator<Entry> BY_DUE = (a, b) -> a.dueAt != b.dueAt
            ? Long.compare(a.dueAt, b.dueAt)
            : a.resolution.requestId().compareTo(b.resolution.requestId());

    private static final class Entry {
        final Resolution resolution;
        final long storedAt;
        int attempts;
        int failures;
        boolean mayRetry = true;

        /** The timeout of the attempt in flight, or the next attempt, but never past the give-up time. */
        long dueAt;

        Entry(Resolution resolution, long storedAt) {
            this.resolution = resolution;
            this.storedAt = storedAt;
        }

        boolean inFlight() {
            return attempts > failures;
        }
    }

    private final Ledger run;

    /** By request id, oldest first. */
    private final Map<String, Entry> entries;

    private final SortedSet<Entry> byDue;

    Outbox(Ledger run) {
        this.run = run;
        entries = run.settings.hasGateway ? new LinkedHashMap<>(2) : Collections.emptyMap();
        byDue = run.settings.hasGateway ? new TreeSet<>(BY_DUE) : Collections.emptySortedSet();
    }

    int size() {
        return entries.size();
    }

    long oldestAge(long now) {
        return entries.isEmpty() ? 0 : now - entries.values().iterator().next().storedAt;
    }

    boolean holds(Resolution resolution) {
        Entry entry = entries.get(resolution.requestId());
        return entry != null && entry.resolution.equals(resolution);
    }

    void addDecision(Request request) {
        Request.Waiting stored = request.waiting();
        add(
                stored.asked,
                Integer.toString(request.sequence),
                stored.storedDecision(),
                Cause.DECIDED,
                stored.votes,
                stored.comment.typed);
    }

    void addRejection(ApprovalRequest asked, int sequence, Cause cause) {
        add(asked, Integer.toString(sequence), Decision.REJECT, cause, List.of(), "");
    }

    /** For an id past the run's limit of ids. Only the id can key its repeats, and only the outbox can bound them. */
    void addRejectionOfUnseen(ApprovalRequest asked) {
        if (!entries.containsKey(asked.id())) {
            long hash = asked.id().chars().asLongStream().reduce(Bits.STRIDE, (sum, c) -> Bits.scramble(sum + c));
            add(asked, "x" + Long.toHexString(hash), Decision.REJECT, Cause.OVER_LIMIT, List.of(), "");
            if (entries.size() > run.settings.maxPending) {
                Objects.requireNonNull(entries.get(asked.id())).mayRetry = false;
            }
        }
    }

    private void add(
            ApprovalRequest asked, String keyEnd, Decision decision, Cause cause, List<Operator> by, String comment) {
        if (run.settings.hasGateway) {
            String key = run.id.generation() + "-" + keyEnd;
            Optional<String> cardId = Optional.ofNullable(run.cardId);
            Entry entry = new Entry(
                    new Resolution(run.id, run.version, asked, decision, cause, by, comment, cardId, key), run.now);
            entries.put(asked.id(), entry);
            call(entry);
        }
    }

    void drop(String requestId) {
        Entry entry = entries.get(requestId);
        if (entry != null) {
            entries.remove(requestId);
            byDue.remove(entry);
        }
    }

    /** Takes a reply, and returns whether it settled its verdict. That is so for any attempt's final word (D3). */
    boolean replied(Effect.Call call, Gateway.Reply reply, String error) {
        Resolution resolution = call.resolution();
        if (!holds(resolution)) {
            run.emit(Effect.Notice.STALE_RESULT);
            return false;
        }
        Entry entry = Objects.requireNonNull(entries.get(resolution.requestId()));
        if (reply == Gateway.Reply.ACCEPTED) {
            drop(resolution.requestId());
            run.lastDeliveryAt = run.wall;
            run.lastGatewayError = null;
        } else if (reply == Gateway.Reply.REFUSED) {
            failed(entry, error);
            giveUp(entry);
        } else if (entry.inFlight() && call.attempt() == entry.attempts) {
            retryLater(entry, error);
        } else {
            run.emit(Effect.Notice.STALE_RESULT);
        }
        return reply != Gateway.Reply.RETRY;
    }

    /** Does what is due, and returns whether a person's decision was given up. */
    boolean advance() {
        boolean decisionGivenUp = false;
        while (!entries.isEmpty() && byDue.first().dueAt <= run.now) {
            Entry entry = byDue.first();
            if (run.now >= giveUpAt(entry)) {
                giveUp(entry);
                decisionGivenUp |= entry.resolution.cause() == Cause.DECIDED;
            } else if (entry.inFlight()) {
                retryLater(entry, "the gateway did not answer in " + run.millis(Timing.GATEWAY_TIMEOUT) + " ms");
            } else {
                call(entry);
            }
        }
        return decisionGivenUp;
    }

    void requestWake() {
        if (!entries.isEmpty()) {
            Entry first = byDue.first();
            Scheduler.Purpose next = first.inFlight() ? Scheduler.Purpose.TIMEOUT : Scheduler.Purpose.RETRY;
            run.wakeAt(first.dueAt, first.dueAt == giveUpAt(first) ? Scheduler.Purpose.EXPIRY : next);
        }
    }

    /** A first attempt may finish: an agent often closes its run the moment that a request expires. */
    void stopRetries() {
        for (Entry entry : List.copyOf(entries.values())) {
            entry.mayRetry = false;
            if (entry.failures > 0) {
                giveUp(entry);
            }
        }
    }

    void giveUpAll() {
        List.copyOf(entries.values()).forEach(this::giveUp);
    }

    private void call(Entry entry) {
        entry.attempts++;
        run.emit(new Effect.Call(entry.resolution, entry.attempts));
        schedule(entry, run.after(Timing.GATEWAY_TIMEOUT));
    }

    private void retryLater(Entry entry, String error) {
        failed(entry, error);
        if (entry.mayRetry) {
            schedule(entry, run.afterBackoff(entry.failures));
        } else {
            giveUp(entry);
        }
    }

    private void failed(Entry entry, String error) {
        entry.failures++;
        run.lastGatewayError = error;
        audit(entry, new AuditEvent.GatewayFailed(run.id, run.instant(), entry.resolution.requestId(), error));
    }

    private void giveUp(Entry entry) {
        drop(entry.resolution.requestId());
        audit(entry, new AuditEvent.VerdictGivenUp(run.id, run.instant(), entry.resolution));
    }

    private void audit(Entry entry, AuditEvent event) {
        run.emit(new Effect.Audit(event, entry.resolution.cause() != Cause.OVER_LIMIT));
    }

    private void schedule(Entry entry, long at) {
        byDue.remove(entry);
        entry.dueAt = Math.min(at, giveUpAt(entry));
        byDue.add(entry);
    }

    private long giveUpAt(Entry entry) {
        return entry.storedAt + run.millis(Timing.DECISION_GIVE_UP);
    }
}
