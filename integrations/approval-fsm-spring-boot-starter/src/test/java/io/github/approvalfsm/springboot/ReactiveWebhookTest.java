package io.github.approvalfsm.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;

class ReactiveWebhookTest {
    @EnableAutoConfiguration
    @Import(Agent.class)
    static class Application {}

    @Test
    void aLazyWebFluxApplicationIsABotAtItsOwnPath() {
        try (FakeFeishu feishu = Bots.feishu().encryptKey("key").start();
                ConfigurableApplicationContext bot = Bots.start(
                        Application.class,
                        Bots.webhook(
                                feishu,
                                "--spring.main.web-application-type=reactive",
                                "--spring.main.lazy-initialization=true",
                                "--approval-fsm.feishu.callback-path=/hooks/lark"))) {
            URI callback = Bots.address(bot, "/hooks/lark");
            feishu.sendCallbacksTo(callback);
            assertThat(Bots.post(callback, "")).isEqualTo(400);
            assertThat(Bots.post(callback, " ".repeat(FeishuCallbacks.MAX_BODY_BYTES + 1)))
                    .isEqualTo(413);

            FeishuChat chat = feishu.chat("oc_team");
            chat.say("ou_dave", "@_user_1 deploy");
            assertThat(chat.awaitCard(FeishuCard::hasButtons)
                            .click("ou_alice", "Allow")
                            .toast("zh_cn"))
                    .isEqualTo("已允许。");
            assertThat(chat.awaitText(text -> true)).isEqualTo("APPROVED deploy");
        }
    }
}
