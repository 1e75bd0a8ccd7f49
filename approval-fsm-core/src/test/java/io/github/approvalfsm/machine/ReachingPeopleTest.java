package io.github.approvalfsm.machine;

import static io.github.approvalfsm.machine.DefaultTimes.REMINDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.TypedIn;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reminders, copies, escalation, and a requester who may not allow. */
class ReachingPeopleTest {
    private static final Origin BY_DAVE = Origin.of("Release 1.4").requestedBy(Operator.of("dave", "on_dave"));
    private static final MessengerException.Kind PERMANENT = MessengerException.Kind.PERMANENT;

    private final Driver run = Driver.full();

    private static ApprovalRequest.Builder escalating(String id) {
        return Driver.request(id).escalateAfter(Duration.ofMinutes(1), Approvers.of("oncall"), "pager");
    }

    @Test
    void oneReminderComesAfterThreeMinutesAndNamesThoseWhoHaveNotVoted() {
        run.ask(Driver.request("1").approvers(Approvers.of("alice", "bob").requiring(2)));
        run.settle().clickAllow();
        assertThat(run.settle().untilReminder().time).isEqualTo(REMINDER);
        assertThat(run.write().cardId()).isEqualTo(Driver.CARD);
        run.fail(PERMANENT).settle().untilExpiry();
        assertThat(run.reminders())
                .singleElement()
                .satisfies(reminder -> assertThat(reminder.mentions()).containsExactly("bob"));
        assertThat(run.outcome("1").kind()).isEqualTo(Outcome.Kind.EXPIRED);
    }

    @Test
    void aReminderThatFailsForAWhileKeepsItsKey() {
        String key = run.show("1").untilReminder().write().idempotencyKey();
        assertThat(run.loseResult().untilReminder().write().idempotencyKey()).isEqualTo(key);
        assertThat(run.reminders()).hasSize(2);
    }

    @Test
    void aRefusedReminderEndsNoQueuedRequest() {
        run.ask(Driver.request("1").alsoIn("direct"));
        run.settle().advance(170_000).ask("2");
        Write inOwnChat = run.writes.get(2);
        run.take(run.machine.writeEnded(
                run.now(), inOwnChat, Driver.refusal(MessengerException.Kind.PERMANENT, "left")));
        run.land(run.writes.get(3)).ask("3");
        for (int i = 0; i < 20 && !(run.untilNextWrite().write().payload() instanceof Write.OfReminder); i++) {
            if (run.write().chat().equals("chat")) {
                run.loseResult();
            } else {
                run.land();
            }
        }
        assertThat(run.reminders()).hasSize(1);
        assertThat(run.write().chat()).isEqualTo("chat");

        assertThat(run.fail(MessengerException.Kind.PERMANENT).state("3")).isEqualTo(RequestState.QUEUED);
    }

    @Test
    void oneDecisionSettlesEveryCopy() {
        run.ask(Driver.request("1").alsoIn("direct").alsoIn("chat"));
        assertThat(run.settle().writes).extracting(Write::chat).containsExactly("chat", "direct");
        assertThat(run.click(run.writes.get(1), "alice", Decision.REJECT).isAccepted())
                .isTrue();
        assertThat(run.click(run.writes.get(0), "bob", Decision.ALLOW_ONCE).reason())
                .contains(ClickResult.Reason.ALREADY_DECIDED);
        assertThat(run.settle().cards())
                .hasSize(2)
                .allMatch(card -> card.face() instanceof CardView.Finished end && end.kind() == Outcome.Kind.REJECTED);
    }

    @Test
    void aTypedDecisionNeedsTheRequestShownInItsOwnChat() {
        run.ask(Driver.request("1").alsoIn("direct"));
        run.land(run.writes.get(0));
        assertThat(typeIn("stranger").reason()).contains(ClickResult.Reason.WRONG_CARD);
        assertThat(typeIn("direct").reason()).contains(ClickResult.Reason.NOT_SHOWN_YET);
        run.settle();
        assertThat(typeIn("direct").isAccepted()).isTrue();
    }

    private ClickResult typeIn(String chat) {
        return run.press(new Submission(
                null, "1", null, Operator.of("alice"), Decision.ALLOW_ONCE, Comment.NONE, new TypedIn(chat)));
    }

    @Test
    void escalationAddsPeopleWhoDecideThatRequestAlone() {
        run.ask(escalating("1").grantScope("s"));
        assertThat(run.settle().clickAs("oncall").reason()).contains(ClickResult.Reason.NOT_APPROVER);
        assertThat(run.settle().untilNextWrite().time).isEqualTo(60_000);
        Write paged = run.settle().write();
        assertThat(paged.chat()).isEqualTo("pager");
        assertThat(run.buttons().approvers()).containsExactly("oncall");
        assertThat(run.buttons().offered()).doesNotContain(Decision.ALLOW_FOR_RUN);
        assertThat(run.click(paged, "oncall", Decision.ALLOW_FOR_RUN).reason())
                .contains(ClickResult.Reason.NOT_OFFERED);
        assertThat(run.click(paged, "oncall", Decision.ALLOW_ONCE).isAccepted()).isTrue();
        assertThat(run.settle().show("2").clickAs("oncall").reason()).contains(ClickResult.Reason.NOT_APPROVER);
        assertThat(run.events(AuditEvent.Escalated.class)).hasSize(1);
    }

    @Test
    void escalationKeepsTheCountRequired() {
        run.ask(escalating("1").approvers(Approvers.of("alice", "bob").requiring(2)));
        assertThat(run.settle().untilNextWrite().settle().clickAs("oncall").progress())
                .contains(ClickResult.Progress.VOTE_COUNTED);
        assertThat(run.clickAllow().progress()).contains(ClickResult.Progress.DECIDED);
    }

    @Test
    void aRequestWhoseCardsAllFailEscalatesAtOnceAndEndsWhenNoneIsLeft() {
        run.ask(escalating("1").alsoIn("direct"));
        run.fail(PERMANENT);
        assertThat(run.writes).hasSize(2);
        run.take(run.machine.writeEnded(run.now(), run.writes.get(0), Driver.refusal(PERMANENT, "no")));
        assertThat(run.write().chat()).isEqualTo("pager");
        assertThat(run.fail(PERMANENT).outcome("1").kind()).isEqualTo(Outcome.Kind.UNDELIVERABLE);
        assertThat(run.settle().writes)
                .as("no notice where the chat is the trouble")
                .hasSize(3);
    }

    @Test
    void aQueuedRequestWithAnotherChatOutlivesTheRunsChat() {
        run.ask("1", "2").ask(escalating("3"));
        assertThat(run.fail(PERMANENT).outcomes).extracting(Outcome::requestId).containsExactly("1", "2");
        assertThat(run.fail(PERMANENT).write().chat()).isEqualTo("pager");
    }

    @Test
    void theRequesterMayRejectButNotAllowWhateverReplacesTheApprovers() {
        Driver own = Driver.full(Approvers.anyone().exceptRequester(), BY_DAVE);
        own.setApprovers(Approvers.anyone());
        own.ask(Driver.request("1")
                .approvers(Approvers.of("dave", "on_dave", "alice"))
                .escalateAfter(Duration.ZERO, Approvers.of("dave"), "pager"));
        assertThat(own.settle().cards().get(0).requester()).isEqualTo("dave");
        assertThat(((CardView.Pending) own.cards().get(0).face()).approvers()).containsExactly("alice");
        assertThat(own.clickAs("on_dave").reason()).contains(ClickResult.Reason.REQUESTER);
        assertThat(own.reject("1", "dave").isAccepted()).isTrue();
    }

    @Test
    void theRequestersVotesAndGrantsStopCountingOnceTheyAreLeftOut() {
        Driver own = Driver.full(Approvers.anyone(), BY_DAVE);
        own.ask(Driver.request("1").grantScope("s"));
        own.settle().allowForRun("1", "dave");
        own.settle().ask(Driver.request("2").approvers(Approvers.anyone().requiring(2)));
        own.settle().clickAs("dave");
        own.setApprovers(Approvers.anyone().exceptRequester());
        assertThat(own.clickAllow().progress()).contains(ClickResult.Progress.VOTE_COUNTED);
        assertThat(own.ask(Driver.request("3").grantScope("s"))).isTrue();
    }

    @Test
    void aVoteUnderAnIdThatTurnsOutToBeTheRequestersIsDropped() {
        Driver own = Driver.full(Approvers.anyone().requiring(2).exceptRequester(), BY_DAVE);
        own.show("1").allow("1", "u_123");
        own.allow("1", "u_123", "dave");
        assertThat(own.clickAllow().progress()).contains(ClickResult.Progress.VOTE_COUNTED);
    }

    @Test
    void aCardStopsMentioningAnIdThatTurnsOutToBeTheRequesters() {
        Driver own = Driver.full(Approvers.of("alice", "u_123").exceptRequester(), BY_DAVE);
        own.show("1").allow("1", "u_123", "dave");
        assertThat(own.settle().buttons().approvers()).containsExactly("alice");
    }

    @Test
    void aRequestThatNobodyCouldAllowIsRefused() {
        Driver unknown = Driver.full(Approvers.anyone().exceptRequester(), Origin.of("Release"))
                .ask("1");
        Driver tooFew = Driver.full(
                        Approvers.of("alice", "on_dave").requiring(2).exceptRequester(), BY_DAVE)
                .ask("1");
        assertThat(List.of(unknown.outcome("1"), tooFew.outcome("1")))
                .allMatch(
                        outcome -> outcome.kind() == Outcome.Kind.NOT_ACCEPTED && outcome.cause() == Cause.NO_APPROVER);
        assertThat(unknown.outcome("1").reason()).contains("requestedBy");
    }

    @Test
    void badOptionsAreRefusedByName() {
        assertThatThrownBy(() -> Driver.request("1").alsoIn(" ")).hasMessage("alsoIn chat is blank");
        assertThatThrownBy(() -> Driver.request("1")
                        .alsoIn("a")
                        .alsoIn("b")
                        .alsoIn("c")
                        .alsoIn("d")
                        .alsoIn("e")
                        .alsoIn("f"))
                .hasMessage("alsoIn takes at most 5 chats");
        assertThatThrownBy(() -> Driver.request("1").escalateAfter(Duration.ofSeconds(-1), Approvers.anyone(), "c"))
                .hasMessageStartingWith("escalateAfter must be");
        assertThatThrownBy(() -> Driver.request("1")
                        .escalateAfter(Duration.ZERO, Approvers.anyone().requiring(2), "c"))
                .hasMessageContaining("requiring");
        assertThatThrownBy(() -> Origin.of("x".repeat(201))).hasMessageStartingWith("origin has 201");
    }

    @Test
    void anEscalationEntitlesOnlyThoseWhomItNames() {
        run.ask(escalating("1"));
        run.settle().untilNextWrite().settle();
        assertThat(run.clickAs("stranger").reason()).contains(ClickResult.Reason.NOT_APPROVER);
        assertThat(run.reject("1", "stranger").reason()).contains(ClickResult.Reason.NOT_APPROVER);
    }

    @Test
    void anEscalationAloneCanLeaveTheRequesterOut() {
        Driver daves = Driver.full(Approvers.of("alice"), BY_DAVE);
        daves.ask(Driver.request("1")
                .escalateAfter(Duration.ofMinutes(1), Approvers.anyone().exceptRequester(), "pager"));
        daves.settle().untilNextWrite().settle();
        assertThat(daves.clickAs("dave").reason()).contains(ClickResult.Reason.REQUESTER);
        assertThat(daves.clickAs("erin").isAccepted()).isTrue();
    }

    @Test
    void theReminderGoesUnderTheCardThatIsDueFirst() {
        run.ask(Driver.request("1").alsoIn("direct"));
        run.land(run.writes.get(1)).advance(5_000).settle().untilReminder();
        assertThat(run.time).isEqualTo(REMINDER);
        assertThat(run.write().chat()).isEqualTo("direct");
    }

    @Test
    void aCopyThatIsDrawnLaterPrintsTheDeadlineOfTheOneInFlight() {
        run.grantsTurns = false;
        run.ask(Driver.request("1").alsoIn("direct"));
        var first = run.grant(1).buttons().deadline();
        assertThat(run.advance(3_000).grant(2).buttons().deadline()).isEqualTo(first);
    }

    @Test
    void aCopyDoesNotTakeOverADeadlineFromBeforeASuspend() {
        long suspendedFor = 540_000;
        run.grantsTurns = false;
        run.ask(Driver.request("1").alsoIn("direct"));
        var first = run.grant(1).buttons().deadline().orElseThrow();
        run.wallAhead = suspendedFor;
        assertThat(run.grant(2).buttons().deadline()).contains(first.plusMillis(suspendedFor));
    }

    @Test
    void aTextThatOneChatRefusesIsTheCauseThoughAnotherChatIsOutOfReach() {
        Driver plain = Driver.local();
        plain.ask(Driver.request("1").alsoIn("direct"));
        plain.take(plain.machine.writeEnded(plain.now(), plain.writes.get(0), Driver.refusal(PERMANENT, "left")));
        assertThat(plain.refuseAsTooLarge().outcome("1").cause()).isEqualTo(Cause.TOO_LARGE);
    }
}
