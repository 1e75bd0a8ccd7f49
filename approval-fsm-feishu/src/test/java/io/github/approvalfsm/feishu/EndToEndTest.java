package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import io.github.approvalfsm.testkit.FeishuFault;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real engine and binding, against the stand-in, with signed and encrypted clicks. */
class EndToEndTest {
    final FakeFeishu feishu = FakeFeishu.builder().encryptKey("key").start();
    final Approvals approvals = Approvals.builder(Views.messengerOf(feishu).build())
            .timing(Timing.WRITE_SPACING, Duration.ZERO)
            .timing(Timing.CLICK_PAUSE, Duration.ZERO)
            .timing(Timing.SHORTEST_BACKOFF, Duration.ofMillis(5))
            .build();
    final FeishuChat chat = feishu.chat("oc_team");
    final ApprovalRun run = approvals.open("run", "oc_team", Approvers.of("ou_alice", "on_bob"));

    @BeforeEach
    void connect() {
        connect(approvals);
    }

    private void connect(Approvals engine) {
        FeishuCallbacks callbacks = FeishuCallbacks.builder(engine::click)
                .verificationToken(feishu.verificationToken())
                .encryptKey("key")
                .build();
        feishu.sendCallbacksTo((headers, body) -> {
            FeishuCallbacks.Response response = callbacks.handle(headers, body);
            return FeishuAnswer.of(response.status(), response.body());
        });
    }

    @AfterEach
    void stop() {
        approvals.close();
        feishu.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"id\":\"a1\",\"op\":\"set\",\"to\":[\"x\",\"y\"]},",
                "{\n  \"id\": \"a1\",\n  \"dir\": \"C:\\\\a\\\\b\"\n},\n",
                "{\"body\":\"{\\\"name\\\":\\\"alice\\\",\\\"role\\\":\\\"admin\\\"}\"},",
                "if [ -f \"$f\" ]; then\n\techo \"$f\" \\\n\t\t>> \"$log\"\nfi\n",
                "cd C:\\build\r\ndel /q \"%OUT%\\*.tmp\"\r\n"
            })
    void eightThousandCharactersOfJsonOrScriptAreShownWhole(String unit) {
        String target = unit.repeat(8000).substring(0, 7996) + "LAST";

        var outcome = run.ask(ApprovalRequest.builder("bash")
                .target(target)
                .reason("why ".repeat(250))
                .grantScope("the scope")
                .build());

        FeishuCard card = chat.awaitCard(it -> true);
        assertThat(outcome).isNotDone();
        assertThat(card.text("en_us")).contains(target.replace("\r\n", "\n"));
    }

    @Test
    void twoPeopleAllowAndALateClickIsRefused() {
        var outcome = run.ask(ApprovalRequest.builder("deploy")
                .approvers(Approvers.of("ou_alice", "on_bob").requiring(2))
                .build());
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

        assertThat(card.clickLegacy("ou_alice", "Reject").errorCode()).isEmpty();
        assertThat(card.click("ou_carol", "Allow").toast("en_us")).contains("not an approver");
        assertThat(card.click("ou_alice", "Allow").toast("en_us")).contains("vote is counted");
        chat.awaitCard(it -> it.shows("1 of 2")).click("ou_bob", "Allow");

        assertThat(reply(outcome).isApproved()).isTrue();
        assertThat(chat.awaitCard(it -> it.color().equals("green")).text("en_us"))
                .contains("@ou_alice @ou_bob");
        assertThat(card.click("ou_alice", "Reject").toast("en_us")).contains("already decided");
    }

    @Test
    void aTypedReasonReachesTheOutcomeAndTheCard() {
        var outcome = run.ask(ApprovalRequest.builder("bash").build());

        chat.awaitCard(FeishuCard::hasButtons).submit("ou_alice", "附理由拒绝", Map.of("reason", "太危险"));

        assertThat(reply(outcome).comment()).isEqualTo("太危险");
        assertThat(chat.awaitCard(it -> it.color().equals("red")).text("zh_cn")).contains("拒绝理由 太危险");
    }

    @Test
    void aGrantCoversTheNextRequestOfItsScope() {
        ApprovalRequest.Builder read = ApprovalRequest.builder("read").grantScope("files under src/");
        run.ask(read.build());

        chat.awaitCard(it -> it.shows("files under src/")).click("ou_alice", "Allow for this run");

        assertThat(reply(run.ask(read.build())).cause()).isEqualTo(Cause.GRANTED);
    }

    @Test
    void aLostReplyLeavesOneCard() {
        feishu.failNext(FeishuCall.SEND, FeishuFault.lostReply());
        run.ask(ApprovalRequest.builder("bash").build());
        chat.awaitCard(FeishuCard::hasButtons);

        run.close();

        chat.awaitCard(card -> !card.hasButtons());
        assertThat(chat.cards()).hasSize(1);
    }

    @Test
    void aPromptApprovalAndAQuickResultCostThreeCalls() {
        try (Approvals usual =
                Approvals.builder(Views.messengerOf(feishu).build()).build()) {
            connect(usual);
            ApprovalRun quick = usual.open("quick", "oc_team", Approvers.of("ou_alice"));
            var outcome = quick.ask(ApprovalRequest.builder("bash").id("perm-1").build());
            FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

            card.click("ou_alice", "Allow");
            assertThat(reply(outcome).isApproved()).isTrue();
            quick.report("perm-1", Execution.failed("exit 1"));
            quick.close();

            // The second update is the last repaint, which a shutdown would drop.
            await().until(() -> chat.history().size() == 3);
        }

        assertThat(chat.card().title("en_us")).isEqualTo("Allowed, but it failed");
        assertThat(chat.notified()).containsExactly("ou_alice");
        assertThat(Stream.of(FeishuCall.values())
                        .filter(call -> call != FeishuCall.TOKEN)
                        .mapToInt(feishu::calls)
                        .sum())
                .isEqualTo(3);
    }

    @Test
    void aSecondTapJustAfterTheRunClosedSaysHowTheRequestEnded() {
        run.ask(ApprovalRequest.builder("bash").build());
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
        card.click("ou_alice", "Reject");
        run.close();

        FeishuAnswer answer = card.click("ou_alice", "Allow");

        assertThat(answer.toast("en_us")).endsWith("already ended (Rejected).");
        assertThat(answer.toast("zh_cn")).contains("（已拒绝）");
    }

    @Test
    void aRestartIsExplainedOnTheCardAndToALateClick() {
        run.ask(ApprovalRequest.builder("bash").build());
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

        approvals.close();

        assertThat(chat.card().text("en_us")).contains("restarted or stopped");
        try (Approvals restarted =
                Approvals.builder(Views.messengerOf(feishu).build()).build()) {
            connect(restarted);
            assertThat(card.click("ou_alice", "Allow").toast("en_us")).contains("restarted", "Try again");
        }
    }
}
