package io.github.approvalfsm.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.BotThread;
import io.github.approvalfsm.testkit.FakeChat;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's approval with no agent: one step of a deployment waits for a person. */
class DeploymentRecipeTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    final FakeChat chat = kit.chat("oc_ops");
    final List<String> live = new CopyOnWriteArrayList<>();

    boolean release(Approvals approvals, String version) throws InterruptedException {
        var approvers = Approvers.of("ou_alice", "ou_bob");
        try (ApprovalRun run = approvals.open("release-" + version, "oc_ops", approvers, Origin.of("Pipeline"))) {
            var step = ApprovalRequest.builder("deploy")
                    .target("shop " + version + " to production")
                    .timeout(Duration.ofHours(1))
                    .build();
            if (!run.askAndWait(step).isApproved()) return false;
            boolean deployed = deploy(version);
            run.report(step.id(), deployed ? Execution.succeeded() : Execution.failed("See the pipeline's log."));
            return deployed;
        }
    }

    @Test
    void anAllowedStepRunsAndItsCardSaysHowItWent() {
        BotThread<Boolean> pipeline = kit.start(() -> release(kit.approvals(), "1.4"));

        chat.awaitPending().approve("ou_bob");

        assertThat(pipeline.await()).isTrue();
        assertThat(live).containsExactly("1.4");
        kit.settle();
        assertThat(chat.transcript().toString())
                .contains("shop 1.4 to production", "Allowed by @ou_bob", "Allowed, and it ran");
    }

    @Test
    void silenceDeploysNothing() {
        BotThread<Boolean> pipeline = kit.start(() -> release(kit.approvals(), "1.4"));

        chat.awaitPending();
        kit.advance(Duration.ofHours(1));

        assertThat(pipeline.await()).isFalse();
        assertThat(live).isEmpty();
    }

    private boolean deploy(String version) {
        return live.add(version);
    }
}
