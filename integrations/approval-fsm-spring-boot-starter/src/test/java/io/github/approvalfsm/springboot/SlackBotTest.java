package io.github.approvalfsm.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.slack.SlackMessage;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.Filter;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** The same application as on Feishu, with only its properties changed. */
class SlackBotTest {
    @EnableAutoConfiguration
    @Import(Agent.class)
    static class Application {
        /** Many filters do this, and it makes the container parse a form and drop its bytes. */
        @Bean
        Filter readsAParameter() {
            return (request, response, chain) -> {
                request.setAttribute("language", request.getParameter("lang"));
                chain.doFilter(request, response);
            };
        }
    }

    @AutoClose
    final FakeSlack slack = Bots.slack().start();

    private final SlackChat chat = slack.chat("CTEAM");
    private final String signingSecret = "--approval-fsm.slack.signing-secret=" + slack.signingSecret();
    private final String appToken = "--approval-fsm.slack.app-token=" + slack.appToken();

    @Test
    void aServletApplicationIsABotWithHealthAndMeters() {
        try (ConfigurableApplicationContext bot = start(
                signingSecret,
                "--server.servlet.context-path=/bot",
                "--management.endpoint.health.show-details=always")) {
            URI callback = Bots.address(bot, "/bot/slack/callback");
            slack.sendCallbacksTo(callback);
            assertThat(slack.verifyUrl("c-1").body()).contains("c-1");
            assertThat(Bots.post(callback, "{}")).isEqualTo(401);
            assertThat(Bots.post(Bots.address(bot, "/bot/feishu/callback"), "{}"))
                    .isEqualTo(404);

            aMentionIsAskedAboutOnceAndAnswered();

            assertThat(Bots.get(Bots.address(bot, "/bot/actuator/health/approvals"))
                            .join()
                            .body())
                    .contains("\"UP\"");
            assertThat(bot.getBean(MeterRegistry.class)
                            .get("approvals.outcomes")
                            .tag("kind", "approved")
                            .functionCounter()
                            .count())
                    .isEqualTo(1);

            List<Object> published = new CopyOnWriteArrayList<>();
            bot.addApplicationListener(ApplicationListener.forPayload(published::add));
            chat.say("UDAVE", "lunch?");
            bot.getBean(BotEvents.class).offer("{\"event\":{\"type\":\"reaction_added\"}}");
            await().untilAsserted(() -> assertThat(published)
                    .<Class<?>>extracting(Object::getClass)
                    .containsExactlyInAnyOrder(SlackMessage.class, SlackEvent.class));

            bot.getBean(BotEvents.class).refuseMore();
            assertThat(chat.say("UDAVE", "<@UBOT> later").status()).isEqualTo(503);
        }
    }

    @Test
    void aLazyWebFluxApplicationIsABotAtItsOwnPath() {
        try (ConfigurableApplicationContext bot = start(
                signingSecret,
                "--spring.main.web-application-type=reactive",
                "--spring.main.lazy-initialization=true",
                "--approval-fsm.slack.callback-path=/hooks/chat")) {
            slack.sendCallbacksTo(Bots.address(bot, "/hooks/chat"));

            aMentionIsAskedAboutOnceAndAnswered();
        }
    }

    @Test
    void socketModeNeedsNoWebServerAndEndsWithTheApplication() {
        try (ConfigurableApplicationContext bot =
                start(appToken, signingSecret, "--spring.main.web-application-type=none")) {
            slack.awaitSocket();
            aMentionIsAskedAboutOnceAndAnswered();
            assertThat(bot.getBean(Connection.class).isLost()).isFalse();

            // Slack will not deliver an acknowledged message again, so its sender is told.
            bot.getBean(BotEvents.class).refuseMore();
            slack.chat("CLATE").say("UDAVE", "<@UBOT> later");
            assertThat(slack.chat("CLATE").awaitText(text -> true))
                    .isEqualTo(
                            Wording.in(Locale.ENGLISH).text(Phrase.ANSWER_BUSY).fallback());
        }
        await().until(() -> slack.openSockets() == 0);
    }

    @Test
    void aLostSocketIsSeen() {
        try (ConfigurableApplicationContext bot = start(appToken, "--management.endpoint.health.show-details=always")) {
            slack.awaitSocket();

            slack.close();

            await().atMost(Bots.PATIENCE)
                    .untilAsserted(() -> assertThat(Bots.get(Bots.address(bot, "/actuator/health/approvals"))
                                    .join()
                                    .body())
                            .contains("DEGRADED", "connection to Slack"));
        }
    }

    @Test
    void aRefusedAppTokenStopsStartUpByName() {
        assertThatThrownBy(() ->
                        start("--approval-fsm.slack.app-token=xapp-hunter2", "--spring.main.web-application-type=none"))
                .rootCause()
                .hasMessageStartingWith("approval-fsm.slack.app-token opened no connection")
                .hasMessageNotContaining("hunter2");
    }

    private void aMentionIsAskedAboutOnceAndAnswered() {
        chat.say("UDAVE", "<@UBOT> deploy");
        chat.deliverAgain();
        SlackCard card = chat.awaitCard(SlackCard::hasButtons);
        assertThat(card.buttons()).contains("Allow");

        assertThat(card.click("UDAVE", "Allow").status()).isEqualTo(200);
        chat.awaitEphemeral("UDAVE");
        card.click("UALICE", "Allow");

        assertThat(chat.awaitText(text -> true)).isEqualTo("APPROVED deploy");
        assertThat(chat.cards()).hasSize(1);
        assertThat(slack.refusals()).isEmpty();
    }

    private ConfigurableApplicationContext start(String... arguments) {
        return Bots.start(Application.class, Bots.onSlack(slack, arguments));
    }
}
