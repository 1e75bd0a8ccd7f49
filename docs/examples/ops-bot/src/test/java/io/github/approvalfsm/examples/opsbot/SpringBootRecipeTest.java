package io.github.approvalfsm.examples.opsbot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** The manual's recipe for testing a whole bot with Spring's test support. */
@SpringBootTest(
        classes = {OpsBot.class, ScriptedModel.class},
        webEnvironment = RANDOM_PORT,
        properties = {"ops.team=ou_alice", "spring.ai.model.chat=none", "server.address=127.0.0.1"})
class SpringBootRecipeTest {
    static final Duration SLOW = Duration.ofSeconds(30);
    static final FakeFeishu feishu = FakeFeishu.builder()
            .encryptKey("key")
            .callbackTimeout(SLOW)
            .patience(SLOW)
            .start();

    @DynamicPropertySource
    static void useTheFake(DynamicPropertyRegistry properties) {
        properties.add("approval-fsm.feishu.base-url", feishu::baseUrl);
        properties.add("approval-fsm.feishu.app-id", feishu::appId);
        properties.add("approval-fsm.feishu.app-secret", feishu::appSecret);
        properties.add("approval-fsm.feishu.verification-token", feishu::verificationToken);
        properties.add("approval-fsm.feishu.encrypt-key", () -> "key");
    }

    @AfterAll
    static void stop(@Autowired Approvals approvals) {
        approvals.close();
        feishu.close();
    }

    @Test
    void deploysAfterAClick(@LocalServerPort int port) {
        feishu.sendCallbacksTo(URI.create("http://127.0.0.1:" + port + "/feishu/callback"));
        FeishuChat chat = feishu.chat("oc_team");

        chat.say("ou_dave", "@_user_1 deploy STAGING 1.1");
        chat.awaitCard(FeishuCard::hasButtons).click("ou_alice", "Allow");

        assertThat(chat.awaitText(text -> true)).contains("STAGING now runs 1.1");
    }
}
