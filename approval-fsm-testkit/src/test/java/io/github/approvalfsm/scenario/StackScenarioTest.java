package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.Stats;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

class StackScenarioTest extends Scenario {
    @Test
    void resolvingTheFirstSwitchesToTheNewestAndSoOnDownTheStack() {
        ApprovalRun run = open();
        for (String id : List.of("perm-first-1", "perm-older-2", "perm-newest-3")) {
            run.ask(request(id));
        }
        chat().awaitPending("perm-first-1").approve("alice");
        SeenCard newest = chat().awaitPending("perm-newest-3");
        run.ask(request("perm-late-4"));
        kit.settle();
        assertThat(chat().card().requestId()).isEqualTo("perm-newest-3");
        newest.reject("alice");
        chat().awaitPending("perm-late-4").approve("bob");
        chat().awaitPending("perm-older-2").approve("bob");
        kit.settle();

        assertThat(heard())
                .containsExactly(
                        "perm-first-1 ALLOW_ONCE",
                        "perm-newest-3 REJECT",
                        "perm-late-4 ALLOW_ONCE",
                        "perm-older-2 ALLOW_ONCE");
        assertThat(chat().cards()).hasSize(4).noneMatch(SeenCard::hasButtons);
    }

    @Test
    void aRepeatedRequestNeverQueuesAResolvedOneAgain() {
        ApprovalRun run = open();
        var first = run.ask(request("1"));
        chat().awaitPending("1").approve("alice");
        assertThat(kit.await(first).isApproved()).isTrue();

        var repeat = run.ask(request("1"));
        kit.settle();

        assertThat(repeat.getNow(null).kind()).isEqualTo(Outcome.Kind.NOT_ACCEPTED);
        assertThat(run.stateOf("1")).contains(RequestState.RESOLVED_APPROVED);
        assertThat(chat().card().hasButtons()).isFalse();
        assertThat(heard()).containsExactly("1 ALLOW_ONCE");
    }

    @Test
    void endingAFutureFromOutsideWithdrawsItsRequest() {
        ApprovalRun run = open();
        run.ask(request("kept"));
        run.ask(request("kept")).cancel(false);
        run.ask(request("cancelled")).cancel(false);
        run.ask(request("failed")).completeExceptionally(new TimeoutException());
        run.ask(request("completed")).complete(null);
        kit.settle();

        assertThat(heard()).containsExactly("cancelled REJECT", "failed REJECT", "completed REJECT");
        assertThat(run.stateOf("kept")).contains(RequestState.DISPLAYING_PENDING);
        assertThat(kit.approvals().stats().ignoredEvents()).isZero();
    }

    @RepeatedTest(REPEATS)
    void aHeldWritesResultIsStaleAndTheCardEndsOnTheNewestState() {
        ApprovalRun run = open();
        run.ask(request("1"));
        chat().awaitPending("1");
        try (Barrier held = kit.messenger().blockUpdatePending()) {
            run.ask(request("2"));
            held.awaitEntered();
            run.ask(request("3"));
            kit.settle();
        }
        kit.settle();

        assertThat(kit.approvals().stats().staleResults()).isOne();
        assertThat(chat().card().waiting()).isEqualTo(2);
        assertThat(run.snapshot().lastRenderedVersion())
                .isEqualTo(run.snapshot().version());
    }

    @Test
    void statsShowAStuckDecisionUntilItIsConfirmed() {
        ApprovalRun run = open();
        run.ask(request("1"));
        kit.advance(Duration.ofSeconds(5));
        kit.gateway().down();
        chat().card().approve("mallory");
        chat().card().approve("alice");
        kit.advance(Duration.ofSeconds(60));

        Stats stuck = kit.approvals().stats();
        assertThat(stuck.openRuns()).isOne();
        assertThat(stuck.pendingRequests()).isOne();
        assertThat(stuck.oldestPendingAge()).hasSeconds(65);
        assertThat(stuck.oldestUnconfirmedAge()).hasSeconds(60);
        assertThat(stuck.failedAttempts()).isEqualTo(heard().size());
        assertThat(stuck.refusedClicks()).containsEntry(ClickResult.Reason.NOT_APPROVER, 1L);

        kit.gateway().up();
        kit.settle();
        assertThat(kit.approvals().stats().confirmedDecisions()).isOne();
        assertThat(kit.approvals().stats().oldestUnconfirmedAge()).isZero();
    }
}
