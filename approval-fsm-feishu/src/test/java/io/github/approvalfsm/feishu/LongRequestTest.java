package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import io.github.approvalfsm.testkit.FeishuFault;
import io.github.approvalfsm.testkit.PostedFile;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a person can read of a request near and past the size of a card, through the engine and the binding. */
class LongRequestTest {
    final FakeFeishu feishu = FakeFeishu.start();
    final FeishuChat chat = feishu.chat("oc_team");
    final Approvals approvals = Approvals.builder(Views.messengerOf(feishu).build())
            .masker(text -> text.replace("hunter2", "‹masked 7›"))
            .timing(Timing.WRITE_SPACING, Duration.ZERO)
            .timing(Timing.CLICK_PAUSE, Duration.ZERO)
            .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
            .build();
    final ApprovalRun run = approvals.open("run", "oc_team", Approvers.of("ou_alice"));

    @AfterEach
    void stop() {
        approvals.close();
        feishu.close();
    }

    @Test
    void aMegabyteIsReadInAMaskedFileThatTheCardStillNamesAfterTheClick() {
        FeishuCallbacks callbacks = FeishuCallbacks.builder(approvals::click)
                .verificationToken(feishu.verificationToken())
                .build();
        feishu.sendCallbacksTo((headers, body) -> {
            FeishuCallbacks.Response response = callbacks.handle(headers, body);
            return FeishuAnswer.of(response.status(), response.body());
        });
        String lines = "echo ok\n".repeat(Limits.TEXT_BYTES / 8 - 10);
        var outcome = run.ask(ApprovalRequest.builder("write")
                .argument("content", lines + "hunter2\u202E")
                .argument("path", "a.sh")
                .build());

        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
        PostedFile file = chat.files().get(0);
        card.click("ou_alice", "Allow");

        assertThat(file.content()).contains("▸ path: a.sh").endsWith(lines + "‹masked 7›⟦U+202E⟧\n");
        assertThat(reply(outcome).isApproved()).isTrue();
        for (FeishuCard face : new FeishuCard[] {card, chat.awaitCard(it -> !it.hasButtons())}) {
            assertThat(face.text("en_us"))
                    .contains("▸ path: a.sh", file.name() + " (1024.0 KB)")
                    .doesNotContain("echo ok");
        }
    }

    @Test
    void tooManyBlocksGoAsAFileHoweverShortTheyAre() {
        var request = ApprovalRequest.builder("edit");
        for (int i = 0; i < Limits.ARGUMENTS; i++) {
            request.argument("edit" + i, "a\nb");
        }
        run.ask(request.build());

        assertThat(chat.awaitCard(FeishuCard::hasButtons).panels("en_us")).isEmpty();
        assertThat(chat.files().get(0).content()).contains("▸ edit0 (2 lines):\na\nb", "▸ edit99 (2 lines):\na\nb");
    }

    @Test
    void aContentFilterEarnsNoFile() {
        feishu.failNext(FeishuCall.SEND, FeishuFault.error(230022, "sensitive content"));

        Outcome outcome =
                reply(run.ask(ApprovalRequest.builder("bash").target("ls").build()));

        assertThat(outcome.kind()).isEqualTo(Outcome.Kind.UNDELIVERABLE);
        assertThat(feishu.calls(FeishuCall.UPLOAD)).isZero();
    }
}
