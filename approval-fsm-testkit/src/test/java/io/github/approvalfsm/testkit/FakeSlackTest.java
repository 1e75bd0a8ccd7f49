package io.github.approvalfsm.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.slack.api.Slack;
import com.slack.api.SlackConfig;
import com.slack.api.app_backend.SlackSignature;
import com.slack.api.app_backend.events.payload.AppMentionPayload;
import com.slack.api.app_backend.events.payload.MessagePayload;
import com.slack.api.app_backend.interactive_components.payload.BlockActionPayload;
import com.slack.api.methods.MethodsClient;
import com.slack.api.methods.SlackApiException;
import com.slack.api.methods.response.chat.ChatPostMessageResponse;
import com.slack.api.model.Message;
import com.slack.api.socket_mode.SocketModeClient;
import com.slack.api.socket_mode.response.AckResponse;
import com.slack.api.util.json.GsonFactory;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Slack's own SDK is the client, and checks the signatures and the shape of every payload. */
class FakeSlackTest {
    private static final Instant NOON = Instant.parse("2026-01-05T12:00:00Z");
    private static final String CARD = """
            [{"type":"header","text":{"type":"plain_text","text":"Deploy?"}},
             {"type":"section","text":{"type":"mrkdwn","text":"<@UALICE> a &lt; b"}},
             {"type":"rich_text","elements":[{"type":"rich_text_preformatted","elements":[
               {"type":"text","text":"curl https://example.com/x <!here>"}]}]},
             {"type":"input","block_id":"why","label":{"type":"plain_text","text":"Why"},
              "element":{"type":"plain_text_input","action_id":"words","max_length":10}},
             {"type":"actions","block_id":"choice","elements":[
               {"type":"checkboxes","action_id":"where","options":[{"text":{"type":"plain_text","text":"East"},"value":"e"}]},
               {"type":"button","action_id":"allow","value":"t1","text":{"type":"plain_text","text":"允许 / Allow"}}]}]""";

    private record Delivery(Map<String, String> headers, String body) {}

    private final List<Delivery> deliveries = new CopyOnWriteArrayList<>();
    private final FakeSlack slack = FakeSlack.builder()
            .clock(InstantSource.fixed(NOON))
            .channels("CTEAM")
            .outsiders("UEVE")
            .guests("UGUEST")
            .start();
    private final SlackChat chat = slack.chat("CTEAM");
    private final Slack sdk = sdkFor(slack);
    private final MethodsClient api = sdk.methods(slack.botToken());
    private final Gson strict = GsonFactory.createSnakeCase(sdk.getConfig());

    @BeforeEach
    void recordDeliveries() {
        slack.sendCallbacksTo((headers, body) -> {
            deliveries.add(new Delivery(headers, new String(body, UTF_8)));
            return SlackAnswer.of(200, "");
        });
    }

    @AfterEach
    void stop() {
        slack.close();
    }

    @Test
    void aCardIsPostedReadUpdatedAndDeleted() throws Exception {
        String ts = post(CARD).getTs();

        SlackCard card = chat.card();
        assertThat(card.ts()).isEqualTo(ts).startsWith(NOON.getEpochSecond() + ".");
        assertThat(card.title()).isEqualTo("Deploy?");
        assertThat(card.text()).isEqualTo("@UALICE a < b\ncurl https://example.com/x <!here>");
        assertThat(card.markup()).containsExactly("A card", "<@UALICE> a &lt; b");
        assertThat(chat.notified()).containsExactly("UALICE");
        assertThat(chat.fetchedLinks()).containsExactly("https://example.com/x");

        assertThat(api.chatUpdate(r -> r.channel("CTEAM").ts(ts).blocksAsString("[{\"type\":\"divider\"}]"))
                        .getError())
                .isEqualTo("block_mismatch");
        assertThat(api.chatUpdate(r -> r.channel("CTEAM").ts(ts).text("Done")).isOk())
                .isTrue();
        assertThat(chat.history()).extracting(SlackCard::hasButtons).containsExactly(true, false);

        card.delete();
        assertThat(chat.cards()).isEmpty();
        assertThat(api.chatUpdate(r -> r.channel("CTEAM").ts(ts).text("Again")).getError())
                .isEqualTo("message_not_found");
    }

    @Test
    void noLinkIsFetchedOnceBothFlagsAreOff() throws Exception {
        api.chatPostMessage(r -> r.channel("CTEAM")
                .blocksAsString(CARD)
                .text("x")
                .unfurlLinks(false)
                .unfurlMedia(false));

        assertThat(chat.cards()).hasSize(1);
        assertThat(chat.fetchedLinks()).isEmpty();
    }

    static Stream<String> badBlocks() {
        return Stream.of(
                CARD.replace("Deploy?", "x".repeat(151)),
                CARD.replace("允许 / Allow", "x".repeat(76)),
                CARD.replace("t1", "x".repeat(2001)),
                CARD.replace("<@UALICE>", "x".repeat(3000)),
                CARD.replace("curl https://example.com/x <!here>", ""),
                CARD.replace("\"why\"", "\"choice\""),
                CARD.replace("\"where\"", "\"allow\""),
                CARD.replace("max_length", "maxLength"),
                CARD.replace("\"section\"", "\"paragraph\""),
                Collections.nCopies(51, "{\"type\":\"divider\"}").toString());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("badBlocks")
    void blocksThatBreakALimitAreRefused(String blocks) throws Exception {
        assertThat(post(blocks).getError()).isEqualTo("invalid_blocks");
        assertThat(slack.refusals()).singleElement().asString().startsWith("POST invalid_blocks ");
        assertThat(chat.cards()).isEmpty();
    }

    @Test
    void eachMistakeHasSlacksOwnError() throws Exception {
        assertThat(post(CARD.replace("curl", "x".repeat(12_000))).getError()).isEqualTo("msg_blocks_too_long");
        assertThat(api.chatPostMessage(r -> r.channel("COTHER").text("x")).getError())
                .isEqualTo("not_in_channel");
        assertThat(api.chatPostMessage(r -> r.channel("oc_team").text("x")).getError())
                .isEqualTo("channel_not_found");
        assertThat(api.chatUpdate(r -> r.channel("UALICE").ts("1.0").text("x")).getError())
                .isEqualTo("channel_not_found");
        assertThat(api.chatUpdate(r -> r.channel("CTEAM").ts(chat.addMessage()).text("x"))
                        .getError())
                .isEqualTo("cant_update_message");
        assertThat(api.authTest(r -> r.token("xoxb-wrong")).getError()).isEqualTo("invalid_auth");
        assertThat(api.chatPostMessage(
                                r -> r.token(slack.appToken()).channel("CTEAM").text("x"))
                        .getError())
                .isEqualTo("not_allowed_token_type");
    }

    @Test
    void aClickIsSignedAndReportsWhatWasTypedAndTicked() throws Exception {
        post(CARD);

        chat.card().submit("UEVE", "Allow", Map.of("words", "é & +"), List.of("East"));

        Delivery delivery = deliveries.get(0);
        assertThat(delivery.headers())
                .containsEntry(
                        "X-Slack-Signature",
                        new SlackSignature.Generator(slack.signingSecret())
                                .generate(Long.toString(NOON.getEpochSecond()), delivery.body()));
        BlockActionPayload click = strict.fromJson(
                URLDecoder.decode(delivery.body().substring("payload=".length()), UTF_8), BlockActionPayload.class);
        assertThat(click.getUser().getTeamId()).isNotEqualTo(click.getTeam().getId());
        assertThat(click.getContainer().getMessageTs()).isEqualTo(chat.card().ts());
        assertThat(click.getActions().get(0).getValue()).isEqualTo("t1");
        assertThat(click.getState().getValues())
                .hasEntrySatisfying(
                        "why",
                        block -> assertThat(block)
                                .extractingByKey("words")
                                .extracting("value")
                                .isEqualTo("é & +"))
                .hasEntrySatisfying(
                        "choice",
                        block -> assertThat(block.values().iterator().next().getSelectedOptions())
                                .extracting("value")
                                .containsExactly("e"));
    }

    @Test
    void aClickThatNoPersonCouldMakeFails() throws Exception {
        post(CARD);
        SlackCard card = chat.card();

        assertThatThrownBy(() -> card.click("UALICE", "Reject")).hasMessageContaining("允许 / Allow");
        assertThatThrownBy(() -> card.submit("UALICE", "Allow", Map.of("words", "x".repeat(11))))
                .hasMessageContaining("at most 10");
        assertThatThrownBy(() -> card.submit("UALICE", "Allow", Map.of(), List.of("West")))
                .hasMessageContaining("[East]");
        assertThat(deliveries).isEmpty();
    }

    @Test
    void aMentionComesTwiceAndARetryIsMarked() throws Exception {
        String root = post(CARD).getTs();

        chat.replyInThread(root, "UALICE", "<@UBOT> a < b https://example.com/?a&b");
        chat.deliverAgain();

        // The SDK's class for this event lacks the team fields of a shared channel.
        MessagePayload message =
                GsonFactory.createSnakeCase().fromJson(deliveries.get(0).body(), MessagePayload.class);
        AppMentionPayload mention = strict.fromJson(deliveries.get(1).body(), AppMentionPayload.class);
        assertThat(message.getEventId()).isNotEqualTo(mention.getEventId());
        assertThat(message.getEvent().getTs())
                .isEqualTo(mention.getEvent().getTs())
                .isEqualTo(chat.lastSaidId());
        assertThat(message.getEvent().getThreadTs()).isEqualTo(root);
        assertThat(message.getEvent().getParentUserId()).isEqualTo(FakeSlack.BOT);
        assertThat(mention.getEvent().getText()).isEqualTo("<@UBOT> a &lt; b <https://example.com/?a&amp;b>");
        assertThat(deliveries)
                .extracting(delivery -> delivery.headers().getOrDefault("X-Slack-Retry-Num", "none"))
                .containsExactly("none", "none", "1", "1");
    }

    @Test
    void aDirectChatHasNoMentionEvent() throws Exception {
        slack.chat("UALICE").say("UALICE", "<@UBOT> hi");
        api.chatPostMessage(r -> r.channel("UALICE").text("x".repeat(4001)));

        assertThat(deliveries)
                .singleElement()
                .extracting(Delivery::body)
                .asString()
                .contains("\"channel_type\":\"im\"");
        assertThat(slack.chat("UALICE").texts()).extracting(String::length).containsExactly(4000, 1);
    }

    @Test
    void peopleAndPrivateMessages() throws Exception {
        api.chatPostEphemeral(r -> r.channel("CTEAM").user("UBOB").text("Not yours"));

        assertThat(chat.awaitEphemeral("UBOB")).isEqualTo("Not yours");
        assertThat(chat.ephemerals("UALICE")).isEmpty();
        assertThat(chat.texts()).isEmpty();
        assertThat(api.usersInfo(r -> r.user("UGUEST")).getUser().isRestricted())
                .isTrue();
        assertThat(api.usersInfo(r -> r.user("UEVE")).getUser().getTeamId())
                .isNotEqualTo(api.authTest(r -> r).getTeamId());
    }

    @Test
    void theTranscriptKeepsAThreadTogetherAndEachCardAsItStands() throws Exception {
        chat.say("UDAVE", "<@UBOT> is a < b?");
        String root = chat.lastSaidId();
        String updated = post(CARD).getTs();
        api.chatPostMessage(
                r -> r.channel("CTEAM").threadTs(root).text("Go on?").blocksAsString(CARD));
        chat.replyInThread(root, "UBOB", "yes");
        api.chatPostEphemeral(
                r -> r.channel("CTEAM").threadTs(root).user("UBOB").text("Not you."));
        api.filesUploadV2(
                r -> r.channel("CTEAM").threadTs(root).filename("a.txt").content("a"));
        api.chatPostMessage(r -> r.channel("CTEAM").text("Done."));
        String deleted = post(CARD).getTs();
        api.chatDelete(r -> r.channel("CTEAM").ts(deleted));
        api.chatUpdate(r -> r.channel("CTEAM").ts(updated).text("Over"));

        assertThat(chat.transcript()).hasToString("""
                #1 UDAVE: <@UBOT> is a < b?
                    #3 bot, card: Deploy?
                     | @UALICE a < b
                     | curl https://example.com/x <!here>
                     | [允许 / Allow]
                    #4 UBOB: yes
                    #5 bot, in private: @UBOB Not you.
                    #6 bot, file: a.txt
                #2 bot, card: Over
                #7 bot: Done.
                """);
    }

    @Test
    void aFileIsSharedInAThread() throws Exception {
        String root = chat.addMessage();

        api.filesUploadV2(
                r -> r.channel("CTEAM").threadTs(root).filename("request.txt").content("请求"));

        assertThat(chat.files()).containsExactly(new PostedFile(Optional.of(root), "request.txt", "请求"));
    }

    @Test
    void aFaultAfterApplyingLeavesAMessageThatHistoryFinds() throws Exception {
        slack.failNext(SlackCall.POST, SlackFault.error("fatal_error").afterApplying());
        Message.Metadata key = Message.Metadata.builder()
                .eventType("card")
                .eventPayload(Map.of("key", "k1"))
                .build();

        assertThat(api.chatPostMessage(r -> r.channel("CTEAM").text("x").metadata(key))
                        .getError())
                .isEqualTo("fatal_error");

        assertThat(api.conversationsHistory(r -> r.channel("CTEAM").includeAllMetadata(true))
                        .getMessages())
                .extracting(Message::getMetadata)
                .containsExactly(key);
    }

    @Test
    void scopesAndRatesBind() throws Exception {
        try (FakeSlack tight = FakeSlack.builder()
                .scopes("chat:write")
                .rateLimits()
                .clock(InstantSource.fixed(NOON))
                .start()) {
            MethodsClient client = sdkFor(tight).methods(tight.botToken());
            assertThat(client.usersInfo(r -> r.user("UALICE")).getNeeded()).isEqualTo("users:read");
            assertThatThrownBy(() -> tight.chat("CTEAM").say("UALICE", "<@UBOT> hi"))
                    .hasMessageContaining("lacks the scope");
            for (int burst = 0; burst < 3; burst++) {
                client.chatPostMessage(r -> r.channel("CTEAM").text("x"));
            }

            assertThatThrownBy(
                            () -> client.chatPostMessage(r -> r.channel("CTEAM").text("x")))
                    .isInstanceOfSatisfying(
                            SlackApiException.class,
                            limited -> assertThat(limited.getResponse().header("Retry-After"))
                                    .isEqualTo("3"));
            assertThat(tight.scopesUsed()).containsExactlyInAnyOrder("chat:write", "users:read");
        }
    }

    @Test
    void socketModeCarriesClicksAndEventsAndSurvivesARefresh() throws Exception {
        post(CARD);
        List<String> envelopes = new CopyOnWriteArrayList<>();
        try (SocketModeClient socket = sdk.socketMode(slack.appToken(), SocketModeClient.Backend.JavaWebSocket)) {
            socket.addInteractiveEnvelopeListener(envelope -> {
                envelopes.add(envelope.getType());
                socket.sendSocketModeResponse(new AckResponse(envelope.getEnvelopeId()));
            });
            socket.addEventsApiEnvelopeListener(envelope -> {
                envelopes.add(envelope.getType());
                socket.sendSocketModeResponse(new AckResponse(envelope.getEnvelopeId()));
            });
            socket.connect();
            slack.awaitSocket();
            assertThat(chat.card().click("UALICE", "Allow").status()).isEqualTo(200);

            slack.refreshSockets();
            slack.awaitSocket();
            assertThat(chat.say("UALICE", "x".repeat(70_000)).status()).isEqualTo(200);
        }
        assertThat(envelopes).containsExactly("interactive", "events_api");
        assertThat(deliveries).isEmpty();
    }

    private ChatPostMessageResponse post(String blocks) throws IOException, SlackApiException {
        return api.chatPostMessage(
                r -> r.channel("CTEAM").text("A card").blocksAsString(blocks).unfurlLinks(true));
    }

    private static Slack sdkFor(FakeSlack slack) {
        SlackConfig config = new SlackConfig();
        config.setMethodsEndpointUrlPrefix(slack.baseUrl() + "/api/");
        config.setProxyUrl(null);
        config.setStatsEnabled(false);
        config.setFailOnUnknownProperties(true);
        return Slack.getInstance(config);
    }
}
