package io.github.approvalfsm.testkit;

import static io.github.approvalfsm.testkit.FeishuTestBot.CHAT;
import static io.github.approvalfsm.testkit.FeishuTestBot.MESSAGES;
import static io.github.approvalfsm.testkit.FeishuTestBot.card;
import static io.github.approvalfsm.testkit.FeishuTestBot.div;
import static io.github.approvalfsm.testkit.FeishuTestBot.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.testkit.FeishuTestBot.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FakeFeishuApiTest {
    private volatile Instant now = Instant.parse("2026-01-01T00:00:00Z");
    private final FakeFeishu feishu =
            FakeFeishu.builder().clock(() -> now).rateLimits().people("alice").start();
    private final FeishuTestBot bot = new FeishuTestBot(feishu);
    private final FeishuChat chat = feishu.chat(CHAT);

    @AfterEach
    void stop() {
        feishu.close();
    }

    @Test
    void tokenIsRenewedInItsLastHalfHourAndWorksUntilItExpires() {
        String first = bot.token;
        pass(Duration.ofMinutes(90));
        assertThat(bot.logIn().json().path("expire").asInt()).isEqualTo(1800);
        assertThat(bot.token).isEqualTo(first);

        pass(Duration.ofMinutes(1));
        bot.logIn();
        assertThat(bot.token).isNotEqualTo(first);

        bot.token = first;
        assertThat(bot.send(card()).code()).isZero();
        pass(Duration.ofMinutes(29));
        assertThat(bot.send(card()).code()).isEqualTo(99991663);
    }

    @Test
    void refusesWrongSecretsAndRevokedTokens() {
        assertThat(bot.fetchToken("wrong").code()).isEqualTo(10014);
        feishu.revokeTokens();
        assertThat(bot.send(card()).code()).isEqualTo(99991663);
        bot.logIn();
        assertThat(bot.send(card()).code()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "open_id, ou_alice, 0", "union_id, on_alice, 0", "user_id, alice, 0", "email, alice@example.com, 0",
        "open_id, on_alice, 230034", "chat_id, ou_alice, 230034", "open_id, ou_bob, 230034", "name, alice, 230001"
    })
    void everyKindOfIdReachesOneDirectChat(String type, String id, int code) {
        assertThat(bot.send(type, message(card()).put("receive_id", id)).code()).isEqualTo(code);
        assertThat(feishu.chat("ou_alice").cards()).hasSize(code == 0 ? 1 : 0);
    }

    @Test
    void replyToATopicStaysInItsThread() {
        String topic = chat.addTopic();
        bot.call("POST", MESSAGES + "/" + topic + "/reply", message(card())).join();
        assertThat(chat.card().parentId()).contains(topic);
        assertThat(chat.card().threadId()).isPresent();

        bot.call("POST", MESSAGES + "/" + chat.addMessage() + "/reply", message(card()))
                .join();
        assertThat(chat.card().threadId()).isEmpty();
    }

    @Test
    void uuidKeepsTheFirstContentForAnHour() {
        assertThat(sendWithUuid("first", "u").messageId())
                .isEqualTo(sendWithUuid("lost", "u").messageId());
        pass(Duration.ofHours(1));
        sendWithUuid("later", "u");

        assertThat(chat.history()).extracting(card -> card.text("en_us")).containsExactly("first", "later");
        assertThat(sendWithUuid("long", "u".repeat(51)).code()).isEqualTo(230001);
    }

    @Test
    void recalledAndOldCardsCannotBePatched() {
        String old = bot.send(card()).messageId();
        String recalled = bot.send(card()).messageId();
        chat.card().recall();
        pass(Duration.ofDays(15));
        bot.logIn();

        assertThat(bot.patch(old, card()).code()).isEqualTo(230031);
        assertThat(bot.patch(recalled, card()).code()).isEqualTo(230011);
        assertThat(chat.card().messageId()).isEqualTo(old);
    }

    @Test
    void textMessagesAreKept() {
        bot.send("chat_id", message("{\"text\":\"你好\"}").put("msg_type", "text"));
        assertThat(chat.awaitText(text -> text.startsWith("你"))).isEqualTo("你好");
    }

    @Test
    void bothKindsOfRateLimit() {
        for (int i = 1; i <= 50; i++) {
            assertThat(bot.send(card()).code()).isEqualTo(i <= 5 ? 0 : 230020);
        }
        HttpResponse<String> limited = bot.send(card()).http();
        assertThat(limited.statusCode()).isEqualTo(429);
        assertThat(limited.headers().firstValue("x-ogw-ratelimit-reset")).contains("1");

        pass(Duration.ofSeconds(1));
        assertThat(bot.send(card()).code()).isZero();
    }

    @Test
    void scriptedFaultsServeOneCallEachInOrder() {
        feishu.failNext(FeishuCall.SEND, FeishuFault.error(230002, "no").withHeader("X-Why", "test"));
        feishu.failNext(FeishuCall.SEND, FeishuFault.raw(502, "<html>").afterApplying());
        feishu.failNext(FeishuCall.SEND, FeishuFault.lostReply());

        Reply first = bot.send(card(div("1")));
        assertThat(first.code()).isEqualTo(230002);
        assertThat(first.http().headers().firstValue("X-Why")).contains("test");
        assertThat(bot.send(card(div("2"))).http().body()).isEqualTo("<html>");
        assertThatThrownBy(() -> bot.send(card(div("3")))).hasCauseInstanceOf(IOException.class);
        assertThat(bot.send(card(div("4"))).code()).isZero();

        assertThat(chat.cards()).extracting(card -> card.text("en_us")).containsExactly("2", "3", "4");
        assertThat(feishu.calls(FeishuCall.SEND)).isEqualTo(4);
        assertThat(feishu.refusals()).isEmpty();
    }

    @Test
    void stalledBodyNeverEndsWell() throws IOException {
        feishu.failNext(FeishuCall.RECALL, FeishuFault.stalledBody());
        try (InputStream body = bot.recall("om_any", HttpResponse.BodyHandlers.ofInputStream())
                .join()
                .body()) {
            assertThat(body.read()).isEqualTo('{');
            feishu.close();
            assertThatThrownBy(body::readAllBytes).isInstanceOf(IOException.class);
        }
    }

    @Test
    void heldPatchLandsAfterANewerOne() {
        List<String> watched = new CopyOnWriteArrayList<>();
        String id = bot.send(card()).messageId();
        chat.watch(card -> watched.add(card.text("en_us")));
        CompletableFuture<Reply> slow;
        try (Hold hold = feishu.holdNext(FeishuCall.PATCH)) {
            slow = bot.startPatch(id, card(div("older")));
            hold.awaitEntered();
            bot.patch(id, card(div("newer")));
        }

        assertThat(chat.awaitCard(card -> card.shows("older")).messageId()).isEqualTo(id);
        assertThat(slow.join().code()).isZero();
        await().untilAsserted(() -> assertThat(watched).containsExactly("newer", "older"));
    }

    @Test
    void waitsFailWithWhatDidHappen() {
        try (FakeFeishu hasty =
                FakeFeishu.builder().patience(Duration.ofMillis(1)).start()) {
            FeishuTestBot other = new FeishuTestBot(hasty);
            other.patch(other.send(card(div("hello"))).messageId(), card("{'tag':'note'}"));

            assertThatThrownBy(() -> hasty.chat(CHAT).awaitCard(FeishuCard::hasButtons))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContainingAll("(orange) Ask | hello", "PATCH 230099", "unsupported tag note");
            assertThatThrownBy(hasty.holdNext(FeishuCall.REPLY)::awaitEntered)
                    .hasMessageContainingAll("No REPLY call", "SEND=1");
        }
    }

    private Reply sendWithUuid(String text, String uuid) {
        return bot.send("chat_id", message(card(div(text))).put("uuid", uuid));
    }

    private synchronized void pass(Duration time) {
        now = now.plus(time);
    }
}
