package io.github.approvalfsm.testkit;

import static io.github.approvalfsm.testkit.FeishuTestBot.ALLOW;
import static io.github.approvalfsm.testkit.FeishuTestBot.CHAT;
import static io.github.approvalfsm.testkit.FeishuTestBot.FORM;
import static io.github.approvalfsm.testkit.FeishuTestBot.card;
import static io.github.approvalfsm.testkit.FeishuTestBot.div;
import static io.github.approvalfsm.testkit.FeishuTestBot.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FakeFeishuClickTest {
    private volatile Instant now = Instant.EPOCH;
    private final FakeFeishu feishu = FakeFeishu.builder()
            .clock(() -> now)
            .clickLock(Duration.ofSeconds(1))
            .callbackTimeout(Duration.ofSeconds(30))
            .userIdScope()
            .start();
    private final FeishuTestBot bot = new FeishuTestBot(feishu);
    private final String id = bot.send(card(ALLOW, FORM)).messageId();
    private final FeishuCard seen = feishu.chat(CHAT).card();
    private final List<HttpServer> servers = new ArrayList<>();

    @AfterEach
    void stop() {
        feishu.close();
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void oldSnapshotStillSendsItsOwnButton() {
        feishu.sendCallbacksTo((headers, body) -> FeishuAnswer.of(200, new String(body, UTF_8)));
        bot.patch(id, card(div("done")));

        JsonNode payload = seen.click("ou_alice", "Allow").answer.json();

        assertThat(payload.at("/event/action/value/choice").asText()).isEqualTo("allow");
        assertThat(payload.at("/event/operator/user_id").asText()).isEqualTo("alice");
        assertThat(payload.at("/header/token").asText()).isEqualTo(feishu.verificationToken());
    }

    @Test
    void cardIsLockedDuringAClickAndJustAfter() {
        feishu.sendCallbacksTo((headers, body) ->
                FeishuAnswer.of(200, bot.patch(id, card()).http().body()));

        assertThat(seen.click("ou_alice", "Allow").body()).contains("card action is lock");
        assertThat(bot.patch(id, card()).message()).contains("card action is lock");
        now = Instant.EPOCH.plusSeconds(1);
        assertThat(bot.patch(id, card()).code()).isZero();
    }

    @Test
    void cardInTheAnswerReplacesTheClickedOne() {
        String answer = json("{'card':{'type':'raw','data':" + card(div("done")) + "}}");
        feishu.sendCallbacksTo((headers, body) -> FeishuAnswer.of(200, answer));

        assertThat(seen.click("ou_alice", "Allow").errorCode()).isEmpty();
        assertThat(feishu.chat(CHAT).card().text("en_us")).isEqualTo("done");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "302 | {} | 200671",
                "200 | null | 200672",
                "200 | {'toast':{'type':'fine'}} | 200672",
                "200 | {'card':{'type':'raw','data':'{}'}} | 200672",
                "200 | {'card':{'type':'raw','data':{'schema':'2.0','x':1}}} | 200673",
                "200 | {'card':{'type':'raw','data':{'elements':[]}}} | 200830"
            })
    void badAnswerShowsThePersonAnError(int status, String answer, int code) {
        feishu.sendCallbacksTo((headers, body) -> FeishuAnswer.of(status, json(answer)));

        assertThat(seen.click("ou_alice", "Allow").errorCode()).hasValue(code);
        assertThat(feishu.chat(CHAT).history()).hasSize(1);
    }

    @Test
    void clicksThatNoPersonCouldMakeFail() {
        assertThatThrownBy(() -> seen.click("ou_alice", "Allow")).hasMessageContaining("sendCallbacksTo");
        assertThatThrownBy(() -> seen.click("ou_alice", "Deny")).hasMessageContaining("[Allow, Send]");
        assertThatThrownBy(() -> seen.click("ou_alice", "Send")).hasMessageContaining("why is required");
        assertThatThrownBy(() -> seen.submit("ou_alice", "Send", Map.of("why", "0123456789")))
                .hasMessageContaining("at most 9");
        assertThatThrownBy(() -> seen.submit("ou_alice", "Allow", Map.of("why", "x")))
                .hasMessageContaining("no input named why");

        bot.send(card("{'tag':'button','value':{},'text':{'tag':'plain_text','content':'Old'}}"));
        assertThatThrownBy(() -> feishu.chat(CHAT).card().click("ou_alice", "Old"))
                .hasMessageContaining("is lost");
    }

    @Test
    void clickTravelsOverHttp() throws IOException {
        byte[] toast = json("{'toast':{'type':'info','content':'Hi','i18n':{'zh_cn':'你好'}}}")
                .getBytes(UTF_8);
        feishu.sendCallbacksTo(serve(exchange -> {
            exchange.sendResponseHeaders(200, toast.length);
            exchange.getResponseBody().write(toast);
            exchange.close();
        }));
        FeishuAnswer answer = seen.click("ou_alice", "Allow");
        assertThat(List.of(answer.toast("zh_cn"), answer.toast("en_us"))).containsExactly("你好", "Hi");

        feishu.sendCallbacksTo(serve(exchange -> exchange.close()));
        assertThat(seen.click("ou_alice", "Allow").errorCode()).hasValue(200342);
    }

    @Test
    void silentBotTimesOut() throws IOException {
        try (FakeFeishu hasty =
                FakeFeishu.builder().callbackTimeout(Duration.ofMillis(20)).start()) {
            hasty.sendCallbacksTo(serve(exchange -> {}));
            assertThat(hasty.verifyUrl("anyone").errorCode()).hasValue(200341);
        }
    }

    @Test
    void callbackAddressMustBeHttpOnLoopback() {
        for (String address : List.of("http://bot.invalid/feishu", "ftp://127.0.0.1/", "/feishu")) {
            assertThatThrownBy(() -> feishu.sendCallbacksTo(URI.create(address)))
                    .hasMessageContaining("must be http on 127.0.0.1");
        }
    }

    private URI serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        servers.add(server);
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }
}
