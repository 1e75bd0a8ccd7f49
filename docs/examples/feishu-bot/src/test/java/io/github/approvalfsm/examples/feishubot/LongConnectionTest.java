package io.github.approvalfsm.examples.feishubot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessage;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The official SDK's own client and socket, against loopback. */
class LongConnectionTest {
    @AutoClose
    final SocketEndpoint endpoint = new SocketEndpoint();

    @AutoClose
    final FakeFeishu feishu = FakeFeishu.start();

    final FeishuMessenger messenger = FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
            .baseUrl(feishu.baseUrl())
            .build();

    @AutoClose
    final Approvals approvals = Approvals.builder(messenger)
            .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
            .build();

    LongConnectionTest() throws IOException {}

    @Test
    void aMessageAndAClickComeThroughTheSocketAndTheToastGoesBack() throws Exception {
        var run = approvals.open("run", "oc_team", Approvers.of("ou_alice"));
        CompletableFuture<FeishuMessage> received = new CompletableFuture<>();
        connect(FeishuInbox.of(approvals, messenger, received::complete));
        endpoint.awaitConnection();
        feishu.sendCallbacksTo((headers, body) -> endpoint.deliver(body));
        FeishuChat chat = feishu.chat("oc_team");

        chat.say("ou_alice", "@_user_1 deploy");
        assertThat(received)
                .succeedsWithin(Duration.ofSeconds(30))
                .matches(message -> message.addressesBot() && message.text().equals("deploy"));

        var outcome = run.ask(ApprovalRequest.builder("bash").id("perm-1").build());
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
        assertThat(card.click("ou_alice", "Allow").toast("zh_cn")).isEqualTo("已允许。");
        assertThat(outcome).succeedsWithin(Duration.ofSeconds(30)).matches(Outcome::isApproved);
    }

    @Test
    void aRefusalNamesItsCodeAndTheSettingsToCheck() {
        endpoint.refuseWith(514, "auth failed");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> connect(event -> {}))
                .withMessageContainingAll("514", "auth failed", "FEISHU_APP_SECRET");
    }

    private void connect(Consumer<String> messages) {
        LongConnection.start(feishu.appId(), feishu.appSecret(), endpoint.baseUrl(), approvals::click, messages);
    }
}
