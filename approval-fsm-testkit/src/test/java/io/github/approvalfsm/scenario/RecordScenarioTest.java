package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the chat keeps of each request, and of how it went. */
class RecordScenarioTest extends Scenario {
    @Test
    void anApprovedCommandIsStillWholeInTheChatSevenRequestsLater() {
        String command = "echo building; ".repeat(20) + "rm -rf /data";
        ApprovalRun run = open();
        approve(run, bash("1").target(command).build());
        for (int i = 2; i <= 8; i++) {
            approve(run, request("" + i));
        }
        kit.settle();

        kit.assertThat(chat().card("1"))
                .isFinished("1", Outcome.Kind.APPROVED)
                .shows(command)
                .shows("alice");
        assertThat(chat().cards()).hasSize(8);
    }

    @Test
    void theFailureOfAnEarlierCardEndsNoRequest() {
        ApprovalRun run = open();
        approve(run, request("1"));
        kit.advance(Duration.ofMinutes(1));
        var second = run.ask(request("2"));
        SeenCard card = chat().awaitPending("2");
        kit.messenger().failNext(Kind.PERMANENT);
        run.report("1", Execution.succeeded());
        kit.settle();

        card.approve("alice");
        kit.assertThat(kit.await(second)).isApproved();
    }

    @Test
    void aToolThatThrowsShowsAsFailedOnItsOwnCardWithAMaskedNote() {
        ApprovalRun run = open();
        approve(run, request("1"));
        run.ask(request("2"));
        chat().awaitPending("2");

        assertThat(run.report("1", Execution.failed("mysql --password=hunter2hunter2 failed")))
                .isTrue();
        kit.settle();

        kit.assertThat(chat().card("1")).hasReport("1", Execution.Status.FAILED).doesNotShow("hunter2");
    }

    @Test
    void aRefusedNoteIsLeftOutAndTheRequestAndItsResultStay() {
        kit.messenger().refuseText("forbidden");
        ApprovalRun run = open();
        approve(run, request("1"));
        run.report("1", Execution.failed("a forbidden word"));
        kit.settle();

        kit.assertThat(chat().card()).hasReport("1", Execution.Status.FAILED).shows("run 1");
    }

    @Test
    void aPromptApprovalAndAQuickToolCostThreeCalls() {
        try (ApprovalRun run = open()) {
            approve(run, request("1"));
            kit.advance(Duration.ofSeconds(2));
            run.report("1", Execution.succeeded());
        }
        kit.settle();

        assertThat(kit.messenger().calls()).hasSize(3);
        kit.assertThat(chat().card()).hasReport("1", Execution.Status.SUCCEEDED);
    }

    @Test
    void onlyTheFirstResultOfAnApprovedRequestCountsAndOnlyUntilJustAfterTheClose() {
        ApprovalRun run = open();
        approve(run, request("1"));
        approve(run, request("late"));
        run.ask(request("rejected"));
        chat().awaitPending("rejected").reject("bob");
        assertThat(run.report("rejected", Execution.succeeded())).isFalse();
        assertThat(run.report("unknown", Execution.succeeded())).isFalse();
        run.close();

        assertThat(run.report("1", Execution.skipped("the caller gave up"))).isTrue();
        assertThat(run.report("1", Execution.succeeded())).isFalse();
        kit.advance(Duration.ofSeconds(6));
        assertThat(run.report("late", Execution.succeeded())).isFalse();

        kit.assertThat(chat().card("1")).hasReport("1", Execution.Status.SKIPPED);
        assertThat(kit.events(AuditEvent.Reported.class)).hasSize(1);
    }

    @Test
    void aResultReachesEveryCardOfItsRequest() {
        ApprovalRun run = open();
        approve(run, bash("1").alsoIn("direct").build());
        kit.advance(Duration.ofMinutes(30));
        run.report("1", Execution.failed(""));
        kit.settle();

        kit.assertThat(chat().card()).hasReport("1", Execution.Status.FAILED);
        kit.assertThat(kit.chat("direct").card()).hasReport("1", Execution.Status.FAILED);
    }

    @Test
    void aResultOlderThanTwentyCardsIsOnlyAudited() {
        ApprovalRun run = open();
        for (int i = 1; i <= 21; i++) {
            approve(run, request("" + i));
            kit.advance(Duration.ofSeconds(20));
        }
        assertThat(List.of(run.report("1", Execution.succeeded()), run.report("2", Execution.succeeded())))
                .containsOnly(true);
        kit.settle();

        assertThat(chat().card("1").report("1")).isEmpty();
        kit.assertThat(chat().card("2")).hasReport("2", Execution.Status.SUCCEEDED);
        assertThat(kit.events(AuditEvent.Reported.class)).hasSize(2);
    }

    @Test
    void aRestartSaysSoOnTheCard() {
        open().ask(request("1"));
        chat().awaitPending("1");
        kit.approvals().close();

        assertThat(((CardView.Finished) chat().card().view().face()).cause()).isEqualTo(Cause.SHUTDOWN);
    }

    @Test
    void aSecondTapJustAfterTheCloseIsToldHowTheRequestEnded() {
        ApprovalRun run = open();
        run.ask(request("1"));
        SeenCard card = chat().awaitPending("1");
        card.approve("alice");
        run.close();

        assertThat(card.approve("alice").ending()).contains(Outcome.Kind.APPROVED);
    }

    @Test
    void aRequestThatCannotBeShownLeavesANotice() {
        kit.messenger().refuseText("forbidden");
        var outcome = open().ask(bash("1").target("forbidden").build());

        kit.assertThat(kit.await(outcome)).hasCause(Cause.UNDELIVERABLE);
        kit.assertThat(chat().awaitFinished("1")).isFinished("1", Outcome.Kind.UNDELIVERABLE);
    }

    @Test
    void aHundredCallsThatAGrantCoversCostNoWriteEvenWithResults() {
        try (Approvals local = kit.wire(Approvals.builder(kit.messenger())).build()) {
            kit.routeClicksTo(local::click);
            ApprovalRun run = local.open("run", "chat", Approvers.of("alice"));
            run.ask(bash("0").grantScope("any").build());
            chat().awaitPending().allowForRun("alice");
            kit.settle();
            int before = kit.messenger().calls().size();
            for (int i = 1; i <= 100; i++) {
                kit.assertThat(kit.await(run.ask(bash("" + i).grantScope("any").build())))
                        .hasCause(Cause.GRANTED);
                assertThat(run.report("" + i, Execution.succeeded())).isTrue();
            }
            kit.settle();

            assertThat(kit.messenger().calls()).hasSize(before);
        }
    }

    private void approve(ApprovalRun run, ApprovalRequest request) {
        var outcome = run.ask(request);
        SeenCard card = chat().awaitPending(request.id());
        kit.advance(Duration.ofSeconds(1));
        card.approve("alice");
        kit.assertThat(kit.await(outcome)).isApproved();
    }
}
