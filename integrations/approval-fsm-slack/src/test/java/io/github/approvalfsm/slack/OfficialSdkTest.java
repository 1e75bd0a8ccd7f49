package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Support.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.slack.api.Slack;
import com.slack.api.SlackConfig;
import com.slack.api.bolt.App;
import com.slack.api.bolt.AppConfig;
import com.slack.api.bolt.request.RequestHeaders;
import com.slack.api.bolt.util.SlackRequestParser;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackAnswer;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The official SDK's Socket Mode client, and Bolt, against the stand-in on loopback. */
class OfficialSdkTest {
    @AutoClose
    final Bot bot = new Bot();

    final FakeSlack slack = bot.slack;
    final SlackSdkBridge bridge = SlackSdkBridge.of(bot.messenger, bot.approvals::click);

    @Test
    void socketModeBringsMessagesAndClicksAlsoAfterARefresh() throws IOException {
        slack.sendCallbacksTo((headers, body) -> SlackAnswer.of(500, "nothing should come by HTTP"));
        try (SlackSdkBridge.Connection connection = bridge.orElse(bot.inbox).connect(slack.appToken())) {
            slack.awaitSocket();
            await().until(connection::isConnected);
            assertThat(bot.chat.say("UALICE", "<@UBOT> deploy").status()).isEqualTo(200);
            await().until(() -> !bot.heard.isEmpty());
            var outcome = bot.open(bot.heard.get(0).id()).ask(Bot.request().build());

            slack.refreshSockets();
            slack.awaitSocket();
            assertThat(bot.awaitButtons().click("UALICE", "Allow").status()).isEqualTo(200);

            assertThat(resultOf(outcome).isApproved()).isTrue();
            assertThat(bot.heard).hasSize(1);
        }
        await().until(() -> slack.openSockets() == 0);
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().contains("socket-mode")));
    }

    @Test
    void aSlowClickHoldsUpNeitherAcknowledgementsNorOtherClicksNorMessages() throws IOException {
        CompletableFuture<Void> slowReplica = new CompletableFuture<>();
        SlackSdkBridge slow = SlackSdkBridge.of(bot.messenger, click -> {
            if (!click.operator().id().equals("UALICE")) {
                slowReplica.join();
            }
            return bot.approvals.click(click);
        });
        try (SlackSdkBridge.Connection connection = slow.orElse(bot.inbox).connect(slack.appToken())) {
            slack.awaitSocket();
            await().until(connection::isConnected);
            var outcome = bot.open("CTEAM").ask(Bot.request().build());
            SlackCard card = bot.awaitButtons();
            List<String> texts =
                    IntStream.range(0, 20).mapToObj(Integer::toString).toList();

            for (String text : texts) {
                assertThat(card.click("U" + text, "Allow").status()).isEqualTo(200);
                assertThat(bot.chat.say("UBOB", text).status()).isEqualTo(200);
            }
            card.click("UALICE", "Allow");

            assertThat(resultOf(outcome).isApproved()).isTrue();
            await().until(() -> bot.heard.size() == texts.size());
            assertThat(bot.heard).extracting(SlackMessage::text).isEqualTo(texts);
            slowReplica.complete(null);
        } finally {
            slowReplica.complete(null);
        }
    }

    @Test
    void onlyTheBridgeNeedsTheSdk() throws IOException {
        try (Stream<Path> sources = Files.list(Path.of("src/main/java/io/github/approvalfsm/slack"))) {
            for (Path source : sources.toList()) {
                assertThat(Files.readString(source).contains("import com.slack."))
                        .as("%s imports the SDK", source)
                        .isEqualTo(source.endsWith("SlackSdkBridge.java"));
            }
        }
    }

    @Test
    void aHandlerThatThrowsCostsOnlyItsOwnPayload() throws IOException {
        SlackSdkBridge failing = bridge.orElse(payload -> {
            throw new IllegalStateException(payload);
        });
        try (SlackSdkBridge.Connection connection = failing.connect(slack.appToken())) {
            slack.awaitSocket();
            await().until(connection::isConnected);
            var outcome = bot.open("CTEAM").ask(Bot.request().build());

            assertThat(bot.chat.say("UALICE", "hello").status()).isEqualTo(200);
            bot.awaitButtons().click("UALICE", "Allow");

            assertThat(resultOf(outcome).isApproved()).isTrue();
        }
    }

    @Test
    void aWrongAppTokenFailsWithAdvice() {
        assertThatThrownBy(() -> bridge.connect("xapp-wrong"))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("connections:write");
        assertThatThrownBy(() -> bridge.connect(slack.botToken())).hasMessageContaining("xapp-");
    }

    /** The SDK makes this check every 5 s, and never again once it has thrown. */
    @Test
    void aRefusedReconnectionIsTriedAgain() throws IOException {
        try (SlackSdkBridge.Connection connection = bridge.connect(slack.appToken())) {
            await().until(connection::isConnected);
            connection.client.disconnect();
            await().until(() -> slack.openSockets() == 0);
            slack.failNext(SlackCall.OPEN_SOCKET, SlackFault.error("internal_error"));
            connection.client.setAutoReconnectEnabled(true);

            connection.client.maintainCurrentSession();
            connection.client.maintainCurrentSession();

            await().until(connection::isConnected);
        }
    }

    @Test
    void anOutageIsNotBlamedOnTheToken() {
        slack.failNext(SlackCall.OPEN_SOCKET, SlackFault.raw(503, "down"));

        assertThatThrownBy(() -> bridge.connect(slack.appToken()))
                .hasMessageContaining("could not be reached")
                .hasMessageNotContaining("appToken");
    }

    @Test
    void boltsPatternTakesTheTickBoxesToo() {
        bot.open("CTEAM")
                .askQuestion(Question.builder("Where?")
                        .option("East")
                        .option("West")
                        .severalChoices()
                        .build());

        assertThat(Json.read(bot.awaitButtons().json()).findParents("action_id"))
                .filteredOn(control -> Json.text(control, "/type").equals("checkboxes"))
                .singleElement()
                .satisfies(boxes -> assertThat(Json.text(boxes, "/action_id")).matches(SlackClicks.ACTION_IDS));
    }

    @Test
    void aBoltAppHandsItsPayloadsOver() {
        App app = boltOnLoopback();
        SlackClicks clicks = SlackClicks.of(bot.messenger, bot.approvals::click);
        SlackInbox inbox = bot.inbox;
        app.use((request, response, chain) -> {
            String body = request.getRequestBodyAsString();
            inbox.accept(body);
            return clicks.handle(body) ? response : chain.next(request);
        });

        assertThat(bot.chat.say("UALICE", "<@UBOT> deploy").status()).isEqualTo(200);
        var outcome = bot.open(bot.heard.get(0).id()).ask(Bot.request().build());

        assertThat(bot.awaitButtons().click("UALICE", "Allow").status()).isEqualTo(200);
        assertThat(resultOf(outcome).isApproved()).isTrue();
        assertThat(bot.heard).hasSize(1);
    }

    @Test
    void boltProvesAClickBeforeItIsHandedOver() {
        App app = boltOnLoopback();
        List<String> handedOver = new ArrayList<>();
        app.use((request, response, chain) -> {
            handedOver.add(request.getRequestBodyAsString());
            return response;
        });
        String body = CallbacksTest.form(CallbacksTest.CLICK);

        assertThat(run(app, CallbacksTest.signed("another secret", Instant.now(), body), body)
                        .status())
                .isEqualTo(401);
        assertThat(handedOver).isEmpty();
    }

    @Test
    void aBoltAppMayTakeOnlyTheButtons() {
        App app = boltOnLoopback();
        SlackClicks clicks = SlackClicks.of(bot.messenger, bot.approvals::click);
        app.blockAction(SlackClicks.ACTION_IDS, (request, context) -> {
            clicks.handle(request.getRequestBodyAsString());
            return context.ack();
        });
        var outcome = bot.open("CTEAM").ask(Bot.request().build());

        assertThat(bot.awaitButtons()
                        .submit("UBOB", "Reject with reason", Map.of("words", "no"))
                        .status())
                .isEqualTo(200);

        assertThat(resultOf(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
    }

    private App boltOnLoopback() {
        SlackConfig config = new SlackConfig();
        config.setMethodsEndpointUrlPrefix(slack.baseUrl() + "/api/");
        config.setStatsEnabled(false);
        config.setProxyUrl(null);
        App app = new App(AppConfig.builder()
                .slack(Slack.getInstance(config))
                .allEventsApiAutoAckEnabled(true)
                .singleTeamBotToken(slack.botToken())
                .signingSecret(slack.signingSecret())
                .build());
        slack.sendCallbacksTo((headers, body) -> run(app, headers, new String(body, UTF_8)));
        return app;
    }

    private static SlackAnswer run(App app, Map<String, String> headers, String body) {
        Map<String, List<String>> lists = new HashMap<>();
        headers.forEach((name, value) -> lists.put(name, List.of(value)));
        var request = SlackRequestParser.HttpRequest.builder()
                .requestUri("/slack/events")
                .queryString(Map.of())
                .headers(new RequestHeaders(lists))
                .requestBody(body)
                .build();
        try {
            return SlackAnswer.of(
                    app.run(new SlackRequestParser(app.config()).parse(request)).getStatusCode(), "");
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
