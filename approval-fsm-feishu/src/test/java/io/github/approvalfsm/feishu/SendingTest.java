package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.failure;
import static io.github.approvalfsm.feishu.Views.pending;
import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuFault;
import io.github.approvalfsm.testkit.Hold;
import java.net.Authenticator;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SendingTest {
    @AutoClose
    final FakeFeishu feishu = FakeFeishu.start();

    final FeishuMessenger messenger = Views.messengerOf(feishu).build();

    @Test
    void buildingMakesNoCallAndOneTokenServesEveryThread() throws Exception {
        assertThat(feishu.calls(FeishuCall.TOKEN)).isZero();
        List<CompletionStage<String>> sends;
        try (Hold token = feishu.holdNext(FeishuCall.TOKEN)) {
            sends = IntStream.range(0, 16)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> messenger.send("oc_a", "k" + i, pending("ls"))))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
            token.awaitEntered();
        }
        assertThat(sends.stream().map(Views::reply)).doesNotHaveDuplicates();
        assertThat(feishu.calls(FeishuCall.TOKEN)).isEqualTo(1);
    }

    @Test
    void eachKindOfIdReachesItsAudience() {
        String topic = feishu.chat("oc_topics").addTopic();
        List<String> chats = List.of(" oc_team\n", "ou_alice", "on_bob", topic);
        chats.forEach(chat -> reply(messenger.send(chat, "k" + chats.indexOf(chat), pending("ls"))));

        assertThat(Stream.of("oc_team", "ou_alice", "ou_bob", "oc_topics"))
                .allSatisfy(chat -> assertThat(feishu.chat(chat).cards()).hasSize(1));
        assertThat(feishu.chat("oc_topics").card().parentId()).contains(topic);
        assertThat(feishu.chat("oc_topics").card().threadId()).isPresent();
    }

    @Test
    void aGroupOrADepartmentIsNoApprover() {
        for (String id : List.of("oc_team", "od-4e6ac4d1")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> messenger.checkApprover(id))
                    .withMessageContaining("Team");
        }
        List.of("ou_alice", "on_alice", "4d7a3c6g").forEach(messenger::checkApprover);
    }

    @Test
    void otherIdsAreRefusedBeforeAnyCall() {
        for (String chat : List.of("", "team", "omt_1", "alice@example.com", "oc_", "om_1/../x", "oc_1?x=y")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> messenger.checkChat(chat))
                    .withMessageContaining("oc_...");
            assertThat(failure(messenger.send(chat, "k", pending("ls"))).kind()).isEqualTo(Kind.PERMANENT);
            assertThat(failure(messenger.update(chat, pending("ls"))).kind()).isEqualTo(Kind.CARD_GONE);
        }
        assertThat(feishu.calls(FeishuCall.TOKEN)).isZero();
    }

    @Test
    void aDeadTokenIsReplacedOnce() {
        String card = reply(messenger.send("oc_a", "k", pending("ls")));
        feishu.revokeTokens();
        reply(messenger.update(card, pending("pwd")));
        assertThat(feishu.calls(FeishuCall.TOKEN)).isEqualTo(2);

        for (int code : List.of(99991663, 99991661, 99991665, 99991671)) {
            int before = feishu.calls(FeishuCall.PATCH);
            feishu.failNext(FeishuCall.PATCH, FeishuFault.error(401, code, "bad token"));
            feishu.failNext(FeishuCall.PATCH, FeishuFault.error(code, "bad token"));
            assertThat(failure(messenger.update(card, pending("ls"))).kind()).isEqualTo(Kind.TRANSIENT);
            assertThat(feishu.calls(FeishuCall.PATCH)).isEqualTo(before + 2);
        }
    }

    @Test
    void aWrongSecretIsPermanentAndNeverRepeated() {
        feishu.failNext(FeishuCall.TOKEN, FeishuFault.error(200, 10015, "wrong secret " + feishu.appSecret()));

        MessengerException failure = failure(messenger.send("oc_a", "k", pending("ls")));

        assertThat(failure.kind()).isEqualTo(Kind.PERMANENT);
        assertThat(failure).hasMessageContaining("app id or secret").hasMessageNotContaining(feishu.appSecret());
        assertThat(reply(messenger.send("oc_a", "k", pending("ls")))).startsWith("om_");
    }

    @ParameterizedTest
    @CsvSource({
        "TRANSIENT, TRANSIENT, 99991400 230020 11232 11233 230049 232096 1500 2200 5000 55001 99991644 424242",
        "CONTENT_REFUSED, CONTENT_REFUSED, 230025 230028 230022 230099",
        "PERMANENT, CARD_GONE, 230011 230110 230031 232009",
        "PERMANENT, PERMANENT, 230002 230013 230029 230034 230018 230035 230053 230038 230054 230075",
        "PERMANENT, PERMANENT, 10003 10005 10014 10015 20002 11207 11248 99992361",
        "PERMANENT, PERMANENT, 230019 230050 230071 230072 230111",
        "PERMANENT, PERMANENT, 230001 230006 230027 99991672 99991401 99991403 230999 99992999"
    })
    void everyErrorCodeHasItsKind(Kind onSend, Kind onUpdate, String codes) {
        String parent = feishu.chat("oc_a").addMessage();
        String card = reply(messenger.send("oc_b", "k", pending("ls")));
        for (String code : codes.split(" ", -1)) {
            FeishuFault fault = FeishuFault.error(Integer.parseInt(code), "the words");
            feishu.failNext(FeishuCall.REPLY, fault);
            feishu.failNext(FeishuCall.PATCH, fault);

            assertThat(failure(messenger.send(parent, "k2", pending("ls"))).kind())
                    .as(code)
                    .isEqualTo(onSend);
            MessengerException failure = failure(messenger.update(card, pending("ls")));
            assertThat(failure.kind()).as(code).isEqualTo(onUpdate);
            assertThat(failure.getMessage()).contains("code " + code, "log id ", "the words");
        }
        assertThat(feishu.chat("oc_a").cards())
                .as("only the engine turns to the chat")
                .isEmpty();
    }

    @Test
    void callsNeverWaitForOneAnother() {
        int moreThanTheBudgetAllowsInFlight = 101;
        List<Hold> holds = Stream.generate(() -> feishu.holdNext(FeishuCall.SEND))
                .limit(moreThanTheBudgetAllowsInFlight)
                .toList();
        List<CompletionStage<String>> sends = IntStream.range(0, holds.size())
                .mapToObj(i -> messenger.send("oc_" + i, "k" + i, pending("ls")))
                .toList();

        holds.forEach(Hold::awaitEntered);
        holds.forEach(Hold::close);

        assertThat(sends.stream().map(Views::reply)).doesNotHaveDuplicates();
    }

    @Test
    void theAdviceFor230027NamesBothOfItsCauses() {
        assertThat(sendFailsWith(FeishuFault.error(230027, "")))
                .hasMessageContainingAll("im:message:send_as_bot", "external group");
    }

    @Test
    void theTwoMeaningsOf230099AreToldApart() {
        assertThat(sendFailsWith(FeishuFault.error(230099, "ext=ErrCode: 11310; ErrMsg: card action is lock;"))
                        .kind())
                .isEqualTo(Kind.TRANSIENT);
        assertThat(sendFailsWith(FeishuFault.error(230099, "ext=ErrCode: 11310; ErrMsg: element exceeds the limit;"))
                        .kind())
                .isEqualTo(Kind.CONTENT_REFUSED);
    }

    @Test
    void bothRateLimitsNameAWait() {
        FeishuFault gateway = FeishuFault.error(429, 99991400, "");
        assertThat(sendFailsWith(gateway.withHeader("x-ogw-ratelimit-reset", "7"))
                        .retryAfter())
                .contains(Duration.ofSeconds(7));
        assertThat(sendFailsWith(gateway.withHeader("x-ogw-ratelimit-reset", "-1"))
                        .retryAfter())
                .contains(Duration.ofSeconds(1));
        assertThat(sendFailsWith(FeishuFault.error(230020, "")).retryAfter()).contains(Duration.ofSeconds(1));
        assertThat(sendFailsWith(FeishuFault.error(429, 99991403, "quota")).kind())
                .isEqualTo(Kind.PERMANENT);
    }

    @Test
    void onlyA2xxWithCodeZeroSucceeds() {
        String data = "\"data\":{\"message_id\":\"om_1\"}";
        assertThat(Stream.of(
                        FeishuFault.raw(500, "{\"code\":0," + data + "}"),
                        FeishuFault.raw(302, "{\"code\":0," + data + "}")
                                .withHeader("Location", feishu.baseUrl() + "/"),
                        FeishuFault.raw(200, "{" + data + "}"),
                        FeishuFault.raw(200, "{\"code\":\"0\"," + data + "}"),
                        FeishuFault.raw(200, "{\"code\":0}"),
                        FeishuFault.raw(200, "{\"code\":0," + data + "}" + " ".repeat(2 << 20)),
                        FeishuFault.raw(200, ""),
                        FeishuFault.raw(403, "<html>"),
                        FeishuFault.error(503, 230002, ""),
                        FeishuFault.lostReply()))
                .allSatisfy(fault -> assertThat(sendFailsWith(fault).kind()).isEqualTo(Kind.TRANSIENT));
    }

    @Test
    void aStalledBodyTimesOut() {
        FeishuMessenger hasty =
                Views.messengerOf(feishu).timeout(Duration.ofMillis(300)).build();
        feishu.failNext(FeishuCall.SEND, FeishuFault.stalledBody());

        assertThat(failure(hasty.send("oc_a", "k", pending("ls")))).hasMessageContaining("within 300 ms");
    }

    @Test
    void theLogNamesTheCodeButNoTextOrId() {
        String log = Views.logOf(() -> sendFailsWith(FeishuFault.error(230002, "oc_a has no bot for rm -rf")));

        assertThat(log).contains("230002", "add it", "log id").doesNotContain("oc_a", "rm -rf", feishu.appSecret());
    }

    @Test
    void theLockOfAClickIsNoWarningAndHidesNone() {
        String log = Views.logOf(() -> {
            sendFailsWith(FeishuFault.error(230099, "ErrCode: 11310; ErrMsg: card action is lock;"));
            sendFailsWith(FeishuFault.error(2200, ""));
        });

        assertThat(log).contains("code 2200").doesNotContain("230099");
    }

    @Test
    void aFaultInsideTheFakeIsNamedAndNotBlamedOnTheNetwork() {
        InstantSource broken = () -> {
            throw new NoSuchMethodError("instant");
        };
        try (FakeFeishu faulty = FakeFeishu.builder().clock(broken).start()) {
            Throwable failure = failure(Views.messengerOf(faulty).build().send("oc_a", "k", pending("ls")));

            assertThat(failure).hasMessageContaining("code 2200").hasMessageNotContaining("network");
            assertThat(faulty.refusals().toString())
                    .contains("FakeFeishu itself failed with java.lang.NoSuchMethodError");
        }
    }

    @Test
    void aClientWithAnAuthenticatorIsRefusedWhereItWouldLoseTheToken() {
        HttpClient client =
                HttpClient.newBuilder().authenticator(new Authenticator() {}).build();
        FeishuMessenger.Builder builder = Views.messengerOf(feishu);

        if (Runtime.version().feature() < 24) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> builder.httpClient(client))
                    .withMessageContainingAll("httpClient", "Authenticator", "JDK 24");
        } else {
            assertThat(reply(builder.httpClient(client).build().send("oc_a", "k", pending("ls"))))
                    .startsWith("om_");
        }
    }

    @Test
    void theAdviceNamesAWrongSecretAndAnotherAppsOpenId() {
        FeishuMessenger mistyped = FeishuMessenger.builder(feishu.appId(), "mistyped")
                .baseUrl(feishu.baseUrl())
                .build();

        assertThat(failure(mistyped.send("oc_a", "k", pending("ls"))))
                .hasMessageContainingAll("secret is wrong", "code 10014");
        assertThat(sendFailsWith(FeishuFault.error(99992361, ""))).hasMessageContaining("belongs to another app");
    }

    @Test
    void theEngineIsToldThatACardLastsFourteenDays() {
        assertThat(messenger.cardLifetime()).contains(Duration.ofDays(14));
    }

    @Test
    void theSecretOnlyTravelsOverTlsOrLoopback() {
        FeishuMessenger.Builder builder = FeishuMessenger.builder(feishu.appId(), feishu.appSecret() + "\n");
        for (String url : List.of(
                "http://example.invalid", "http://127.0.0.1.invalid", "feishu", "https://a:b@example.invalid")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> builder.baseUrl(URI.create(url)))
                    .withMessageContaining("baseUrl");
        }
        builder.baseUrl(FeishuMessenger.LARK).baseUrl(URI.create(feishu.baseUrl() + "/open-apis/"));

        assertThat(reply(builder.build().send("oc_a", "k", pending("ls")))).startsWith("om_");
    }

    private MessengerException sendFailsWith(FeishuFault fault) {
        feishu.failNext(FeishuCall.SEND, fault);
        return failure(messenger.send("oc_a", "k", pending("ls")));
    }
}
