package consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.markdown.Markdown;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.ApprovalHarness;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Uses the libraries with neither JUnit nor the Feishu SDK. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        withoutJunit();
        failsWithATimeline();
        throughFeishu();
        assertThat(Markdown.parse("# Done\n- **all**").plainText()).isEqualTo("Done\n\n\u2022 all");
    }

    private static void withoutJunit() {
        try (ApprovalHarness kit = ApprovalHarness.create()) {
            ApprovalRun run = kit.approvals().open("r", "chat", Approvers.of("alice"));
            var outcome = run.ask(ApprovalRequest.builder("bash").target("ls").build());
            kit.chat("chat").awaitPending().approve("alice");
            kit.assertThat(kit.await(outcome)).isApproved();
        }
    }

    private static void failsWithATimeline() {
        try (ApprovalHarness kit = ApprovalHarness.create().withPatience(Duration.ofMillis(10))) {
            assertThatThrownBy(kit.chat("chat")::awaitPending).hasMessageContaining("Timeline");
        }
    }

    private static void throughFeishu() throws Exception {
        try (FakeFeishu feishu = FakeFeishu.start();
                Approvals approvals = Approvals.builder(FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
                                .baseUrl(feishu.baseUrl())
                                .build())
                        .build()) {
            FeishuCallbacks callbacks = FeishuCallbacks.builder(approvals::click)
                    .verificationToken(feishu.verificationToken())
                    .build();
            feishu.sendCallbacksTo((headers, body) -> {
                var response = callbacks.handle(headers, body);
                return FeishuAnswer.of(response.status(), response.body());
            });

            ApprovalRun run = approvals.open("r", "oc_team", Approvers.of("ou_alice"));
            var outcome = run.ask(ApprovalRequest.builder("bash").target("ls").build());
            feishu.chat("oc_team").awaitCard(FeishuCard::hasButtons).click("ou_alice", "Allow");
            assertThat(outcome.get(10, TimeUnit.SECONDS).isApproved()).isTrue();
        }
    }
}
