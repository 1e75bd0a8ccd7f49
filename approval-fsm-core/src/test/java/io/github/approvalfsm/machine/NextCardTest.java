package io.github.approvalfsm.machine;

import static io.github.approvalfsm.machine.DefaultTimes.DOUBLE_TAP;
import static io.github.approvalfsm.machine.DefaultTimes.REMINDER;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When the card of a run's next request is sent, and whom it mentions. */
class NextCardTest {
    private static final long STILL_WATCHING = 10_000;
    private static final long CLICKED_AT = 5_000;

    private final Driver run = Driver.full();

    private static Driver afterAlicesClick(Driver run) {
        run.show("1").advance(CLICKED_AT - run.time).clickAllow();
        return run;
    }

    private static List<Write> sendsOf(Driver run, String id) {
        return run.writes.stream()
                .filter(write ->
                        write.cardId() == null && write.view().requestId().equals(id))
                .toList();
    }

    private static long sentAt(Driver run, String id) {
        return run.writeTimes.get(run.writes.indexOf(sendsOf(run, id).get(0)));
    }

    private static List<List<String>> mentionsOf(Driver run, ApprovalRequest.Builder request) {
        run.ask(request.id("2"));
        return mentionsSent(run);
    }

    private static List<List<String>> mentionsSent(Driver run) {
        return sendsOf(run.settle(), "2").stream()
                .map(write -> ((CardView.Pending) write.view().face()).approvers())
                .toList();
    }

    private static ApprovalRequest.Builder next() {
        return Driver.request("2");
    }

    @Test
    void theNextRequestIsActiveAtOnceButItsCardsWaitForTheDoubleTapTime() {
        afterAlicesClick(run).ask(next().alsoIn("direct"));
        assertThat(run.state("2")).isEqualTo(RequestState.DISPLAYING_PENDING);
        assertThat(sendsOf(run.advance(DOUBLE_TAP - 1), "2")).isEmpty();
        assertThat(sendsOf(run.advance(1), "2")).hasSize(2);
    }

    @Test
    void itWaitsForNoWriteAndARefusedClickDoesNotProlongTheWait() {
        afterAlicesClick(run).ask("2").advance(DOUBLE_TAP - 1).clickAllow();
        run.advance(1);
        assertThat(run.inFlight).containsOnlyKeys(1, 2);
        assertThat(sentAt(run, "2")).isEqualTo(CLICKED_AT + DOUBLE_TAP);
    }

    @Test
    void theWaitCountsFromTheClickAndNotFromTheGatewaysConfirmation() {
        Driver remote = afterAlicesClick(Driver.remote()).ask("2").advance(2 * DOUBLE_TAP);
        remote.reply(Gateway.Reply.ACCEPTED);
        assertThat(sentAt(remote, "2")).isEqualTo(CLICKED_AT + 2 * DOUBLE_TAP);
    }

    @Test
    void aRequestThatEndsWhileItsCardIsHeldLeavesNone() {
        afterAlicesClick(run).ask("2").cancel("2");
        assertThat(run.settle().cards()).extracting(CardView::requestId).containsExactly("1");
    }

    @Test
    void nothingButAnAcceptedClickHoldsItOrNarrowsItsMentions() {
        run.show("1").advance(CLICKED_AT).clickAs("mallory");
        run.type("1");
        assertThat(mentionsOf(run, next())).containsExactly(List.of("alice", "bob"));
        assertThat(sentAt(run, "2")).isEqualTo(CLICKED_AT);
    }

    @Test
    void itMentionsOnlyTheRecentClickerForTenSeconds() {
        assertThat(mentionsOf(afterAlicesClick(run).advance(STILL_WATCHING - 1), next()))
                .containsExactly(List.of("alice"));
        assertThat(mentionsOf(afterAlicesClick(Driver.full()).advance(STILL_WATCHING), next()))
                .containsExactly(List.of("alice", "bob"));
    }

    @Test
    void aCardThatWaitedLongForItsTurnMentionsEverybody() {
        afterAlicesClick(run).settle().grantsTurns = false;
        run.ask("2").advance(STILL_WATCHING).grant(2);
        assertThat(run.buttons().approvers()).containsExactly("alice", "bob");
    }

    @Test
    void aTwoPersonRequestNotifiesBoth() {
        Approvers both = Approvers.of("alice", "bob").requiring(2);
        assertThat(mentionsOf(afterAlicesClick(run), next().approvers(both))).containsExactly(List.of("alice", "bob"));
    }

    @Test
    void aClickerWhoMayNotAllowItIsNotMentioned() {
        assertThat(mentionsOf(afterAlicesClick(run), next().approvers(Approvers.of("carol"))))
                .containsExactly(List.of("carol"));
        Driver alices =
                Driver.full(Approvers.of("alice", "bob"), Origin.unknown().requestedBy(Operator.of("alice")));
        assertThat(mentionsOf(
                        afterAlicesClick(alices),
                        next().approvers(Approvers.of("alice", "bob").exceptRequester())))
                .containsExactly(List.of("bob"));
    }

    @Test
    void theOthersAreCalledWhenTheRunBarsTheOnlyOneMentioned() {
        Approvers both = Approvers.of("alice", "bob");
        Driver alices = afterAlicesClick(Driver.full(both, Origin.unknown().requestedBy(Operator.of("alice"))));
        assertThat(mentionsOf(alices, next().approvers(both))).containsExactly(List.of("alice"));
        alices.setApprovers(both.exceptRequester());
        assertThat(mentionsSent(alices)).containsExactly(List.of("alice"), List.of("bob"));
    }

    @Test
    void theOthersAreCalledWhenTheOnlyOneMentionedProvesToBeTheRequester() {
        Approvers both = Approvers.of("alice", "bob");
        Driver alices = afterAlicesClick(Driver.full(both, Origin.unknown().requestedBy(Operator.of("on_alice"))));
        assertThat(mentionsOf(alices, next().approvers(both.exceptRequester()))).containsExactly(List.of("alice"));
        assertThat(alices.allow("2", "alice", "on_alice").isAccepted()).isFalse();
        assertThat(mentionsSent(alices)).containsExactly(List.of("alice"), List.of("bob"));
    }

    @Test
    void aCopyAndAnEscalationMentionTheirOwnPeople() {
        var request = next().alsoIn("direct").escalateAfter(Duration.ZERO, Approvers.of("carol"), "chat");
        assertThat(mentionsOf(afterAlicesClick(run), request))
                .containsExactly(List.of("alice"), List.of("alice", "bob"), List.of("carol"));
    }

    @Test
    void whereAnyoneMayAllowItMentionsTheClickerToo() {
        assertThat(mentionsOf(afterAlicesClick(Driver.full(Approvers.anyone(), Origin.unknown())), next()))
                .containsExactly(List.of("alice"));
    }

    @Test
    void anOutsiderIsNotTheOnlyOneMentionedWhereAnyoneMayAllow() {
        run.show("1")
                .press(new Submission(
                        null,
                        "1",
                        "card-1",
                        Operator.of("alice").asOutsider(),
                        Decision.ALLOW_ONCE,
                        Comment.NONE,
                        null));
        assertThat(run.outcome("1").isApproved()).isTrue();
        assertThat(mentionsOf(run, next().approvers(Approvers.anyone()))).containsExactly(List.of());
    }

    @Test
    void theOthersMayStillDecideAndTheReminderCallsThem() {
        afterAlicesClick(run).show("2").untilReminder();
        assertThat(run.time).isEqualTo(CLICKED_AT + DOUBLE_TAP + REMINDER);
        assertThat(run.reminders().get(0).mentions()).containsExactly("alice", "bob");
        assertThat(run.click(sendsOf(run, "2").get(0), "bob", Decision.ALLOW_ONCE)
                        .isAccepted())
                .isTrue();
    }

    @Test
    void ifTheClickerIsRemovedTheOthersGetANewCard() {
        afterAlicesClick(run).show("2").setApprovers(Approvers.of("bob"));
        assertThat(sendsOf(run.settle(), "2")).hasSize(2);
        assertThat(run.buttons().approvers()).containsExactly("bob");
    }
}
