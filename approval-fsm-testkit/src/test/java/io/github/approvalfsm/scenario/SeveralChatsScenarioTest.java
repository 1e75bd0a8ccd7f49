package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.model.TypedIn;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.Notification;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** Copies, escalations, and the requester who may not allow. */
class SeveralChatsScenarioTest extends Scenario {
    private static final Duration WAIT = Duration.ofMinutes(5);
    private static final Origin BY_DAVE = Origin.of("Release").requestedBy(Operator.of("dave", "dave@example.com"));

    @RepeatedTest(REPEATS)
    void clicksThatRaceOnTwoCardsGiveOneDecision() throws Exception {
        var outcome = open().ask(bash("1").alsoIn("direct").build());
        SeenCard inGroup = chat().awaitPending("1");
        SeenCard copy = kit.chat("direct").awaitPending("1");

        List<ClickResult> results = race(() -> inGroup.approve("alice"), () -> copy.reject("bob"));
        Outcome ended = kit.await(outcome);
        kit.settle();

        assertThat(results)
                .extracting(ClickResult::isAccepted)
                .containsExactly(ended.isApproved(), !ended.isApproved());
        assertThat(heard()).containsExactly(ended.isApproved() ? "1 ALLOW_ONCE" : "1 REJECT");
        kit.assertThat(inGroup.now()).isFinished("1", ended.kind());
        kit.assertThat(copy.now()).isFinished("1", ended.kind());
    }

    @Test
    void onePersonOnTwoCardsIsOneVote() {
        var outcome = open().ask(bash("1")
                .approvers(Approvers.of("alice", "bob").requiring(2))
                .alsoIn("direct")
                .build());
        chat().awaitPending().approve("alice");

        kit.assertThat(kit.chat("direct").awaitPending().approve("alice")).isRefused(ClickResult.Reason.ALREADY_VOTED);
        kit.chat("direct").awaitPending().approve("bob");
        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("alice", "bob");
    }

    @Test
    void aClickOnACardThatWasReplacedStillCountsAndSettlesTheNewOne() {
        ApprovalRun run = open();
        var outcome = run.ask(request("1"));
        SeenCard old = chat().awaitPending("1");
        old.recall();
        run.ask(request("2"));
        SeenCard replacement = chat().awaitPending("1");

        kit.assertThat(old.approve("alice")).isAccepted();
        kit.settle();

        kit.assertThat(kit.await(outcome)).isApproved();
        kit.assertThat(replacement.now()).isFinished("1", Outcome.Kind.APPROVED);
    }

    @Test
    void aCopyCarriesTheRequestWhenTheRunsChatFails() {
        kit.messenger().failNext(Kind.PERMANENT);
        var outcome = open().ask(bash("1").alsoIn("direct").build());
        kit.chat("direct").awaitPending().approve("alice");

        kit.assertThat(kit.await(outcome)).isApproved();
        assertThat(chat().cards()).isEmpty();
    }

    @Test
    void anEscalationCountsFromWhenTheRequestBecameActiveAndSettlePassesNone() {
        ApprovalRun run = open();
        run.ask(request("1"));
        run.ask(escalating("2").build());
        kit.advance(Duration.ofMinutes(4));
        chat().awaitPending("1").approve("alice");
        Instant active = kit.scheduler().now();
        kit.settle();
        kit.advance(Duration.ofMinutes(4));
        kit.settle();
        assertThat(kit.chat("on-call").cards()).isEmpty();

        kit.advance(Duration.ofMinutes(1));
        assertThat(kit.notificationsOf("carol"))
                .extracting(Notification::chat, Notification::at)
                .containsExactly(tuple("on-call", active.plus(WAIT)));
    }

    @Test
    void anEscalationThatComesAfterTheTimeoutStillGivesItsPeopleAWholeOne() {
        Duration longerThanTheTimeout = Duration.ofMinutes(15);
        var outcome = open().ask(bash("1")
                .escalateAfter(longerThanTheTimeout, Approvers.of("carol"), "on-call")
                .build());
        kit.advance(
                longerThanTheTimeout.plus(Timing.REQUEST_TIMEOUT.byDefault()).minusMillis(1));
        kit.chat("on-call").awaitPending().approve("carol");

        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("carol");
    }

    @Test
    void aColleagueWhoIsBroughtInDecidesThatRequestAlone() {
        ApprovalRun run = open();
        var first = run.ask(escalating("1").grantScope("any").build());
        run.ask(bash("2").grantScope("any").build());
        kit.advance(WAIT);

        kit.assertThat(kit.chat("on-call").awaitPending()).hasButtons(Decision.ALLOW_ONCE, Decision.REJECT);
        kit.chat("on-call").awaitPending().approve("carol");
        kit.assertThat(kit.await(first)).isApproved();
        kit.advance(Duration.ofSeconds(2));

        kit.assertThat(chat().awaitPending("2").approve("carol")).isRefused(ClickResult.Reason.NOT_APPROVER);
        kit.assertThat(kit.chat("on-call").card())
                .isFinished("1", Outcome.Kind.APPROVED)
                .doesNotShow("run 2");
    }

    @Test
    void aTypedDecisionCountsInTheEscalationsChatAndInNoOther() {
        ApprovalRun run = open();
        run.ask(bash("1")
                .escalateAfter(Duration.ofMinutes(1), Approvers.of("carol"), "on-call")
                .build());
        kit.advance(Duration.ofMinutes(2));
        Operator carol = Operator.of("carol");

        assertThat(kit.approvals().runsIn("on-call")).containsExactly(run);
        kit.assertThat(run.decide("1", carol, Decision.ALLOW_ONCE, "", new TypedIn("other")))
                .isRefused(ClickResult.Reason.WRONG_CARD);
        kit.assertThat(run.decide("1", carol, Decision.ALLOW_ONCE, "", new TypedIn("on-call")))
                .isAccepted();
    }

    @Test
    void anEscalationIntoTheRunsOwnChatNotifiesByANewCard() {
        ApprovalRun run = open();
        run.ask(bash("1")
                .escalateAfter(Duration.ofMinutes(1), Approvers.of("carol"), "chat")
                .build());
        run.ask(request("2"));
        kit.advance(Duration.ofMinutes(1));
        assertThat(kit.notificationsOf("carol")).hasSize(1);
        chat().awaitPending().approve("carol");
        kit.settle();

        assertThat(chat().cards()).extracting(SeenCard::hasButtons).containsExactly(false, false, true);
        assertThat(chat().notifications().get(2).mentions()).containsExactlyInAnyOrder("alice", "bob");
    }

    @Test
    void anEscalationKeepsTheCountRequired() {
        var outcome = open().ask(escalating("1")
                .approvers(Approvers.of("alice", "bob").requiring(2))
                .build());
        kit.advance(WAIT);

        kit.assertThat(kit.chat("on-call").awaitPending().approve("carol"))
                .isAccepted(ClickResult.Progress.VOTE_COUNTED);
        chat().awaitPending().approve("bob");
        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("carol", "bob");
    }

    @Test
    void aRequestWhoseCardFailsEscalatesAtOnceAndIsUndeliverableWhenThatFailsToo() {
        kit.messenger().failNext(Kind.PERMANENT);
        open().ask(escalating("1").build());
        kit.assertThat(kit.chat("on-call").card()).isPending("1");

        kit.messenger().down(Kind.PERMANENT);
        var lost = kit.approvals()
                .open("other", "gone", Approvers.of("alice"))
                .ask(escalating("2").build());
        kit.assertThat(kit.await(lost)).hasKind(Outcome.Kind.UNDELIVERABLE);
    }

    @Test
    void theRequesterCannotAllowUnderAnyIdOrByAnyRouteButMayReject() {
        ApprovalRun run = kit.approvals().open("run", "chat", Approvers.anyone().exceptRequester(), BY_DAVE);
        run.setApprovers(Approvers.anyone());
        var outcome = run.ask(bash("1")
                .approvers(Approvers.of("alice", "dave@example.com"))
                .escalateAfter(WAIT, Approvers.of("dave", "carol"), "on-call")
                .build());
        kit.assertThat(chat().awaitPending().approve("dave@example.com")).isRefused(ClickResult.Reason.REQUESTER);
        kit.advance(WAIT);

        SeenCard escalated = kit.chat("on-call").awaitPending();
        kit.assertThat(escalated.approve("dave")).isRefused(ClickResult.Reason.REQUESTER);
        assertThat(kit.notificationsOf("dave")).isEmpty();
        assertThat(kit.notificationsOf("dave@example.com")).isEmpty();
        escalated.reject("dave");
        kit.assertThat(kit.await(outcome)).isRejected();
    }

    @Test
    void aRequestThatNobodyCouldAllowIsRefused() {
        Approvers both = Approvers.of("alice", "dave").requiring(2).exceptRequester();
        var tooFew = kit.approvals().open("few", "chat", both, BY_DAVE).ask(request("1"));
        var unknown = kit.approvals()
                .open("unknown", "chat", Approvers.anyone().exceptRequester())
                .ask(request("1"));
        kit.settle();

        kit.assertThat(kit.await(tooFew)).hasKind(Outcome.Kind.NOT_ACCEPTED).hasCause(Cause.NO_APPROVER);
        kit.assertThat(kit.await(unknown)).hasKind(Outcome.Kind.NOT_ACCEPTED).hasCause(Cause.NO_APPROVER);
        assertThat(heard()).containsExactly("1 REJECT", "1 REJECT");
        assertThat(chat().cards()).noneMatch(SeenCard::hasButtons);
    }

    private static ApprovalRequest.Builder escalating(String id) {
        return bash(id).escalateAfter(WAIT, Approvers.of("carol"), "on-call");
    }
}
