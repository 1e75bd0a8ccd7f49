package io.github.approvalfsm.feishu;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult.Progress;
import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.SeenCard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/who-decides.md. The core module tests the finer rules of votes and grants. */
class WhoDecidesTest {
    private static final Approvers TWO_OF_THREE =
            Approvers.of("ou_alice", "ou_bob", "ou_carol").requiring(2);

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    @TempDir
    Path docs;

    private ApprovalRun run;

    @BeforeEach
    void open() {
        Approvals approvals = kit.approvals();
        run = approvals.open("session-7", "oc_team", Approvers.of("ou_alice", "ou_bob"));
    }

    @Test
    void aRequestsOwnApproversReplaceTheRuns() {
        ApprovalRequest request = ApprovalRequest.builder("sql")
                .target("drop table users")
                .approvers(Approvers.of("ou_carol"))
                .build();
        CompletableFuture<Outcome> outcome = run.ask(request);

        kit.assertThat(card().approve("ou_alice")).isRefused(Reason.NOT_APPROVER);
        kit.assertThat(card().reject("ou_alice")).isRefused(Reason.NOT_APPROVER);
        run.setApprovers(Approvers.of("ou_bob"));
        card().approve("ou_carol");

        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("ou_carol");
    }

    @Test
    void twoPeopleMustAllow() {
        ApprovalRequest request = ApprovalRequest.builder("deploy")
                .target("production")
                .approvers(Approvers.of("ou_alice", "ou_bob", "ou_carol").requiring(2))
                .build();
        CompletableFuture<Outcome> outcome = run.ask(request);

        kit.assertThat(card().approve("ou_alice")).isAccepted(Progress.VOTE_COUNTED);
        kit.assertThat(card().approve("ou_alice")).isRefused(Reason.ALREADY_VOTED);
        kit.assertThat(card().approve("ou_bob")).isAccepted(Progress.DECIDED);

        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("ou_alice", "ou_bob");
    }

    @Test
    void oneRejectionRejectsEvenAfterTheSamePersonsVote() {
        run.setApprovers(TWO_OF_THREE);
        CompletableFuture<Outcome> outcome = ask("perm-3");

        card().approve("ou_alice");
        card().reject("ou_alice");

        kit.assertThat(kit.await(outcome)).isRejected().wasDecidedBy("ou_alice");
    }

    @Test
    void aRemovedApproversVoteIsGoneForGood() {
        run.setApprovers(TWO_OF_THREE);
        CompletableFuture<Outcome> outcome = ask("perm-3");
        card().approve("ou_alice");

        run.setApprovers(Approvers.of("ou_bob", "ou_carol").requiring(2));

        kit.assertThat(card().approve("ou_alice")).isRefused(Reason.NOT_APPROVER);
        run.setApprovers(TWO_OF_THREE);
        kit.assertThat(card().approve("ou_bob")).isAccepted(Progress.VOTE_COUNTED);
        card().approve("ou_carol");
        kit.assertThat(kit.await(outcome)).wasDecidedBy("ou_bob", "ou_carol");
    }

    @Test
    void aGrantCoversQueuedAndLaterRequestsUntilTheRunEnds() throws IOException {
        CompletableFuture<Outcome> first = run.ask(read("a.md").build());
        CompletableFuture<Outcome> queued = run.ask(read("b.md").build());

        card().allowForRun("ou_alice");

        kit.assertThat(kit.await(first)).isApproved().hasCause(Cause.DECIDED);
        kit.assertThat(kit.await(queued)).isApproved().hasCause(Cause.GRANTED).wasDecidedBy("ou_alice");
        kit.assertThat(kit.await(run.ask(read("c.md").build()))).hasCause(Cause.GRANTED);
        run.close();
        open();
        assertThat(run.ask(read("d.md").build())).isNotDone();
    }

    @Test
    void aLinkThatLeadsOutOfTheScopeIsNotCovered(@TempDir Path elsewhere) throws IOException {
        Files.createSymbolicLink(docs.resolve("link"), elsewhere);
        run.ask(read("a.md").build());
        card().allowForRun("ou_alice");

        assertThat(run.ask(read("link/secret").build())).isNotDone();
    }

    @Test
    void aGrantReturnsWithItsGranter() throws IOException {
        run.ask(read("a.md").build());
        card().allowForRun("ou_alice");

        run.setApprovers(Approvers.of("ou_bob"));
        run.setApprovers(Approvers.of("ou_alice"));

        kit.assertThat(kit.await(run.ask(read("b.md").build()))).hasCause(Cause.GRANTED);
    }

    @Test
    void aReasonReachesTheOutcomeAndTheModel() {
        CompletableFuture<Outcome> asked = ask("perm-3");

        card().reject("ou_alice", "back it up first");

        Outcome outcome = kit.await(asked);
        assertThat(outcome.comment()).isEqualTo("back it up first");
        String result = outcome.isApproved() ? runTool() : outcome.messageForModel();
        assertThat(result)
                .isEqualTo("A person rejected this action, so it was not run. Their reason: \"back it up first\"."
                        + " Follow that reason. If it asks for a change or an earlier step, do that and ask for approval"
                        + " again. If it rules the action out, stop.");
    }

    private ApprovalRequest.Builder read(String name) throws IOException {
        Path file = Files.writeString(docs.resolve(name), "");
        ApprovalRequest.Builder request = ApprovalRequest.builder("read_file").target(file.toString());
        if (file.toRealPath().startsWith(docs.toRealPath())) {
            request.grantScope("files under docs/");
        }
        return request;
    }

    private static String runTool() {
        return "done";
    }

    private CompletableFuture<Outcome> ask(String id) {
        return run.ask(
                ApprovalRequest.builder("bash").id(id).target("rm -rf build").build());
    }

    private SeenCard card() {
        return kit.chat("oc_team").awaitPending();
    }
}
