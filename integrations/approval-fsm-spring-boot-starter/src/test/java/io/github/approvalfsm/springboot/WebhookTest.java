package io.github.approvalfsm.springboot;

import static io.github.approvalfsm.springboot.Bots.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** One Spring MVC application with the actuator, over real HTTP. Each test has a chat of its own. */
class WebhookTest {
    private static FakeFeishu feishu;
    private static ConfigurableApplicationContext bot;
    private static URI callback;

    @EnableAutoConfiguration
    @Import(Agent.class)
    static class Application {
        final List<AuditEvent> audit = new CopyOnWriteArrayList<>();
        final List<Resolution> verdicts = new CopyOnWriteArrayList<>();

        /** It needs the registry, which in turn needs the starter's meters. */
        @Bean
        ApprovalListener listener(MeterRegistry registry) {
            return audit::add;
        }

        @Bean
        Gateway gateway() {
            return verdict -> {
                verdicts.add(verdict);
                return CompletableFuture.completedFuture(Gateway.Reply.ACCEPTED);
            };
        }

        @Bean
        Masker masker() {
            return text -> text.replace("swordfish", "(hidden)");
        }

        @Bean
        Wording wording() {
            return Wording.standard().with(Phrase.BUTTON_ALLOW, "批准", "Go");
        }
    }

    @BeforeAll
    static void start() {
        feishu = Bots.feishu().encryptKey("key").start();
        bot = Bots.start(Application.class, Bots.webhook(feishu, "--management.endpoint.health.show-details=always"));
        callback = Bots.address(bot, "/feishu/callback");
        feishu.sendCallbacksTo(callback);
    }

    @AfterAll
    static void stop() {
        bot.close();
        feishu.close();
    }

    @Test
    void answersTheConsoleAndRefusesWhatIsNotFeishus() {
        assertThat(feishu.verifyUrl("ping").body()).contains("ping");
        assertThat(Bots.post(callback, "{}")).isEqualTo(401);
        assertThat(Bots.post(callback, "")).isEqualTo(400);
        assertThat(Bots.post(callback, " ".repeat(FeishuCallbacks.MAX_BODY_BYTES + 1)))
                .isEqualTo(413);
    }

    @Test
    void usesTheApplicationsListenerGatewayMaskerAndWording() {
        CompletableFuture<Outcome> outcome = Bots.ask(bot, "oc_beans", "login swordfish");
        FeishuCard card = feishu.chat("oc_beans").awaitCard(FeishuCard::hasButtons);
        assertThat(card.json()).contains("login (hidden)").doesNotContain("swordfish");

        assertThat(card.click("ou_alice", "Go").toast("zh_cn")).contains("等待确认");

        assertThat(outcome).succeedsWithin(PATIENCE).matches(Outcome::isApproved);
        Application application = bot.getBean(Application.class);
        assertThat(application.verdicts).anyMatch(verdict -> verdict.run().key().equals("oc_beans"));
        await().until(() ->
                application.audit.stream().anyMatch(event -> event.run().key().equals("oc_beans")));
    }

    @Test
    void manyAgentsWaitAtOnceAndNoneHoldsItsCallback() {
        List<FeishuChat> chats =
                IntStream.range(0, 20).mapToObj(i -> feishu.chat("oc_many" + i)).toList();
        for (FeishuChat chat : chats) {
            assertThat(chat.say("ou_dave", "@_user_1 清理 " + chat.id()).status()).isEqualTo(200);
        }
        chats.forEach(chat -> chat.awaitCard(FeishuCard::hasButtons));

        chats.forEach(chat -> chat.card().click("ou_alice", "Go"));

        for (FeishuChat chat : chats) {
            assertThat(chat.awaitText(text -> true)).isEqualTo("APPROVED 清理 " + chat.id());
        }
    }

    @Test
    void aTypedCommandIsAnsweredAndStartsNoAgent() {
        FeishuChat chat = feishu.chat("oc_typed");
        chat.say("ou_dave", "@_user_1 deploy");
        chat.awaitCard(FeishuCard::hasButtons);

        chat.say("ou_alice", "@_user_1 拒绝 " + chat.card().requestCode());

        chat.awaitText("REJECTED deploy"::equals);
        chat.awaitText(text -> text.contains("等待确认"));
        assertThat(chat.cards()).hasSize(1);
    }

    @Test
    void hasMetersAndHealth() {
        MeterRegistry meters = bot.getBean(MeterRegistry.class);
        CompletableFuture<Outcome> outcome = Bots.ask(bot, "oc_meters", "make");
        feishu.chat("oc_meters").awaitCard(FeishuCard::hasButtons).click("ou_mallory", "Go");

        await().untilAsserted(() -> {
            assertThat(meters.get("approvals.requests.pending").gauge().value()).isPositive();
            assertThat(meters.get("approvals.clicks.refused")
                            .tag("reason", "not_approver")
                            .functionCounter()
                            .count())
                    .isEqualTo(1);
        });
        assertThat(Bots.get(Bots.address(bot, "/actuator/health/approvals"))
                        .join()
                        .body())
                .contains("\"status\":\"UP\"", "\"pendingRequests\"");
        outcome.cancel(false);
    }
}
