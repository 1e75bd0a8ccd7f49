package io.github.approvalfsm.machine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Gateway;
import org.junit.jupiter.api.Test;

class VotesAndGrantsTest {
    private final Driver run = Driver.local();

    private static ApprovalRequest.Builder scoped(String id) {
        return Driver.request(id).grantScope("git status");
    }

    private void require(int count) {
        run.setApprovers(Approvers.anyone().requiring(count));
        run.show("1");
    }

    @Test
    void aRequestStaysShownWithItsVotesUntilEnoughPeopleAllow() {
        require(2);
        long version = run.snapshot().version();
        assertThat(run.advance(7).allow("1", "alice").progress()).contains(ClickResult.Progress.VOTE_COUNTED);
        assertThat(run.snapshot().version()).isGreaterThan(version);
        assertThat(run.snapshot().active().orElseThrow().updatedAt().toEpochMilli())
                .isEqualTo(run.now().wall());
        assertThat(run.settle().buttons().votes()).containsExactly("alice");
        assertThat(run.buttons().required()).isEqualTo(2);
        assertThat(run.allow("1", "bob").progress()).contains(ClickResult.Progress.DECIDED);
        assertThat(run.outcome("1").decidedBy()).extracting(Operator::id).containsExactly("alice", "bob");
        assertThat(run.events(AuditEvent.ClickAccepted.class)).hasSize(2);
    }

    @Test
    void onePersonCountsOnceUnderWhicheverId() {
        require(2);
        run.allow("1", "ou_a");
        long version = run.snapshot().version();
        assertThat(run.allow("1", "on_a", "ou_a").reason()).contains(ClickResult.Reason.ALREADY_VOTED);
        assertThat(run.allow("1", "on_a").reason()).contains(ClickResult.Reason.ALREADY_VOTED);
        assertThat(run.snapshot().version()).isEqualTo(version);
    }

    @Test
    void twoVotesMergeWhenTheyTurnOutToBeOnePersons() {
        require(4);
        run.allow("1", "ou_a");
        run.allow("1", "bob");
        run.allow("1", "on_a");
        assertThat(run.allow("1", "on_a", "ou_a").isAccepted()).isFalse();
        assertThat(run.settle().buttons().votes()).containsExactly("ou_a", "bob");
    }

    @Test
    void oneRejectionRejectsAndCarriesItsComment() {
        require(2);
        run.press("1", Operator.of("alice"), Decision.ALLOW_ONCE, "fine");
        run.press("1", Operator.of("bob"), Decision.REJECT, "not\non Friday");
        assertThat(run.state("1")).isEqualTo(RequestState.RESOLVED_REJECTED);
        assertThat(run.outcome("1").decidedBy()).containsExactly(Operator.of("bob"));
        assertThat(run.outcome("1").comment()).isEqualTo("not\non Friday");
        assertThat(run.settle().result().comment().kept()).isEqualTo("not\non Friday");
    }

    @Test
    void aRemovedApproversVoteIsGoneForGood() {
        require(2);
        run.allow("1", "alice");
        run.setApprovers(Approvers.of("bob", "carol").requiring(2));
        run.setApprovers(Approvers.anyone().requiring(2));
        assertThat(run.allow("1", "bob").progress()).contains(ClickResult.Progress.VOTE_COUNTED);
    }

    @Test
    void loweringTheCountApprovesNothingUntilSomeoneClicks() {
        require(2);
        run.allow("1", "alice");
        run.setApprovers(Approvers.of("alice"));
        assertThat(run.outcomes).isEmpty();
        assertThat(run.snapshot().active().orElseThrow().votes()).hasSize(1);
        assertThat(run.allow("1", "alice").progress()).contains(ClickResult.Progress.DECIDED);
    }

    @Test
    void removingAnApproverLeavesTheirStoredDecision() {
        Driver remote = Driver.remote().show("1");
        remote.allow("1", "alice");
        remote.setApprovers(Approvers.of("bob"));
        remote.reply(Gateway.Reply.ACCEPTED);
        assertThat(remote.outcome("1").decidedBy()).containsExactly(Operator.of("alice"));
    }

    @Test
    void aRequestsOwnApproversReplaceTheRuns() {
        run.ask(Driver.request("1").approvers(Approvers.of("carol")));
        assertThat(run.land().allow("1", "alice").reason()).contains(ClickResult.Reason.NOT_APPROVER);
        assertThat(run.allow("1", "carol").isAccepted()).isTrue();
    }

    @Test
    void allowForRunIsOfferedOnlyWithAScopeAndOneApprover() {
        run.ask(scoped("1"));
        assertThat(run.buttons().offered())
                .containsExactly(Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT);
        assertThat(run.view().text().orElseThrow().grantScope()).isEqualTo("git status");
        run.setApprovers(Approvers.anyone().requiring(2));
        assertThat(run.settle().buttons().offered()).containsExactly(Decision.ALLOW_ONCE, Decision.REJECT);
    }

    @Test
    void aGrantCoversOnlyWhatItsGranterCouldApproveAloneInThatToolAndScope() {
        run.ask(scoped("1"));
        run.ask(scoped("queued"));
        run.ask(Driver.request("no scope"));
        run.ask(Driver.request("other scope").grantScope("git"));
        run.ask(ApprovalRequest.builder("zsh").id("other tool").grantScope("git status"));
        run.ask(scoped("other people").approvers(Approvers.of("bob")));
        run.ask(scoped("two people").approvers(Approvers.of("alice", "bob").requiring(2)));
        run.land().allowForRun("1", "alice");
        assertThat(run.ask(scoped("later"))).isFalse();
        run.setApprovers(Approvers.of("bob"));
        assertThat(run.ask(scoped("granter removed"))).isTrue();

        assertThat(run.outcomes)
                .allMatch(Outcome::isApproved)
                .extracting(Outcome::requestId)
                .containsExactly("1", "queued", "later");
        assertThat(run.outcome("later").cause()).isEqualTo(Cause.GRANTED);
        assertThat(run.outcome("later").decidedBy()).containsExactly(Operator.of("alice"));
        assertThat(run.events(AuditEvent.Ended.class)).hasSize(3);
    }

    @Test
    void allowingOnceGrantsNothingAndKeepsNoComment() {
        run.ask(scoped("1"));
        run.land().press("1", Operator.of("alice"), Decision.ALLOW_ONCE, "typed, then allowed");
        assertThat(run.outcome("1").comment()).isEmpty();
        assertThat(run.ask(scoped("2"))).isTrue();
    }

    @Test
    void withAGatewayAGrantIsOnlyPassedOn() {
        Driver remote = Driver.remote();
        remote.ask(scoped("1"));
        remote.land().allowForRun("1", "alice");
        remote.reply(Gateway.Reply.ACCEPTED);
        assertThat(remote.call().resolution().decision()).isEqualTo(Decision.ALLOW_FOR_RUN);
        assertThat(remote.ask(scoped("2"))).isTrue();
    }
}
