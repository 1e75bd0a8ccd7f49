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
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts and logs what happens. Logs name a run by its generation, and hold nothing that a host or user wrote. */
final class Telemetry {
    private enum Fault {
        WRITE_FAILED,
        GATEWAY_CALL_FAILED,
        RESOLUTION_GIVEN_UP,
        REPLY_GIVEN_UP
    }

    /** Its keys are the kinds of outcome, the reasons for refusing a click, the machine's notices and the faults. */
    private final Map<Enum<?>, LongAdder> counts = new ConcurrentHashMap<>();

    private final AtomicLong droppedAuditEvents = new AtomicLong();
    private final AtomicBoolean clicksNeedNoAdvice = new AtomicBoolean();

    void observe(RunId run, List<Effect> effects) {
        for (Effect effect : effects) {
            if (effect instanceof Effect.Audit audit) {
                observe(run, audit.event());
            } else if (effect == Effect.Notice.CARD_GIVEN_UP) {
                count(Effect.Notice.CARD_GIVEN_UP);
                LOG.warn("{}: gave up on the card, which may still show buttons", run);
            } else if (effect instanceof Effect.Notice notice) {
                count(notice);
                LOG.debug("{}: {}", run, notice);
            }
        }
    }

    private void observe(RunId run, AuditEvent event) {
        if (event instanceof AuditEvent.Ended ended) {
            Outcome outcome = ended.outcome();
            count(outcome.kind());
            if (outcome.kind() == Outcome.Kind.UNCONFIRMED
                    || outcome.kind() == Outcome.Kind.UNDELIVERABLE
                    || (outcome.kind() == Outcome.Kind.NOT_ACCEPTED && outcome.cause() != Cause.DUPLICATE_ID)) {
                LOG.warn("{}: a request ended {}, cause {}", run, outcome.kind(), outcome.cause());
            } else if (LOG.isDebugEnabled()) {
                LOG.debug("{}: a request ended {}, cause {}", run, outcome.kind(), outcome.cause());
            }
        } else if (event instanceof AuditEvent.ClickRefused refused) {
            count(refused.reason());
            LOG.info("{}: refused a click: {}", run, refused.reason());
        } else if (event instanceof AuditEvent.AnswerRefused refused) {
            count(refused.reason());
            LOG.info("{}: refused an answer: {}", run, refused.reason());
        } else if (event instanceof AuditEvent.StopRefused refused) {
            count(refused.reason());
            LOG.info("{}: refused a stop: {}", run, refused.reason());
        } else if (event instanceof AuditEvent.QuestionEnded ended
                && ended.answer().kind() == Answer.Kind.UNDELIVERABLE) {
            LOG.warn("{}: a question could not be shown; its answer's reason() says why", run);
        } else if (event instanceof AuditEvent.WriteFailed failed) {
            count(Fault.WRITE_FAILED);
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
            count(Fault.GATEWAY_CALL_FAILED);
            LOG.warn("{}: a gateway call failed", run);
        } else if (event instanceof AuditEvent.VerdictGivenUp) {
            count(Fault.RESOLUTION_GIVEN_UP);
            LOG.warn("{}: gave up a resolution that the gateway has not confirmed", run);
        }
    }

    ClickResult refusedWithoutRun(ClickResult result) {
        ClickResult.Reason reason = result.reason().orElseThrow();
        count(reason);
        LOG.info("Refused a click: {}", reason);
        return result;
    }

    void replyGivenUp(String why) {
        count(Fault.REPLY_GIVEN_UP);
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

    Stats stats(List<RunGauges> runs, SharedBudget.Gauges budget) {
        int open = (int) runs.stream().filter(RunGauges::isOpen).count();
        return new Stats(
                open,
                runs.size() - open,
                runs.stream().mapToLong(RunGauges::pending).sum(),
                runs.stream().mapToLong(RunGauges::unconfirmed).sum(),
                Duration.ofMillis(
                        runs.stream().mapToLong(RunGauges::oldestPendingAge).reduce(0, Math::max)),
                Duration.ofMillis(
                        runs.stream().mapToLong(RunGauges::oldestUnconfirmedAge).reduce(0, Math::max)),
                totals(Outcome.Kind.values()),
                totals(ClickResult.Reason.values()),
                total(Effect.Notice.DECISION_CONFIRMED),
                total(Fault.WRITE_FAILED),
                total(Fault.GATEWAY_CALL_FAILED),
                total(Effect.Notice.CARD_GIVEN_UP) + total(Fault.RESOLUTION_GIVEN_UP),
                total(Fault.REPLY_GIVEN_UP),
                total(Effect.Notice.STALE_RESULT),
                total(Effect.Notice.IGNORED_EVENT),
                droppedAuditEvents.get(),
                budget.waiting(),
                budget.oldestWait(),
                budget.isPlatformDown());
    }

    private void count(Enum<?> key) {
        counts.computeIfAbsent(key, first -> new LongAdder()).increment();
    }

    private long total(Enum<?> key) {
        LongAdder count = counts.get(key);
        return count == null ? 0 : count.sum();
    }

    private <K extends Enum<K>> Map<K, Long> totals(K[] keys) {
        return Stream.of(keys).collect(Collectors.toMap(key -> key, this::total));
    }
}
