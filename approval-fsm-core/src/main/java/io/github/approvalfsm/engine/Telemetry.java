package io.github.approvalfsm.engine;

import static io.github.approvalfsm.engine.EngineLog.LOG;

import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.RunGauges;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.Stats;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** Counts and logs what happens. Logs name a run by its generation, and hold nothing that a host or user wrote. */
final class Telemetry {
    private final Map<Outcome.Kind, LongAdder> outcomes = counters(Outcome.Kind.class);
    private final Map<ClickResult.Reason, LongAdder> refusals = counters(ClickResult.Reason.class);
    private final Map<Effect.Notice, LongAdder> notices = counters(Effect.Notice.class);
    private final LongAdder failedWrites = new LongAdder();
    private final LongAdder failedGatewayCalls = new LongAdder();
    private final LongAdder resolutionsGivenUp = new LongAdder();
    private final LongAdder repliesGivenUp = new LongAdder();
    private final AtomicLong droppedAuditEvents = new AtomicLong();
    private final AtomicBoolean clicksNeedNoAdvice = new AtomicBoolean();

    void observe(RunId run, Effect effect) {
        if (effect instanceof Effect.Audit audit) {
            observe(run, audit.event());
        } else if (effect instanceof Effect.Notice notice) {
            counter(notices, notice).increment();
            if (notice == Effect.Notice.CARD_GIVEN_UP) {
                LOG.warn("{}: gave up on the card, which may still show buttons", run);
            } else {
                LOG.debug("{}: {}", run, notice);
            }
        }
    }

    private void observe(RunId run, AuditEvent event) {
        if (event instanceof AuditEvent.Ended ended) {
            Outcome outcome = ended.outcome();
            counter(outcomes, outcome.kind()).increment();
            if (outcome.kind() == Outcome.Kind.UNCONFIRMED
                    || outcome.kind() == Outcome.Kind.UNDELIVERABLE
                    || (outcome.kind() == Outcome.Kind.NOT_ACCEPTED && outcome.cause() != Cause.DUPLICATE_ID)) {
                LOG.warn("{}: a request ended {}, cause {}", run, outcome.kind(), outcome.cause());
            } else if (LOG.isDebugEnabled()) {
                LOG.debug("{}: a request ended {}, cause {}", run, outcome.kind(), outcome.cause());
            }
        } else if (event instanceof AuditEvent.ClickRefused refused) {
            counter(refusals, refused.reason()).increment();
            LOG.info("{}: refused a click: {}", run, refused.reason());
        } else if (event instanceof AuditEvent.AnswerRefused refused) {
            counter(refusals, refused.reason()).increment();
            LOG.info("{}: refused an answer: {}", run, refused.reason());
        } else if (event instanceof AuditEvent.QuestionEnded ended
                && ended.answer().kind() == Answer.Kind.UNDELIVERABLE) {
            LOG.warn("{}: a question could not be shown; its answer's reason() says why", run);
        } else if (event instanceof AuditEvent.WriteFailed failed) {
            failedWrites.increment();
            // A repaint that meets the platform's lock on a clicked card is routine.
            if (failed.kind() == MessengerException.Kind.TRANSIENT) {
                LOG.info("{}: a card write failed, and will be retried", run);
            } else if (failed.kind() == MessengerException.Kind.CONTENT_REFUSED) {
                // Less text or a file usually mends this, and a request that it ends is warned of by itself.
                LOG.info("{}: a card's content was refused", run);
            } else {
                LOG.warn("{}: a card write failed: {}", run, failed.kind());
            }
        } else if (event instanceof AuditEvent.GatewayFailed) {
            failedGatewayCalls.increment();
            LOG.warn("{}: a gateway call failed", run);
        } else if (event instanceof AuditEvent.VerdictGivenUp) {
            resolutionsGivenUp.increment();
            LOG.warn("{}: gave up a resolution that the gateway has not confirmed", run);
        }
    }

    ClickResult refusedWithoutRun(ClickResult result) {
        ClickResult.Reason reason = result.reason().orElseThrow();
        counter(refusals, reason).increment();
        LOG.info("Refused a click: {}", reason);
        return result;
    }

    void replyGivenUp(String why) {
        repliesGivenUp.increment();
        LOG.warn("Gave up a reply or the update of a left card, because {}", why);
    }

    void clickArrived() {
        if (!clicksNeedNoAdvice.get()) {
            clicksNeedNoAdvice.set(true);
        }
    }

    /** True at most once, and never after a click. */
    boolean shouldAdviseOnClicks() {
        return !clicksNeedNoAdvice.getAndSet(true);
    }

    void auditEventsDropped(int count) {
        long before = droppedAuditEvents.getAndAdd(count);
        // A stuck listener drops events without end, so log only as the total doubles.
        if (Long.highestOneBit(before) != Long.highestOneBit(before + count)) {
            LOG.warn("A listener's queue is full; {} audit events dropped so far", before + count);
        }
    }

    void auditEventsLeftAtClose(int count) {
        droppedAuditEvents.addAndGet(count);
        LOG.warn("A listener had not taken {} audit events when SHUTDOWN_WAIT ran out; they are lost", count);
    }

    Stats stats(Iterator<RunGauges> runs, SharedBudget.Gauges budget) {
        int open = 0;
        int closing = 0;
        long pending = 0;
        long unconfirmed = 0;
        long oldestPending = 0;
        long oldestUnconfirmed = 0;
        while (runs.hasNext()) {
            RunGauges run = runs.next();
            open += run.isOpen() ? 1 : 0;
            closing += run.isOpen() ? 0 : 1;
            pending += run.pending();
            unconfirmed += run.unconfirmed();
            oldestPending = Math.max(oldestPending, run.oldestPendingAge());
            oldestUnconfirmed = Math.max(oldestUnconfirmed, run.oldestUnconfirmedAge());
        }
        return new Stats(
                open,
                closing,
                pending,
                unconfirmed,
                Duration.ofMillis(oldestPending),
                Duration.ofMillis(oldestUnconfirmed),
                sums(outcomes),
                sums(refusals),
                counter(notices, Effect.Notice.DECISION_CONFIRMED).sum(),
                failedWrites.sum(),
                failedGatewayCalls.sum(),
                counter(notices, Effect.Notice.CARD_GIVEN_UP).sum() + resolutionsGivenUp.sum(),
                repliesGivenUp.sum(),
                counter(notices, Effect.Notice.STALE_RESULT).sum(),
                counter(notices, Effect.Notice.IGNORED_EVENT).sum(),
                droppedAuditEvents.get(),
                budget.waiting(),
                budget.oldestWait(),
                budget.isPlatformDown());
    }

    private static <K extends Enum<K>> Map<K, LongAdder> counters(Class<K> type) {
        Map<K, LongAdder> counters = new EnumMap<>(type);
        EnumSet.allOf(type).forEach(key -> counters.put(key, new LongAdder()));
        return counters;
    }

    private static <K> LongAdder counter(Map<K, LongAdder> counters, K key) {
        return Objects.requireNonNull(counters.get(key));
    }

    private static <K> Map<K, Long> sums(Map<K, LongAdder> counters) {
        Map<K, Long> sums = new LinkedHashMap<>();
        counters.forEach((key, counter) -> sums.put(key, counter.sum()));
        return sums;
    }
}
