package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.card.CardContext;
import io.github.approvalfsm.machine.card.CardResult;
import io.github.approvalfsm.machine.card.Cards;
import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.outbox.Outbox;
import io.github.approvalfsm.machine.outbox.OutboxResult;
import io.github.approvalfsm.machine.requests.Answer;
import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Requests;
import io.github.approvalfsm.machine.requests.Showing;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Backoff;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The only truth about one run, and the only place where its requests, its outbox and its cards meet. Each event is a
 * method that takes the time, commits its whole change, and returns a {@link Step}. The caller lets one thread in at a
 * time.
 *
 * <p>Every step first expires what is overdue, so a late timer never lets a click through. It ends by promoting the
 * next request and starting the calls that are due, so a write is always drawn from the newest state.
 */
public final class RunMachine {
    private final RunId id;
    private final Settings settings;
    private final Requests requests;
    private final Outbox outbox;
    private final Cards cards;
    private final RunStatus status = new RunStatus();
    private List<Effect> effects = new ArrayList<>();
    private long giveUpAt = Moment.NEVER;
    private boolean released;

    /** {@code ticketSecret} seals the tickets, and must be random. */
    public RunMachine(Settings settings, RunId id, Approvers approvers, long ticketSecret, long jitterSeed) {
        this.id = id;
        this.settings = settings;
        Backoff backoff = new Backoff(settings.timings(), jitterSeed);
        requests = new Requests(settings.rules(), id, approvers, ticketSecret);
        outbox = new Outbox(id, settings.timings(), backoff, settings.rules().maxPending());
        cards = new Cards(new CardContext(id, requests, settings.timings(), backoff, settings.cardLifetime()));
    }

    public Step<Void> open(Moment now, String chat) {
        return step(now, () -> requests.open(now, chat));
    }

    /** Answers with the outcome of a request that is turned away. Any other's comes as an {@link Effect.Deliver}. */
    public Step<Optional<Outcome>> ask(Moment now, PreparedRequest request, boolean auditIsBehind) {
        return stepAnswering(now, () -> {
            boolean quiet = cards.haveBeenQuiet(now);
            Optional<Outcome> turnedAway = requests.ask(now, request, auditIsBehind);
            if (quiet && requests.pendingCount() > 0) {
                cards.startNewCard();
            }
            return turnedAway;
        });
    }

    public Step<ClickResult> answer(Moment now, Answer answer) {
        return stepAnswering(now, () -> {
            Request request = requests.namedBy(answer);
            Showing showing = cards.showingFor(now, answer, request);
            ClickResult result = requests.answer(now, answer, request, showing);
            if (!showing.isOnOtherCard()) {
                cards.clicked(now, result.isAccepted());
            }
            return result;
        });
    }

    public Step<Boolean> cancel(Moment now, String requestId) {
        return stepAnswering(now, () -> requests.cancel(now, requestId));
    }

    public Step<Boolean> decidedElsewhere(Moment now, String requestId, Decision decision) {
        return stepAnswering(now, () -> {
            // The runtime has its verdict, so whatever the outbox still holds for it could only be a second one.
            outbox.drop(requestId);
            return requests.decidedElsewhere(now, requestId, decision);
        });
    }

    public Step<Void> setApprovers(Moment now, Approvers approvers) {
        return step(now, () -> requests.setApprovers(now, approvers));
    }

    public Step<Void> close(Moment now, String reason) {
        return step(now, () -> end(now, Outcome.Kind.RUN_ENDED, Cause.RUN_ENDED, reason));
    }

    /** Closes the run for the engine. Unlike {@link #close}, it rejects what is pending at the gateway. */
    public Step<Void> shutDown(Moment now) {
        return step(now, () -> end(now, Outcome.Kind.CANCELLED, Cause.SHUTDOWN, "the engine was closed"));
    }

    /** Lets go of an ended run, whatever it still has to deliver. */
    public Step<Void> abandon(Moment now) {
        return step(now, () -> release(now));
    }

    public Step<Void> writeEnded(Moment now, Write write, WriteResult result) {
        return step(now, () -> followCards(now, cards.writeEnded(now, write, result)));
    }

    /** {@code error} describes any reply but {@code ACCEPTED}. */
    public Step<Void> gatewayReplied(Moment now, OutboxResult.Call call, Gateway.Reply reply, String error) {
        return step(now, () -> followOutbox(now, outbox.replied(now, call, reply, error)));
    }

    public Step<Void> tick(Moment now) {
        return step(now, () -> {});
    }

    @SuppressWarnings("NullAway") // Void has no other value.
    private Step<Void> step(Moment now, Runnable event) {
        return stepAnswering(now, () -> {
            event.run();
            return null;
        });
    }

    private <T> Step<T> stepAnswering(Moment now, Supplier<T> event) {
        catchUp(now);
        T answer = event.get();
        followRequests(now);
        followOutbox(now, outbox.advance(now));
        catchUp(now);
        if (now.monotonic() >= giveUpAt) {
            release(now);
        }
        followCards(now, cards.advance(now));
        long releaseAt = requests.isOpen() || released || outbox.size() > 0 ? Moment.NEVER : cards.settleAt(now);
        if (now.monotonic() >= releaseAt) {
            release(now);
        }
        Step<T> step = new Step<>(
                answer,
                effects,
                released ? Alarm.NONE : nextAlarm(now).or(new Alarm(releaseAt, Scheduler.Purpose.PAUSE)));
        effects = new ArrayList<>();
        return step;
    }

    private Alarm nextAlarm(Moment now) {
        return requests.nextAlarm(now)
                .or(outbox.nextAlarm())
                .or(cards.nextAlarm(now))
                .or(new Alarm(giveUpAt, Scheduler.Purpose.EXPIRY));
    }

    private void catchUp(Moment now) {
        requests.catchUp(now);
        followRequests(now);
    }

    private void followRequests(Moment now) {
        for (Change change : requests.takeChanges()) {
            if (change instanceof Change.Audited audited) {
                effects.add(new Effect.Audit(audited.event(), audited.essential()));
            } else if (change instanceof Change.Activated activated) {
                cards.activated(activated.request());
            } else if (change instanceof Change.Ended ended) {
                followEnding(now, ended);
            } else if (change instanceof Change.Corrected corrected) {
                cards.corrected(corrected);
                status.corrected(corrected.outcome());
            } else if (change instanceof Change.Verdict verdict
                    && settings.rules().hasGateway()) {
                followOutbox(now, outbox.add(now, verdict, requests.version(), cards.currentId()));
            } else if (change instanceof Change.Ignored) {
                effects.add(Effect.Notice.IGNORED_EVENT);
            }
        }
    }

    private void followEnding(Moment now, Change.Ended ended) {
        Outcome outcome = ended.outcome();
        outbox.drop(outcome.requestId());
        boolean wasShown = cards.ended(now, ended);
        if (wasShown && outcome.kind() == Outcome.Kind.EXPIRED) {
            effects.add(Effect.Notice.EXPIRED_ON_CARD);
        } else if (outcome.cause() == Cause.DECIDED) {
            effects.add(Effect.Notice.DECISION_CONFIRMED);
        }
        status.ended(outcome);
        effects.add(new Effect.Deliver(outcome));
    }

    private void followOutbox(Moment now, List<OutboxResult> results) {
        for (OutboxResult result : results) {
            if (result instanceof OutboxResult.Call call) {
                effects.add(new Effect.CallGateway(call));
            } else if (result instanceof OutboxResult.Accepted accepted) {
                status.gatewayAccepted(now);
                if (accepted.resolution().cause() == Cause.DECIDED) {
                    requests.confirm(now, accepted.resolution().decision());
                }
            } else if (result instanceof OutboxResult.Failed failed) {
                status.gatewayFailed(failed.error());
                audit(
                        failed.resolution(),
                        new AuditEvent.GatewayFailed(
                                id, now.instant(), failed.resolution().requestId(), failed.error()));
            } else if (result instanceof OutboxResult.GivenUp givenUp) {
                audit(givenUp.resolution(), new AuditEvent.VerdictGivenUp(id, now.instant(), givenUp.resolution()));
                if (givenUp.resolution().cause() == Cause.DECIDED) {
                    requests.leaveUnconfirmed(now, givenUp.cause(), givenUp.explanation());
                }
            } else {
                effects.add(Effect.Notice.STALE_RESULT);
            }
        }
    }

    private void audit(Resolution about, AuditEvent event) {
        effects.add(new Effect.Audit(event, about.cause() != Cause.OVER_LIMIT));
    }

    private void followCards(Moment now, List<CardResult> results) {
        for (CardResult result : results) {
            if (result instanceof CardResult.Start start) {
                effects.add(new Effect.CallMessenger(start.write()));
            } else if (result instanceof CardResult.Landed) {
                status.cardWritten(now);
            } else if (result instanceof CardResult.Failed failed) {
                WriteResult.Failure failure = failed.failure();
                status.cardFailed(failure.error());
                effects.add(new Effect.Audit(
                        new AuditEvent.WriteFailed(id, now.instant(), failure.kind(), failure.error()), true));
            } else if (result instanceof CardResult.TextRefused refused) {
                requests.failDelivery(now, refused.request(), refused.failure().error());
            } else if (result instanceof CardResult.Unreachable unreachable) {
                requests.activeAndQueued()
                        .forEach(request -> requests.failDelivery(
                                now, request, unreachable.failure().error()));
                followCards(now, cards.restIfHopeless(now));
            } else {
                effects.add(
                        result instanceof CardResult.GivenUp
                                ? Effect.Notice.CARD_GIVEN_UP
                                : Effect.Notice.STALE_RESULT);
            }
        }
    }

    private void end(Moment now, Outcome.Kind kind, Cause cause, String explanation) {
        if (!requests.isOpen()) {
            return;
        }
        requests.close(now, kind, cause, explanation);
        followRequests(now);
        if (cause == Cause.RUN_ENDED) {
            followOutbox(now, outbox.stopRetries());
        }
        giveUpAt = settings.timings().after(now, Timing.CARD_GIVE_UP);
        // The run's end is the last event of its trail, so it comes after the verdicts that were given up with it.
        effects.add(new Effect.Audit(new AuditEvent.RunEnded(id, now.instant(), explanation), requests.hasAccepted()));
    }

    private void release(Moment now) {
        followCards(now, cards.release(now));
        followOutbox(now, outbox.giveUpAll());
        requests.forgetAll();
        status.forgetText();
        giveUpAt = Moment.NEVER;
        released = true;
    }

    public boolean isOpen() {
        return requests.isOpen();
    }

    /** Returns whether nothing of the run remains, so that the engine can forget it. */
    public boolean isReleased() {
        return released;
    }

    /** Returns whether all is delivered, repaints aside. */
    public boolean isDelivered(Moment now) {
        return outbox.size() == 0 && !cards.oweWrite(now);
    }

    /** Returns whether a write that had to wait for a thread should still be made. */
    public boolean stillWants(Write write) {
        return cards.isInFlight(write);
    }

    public boolean stillWants(OutboxResult.Call call) {
        return outbox.holds(call.resolution());
    }

    public @Nullable String cardId() {
        return cards.currentId().orElse(null);
    }

    public Optional<RequestState> stateOf(String requestId) {
        return Optional.ofNullable(requests.withId(requestId)).map(Request::state);
    }

    public RunGauges gauges(long now) {
        return new RunGauges(
                isOpen(),
                requests.pendingCount(),
                requests.oldestPendingAge(now),
                outbox.size(),
                outbox.oldestAge(now));
    }

    public RunSnapshot snapshot() {
        return status.snapshot(id, requests, outbox, cards);
    }
}
