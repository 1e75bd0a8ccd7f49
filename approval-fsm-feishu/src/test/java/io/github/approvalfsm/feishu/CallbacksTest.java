package io.github.approvalfsm.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.testkit.FeishuAnswer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallbacksTest {
    final List<Click> clicks = new ArrayList<>();
    Supplier<ClickResult> engine = () -> ClickResult.accepted(ClickResult.Progress.DECIDED);

    final FeishuCallbacks.Builder builder = FeishuCallbacks.builder(click -> {
                clicks.add(click);
                return engine.get();
            })
            .verificationToken(Payloads.TOKEN);
    final FeishuCallbacks plain = builder.build();
    final FeishuCallbacks keyed = builder.encryptKey(Payloads.KEY).build();

    @ParameterizedTest
    @ValueSource(strings = {"1900000000", "2030-03-17 17:46:40.5 +0800 CST m=+1.25"})
    void aSignedClickReachesTheEngine(String timestamp) throws Exception {
        byte[] body = Payloads.encrypt(Payloads.allow());

        var response = keyed.handle(Payloads.sign("SHA-256", Payloads.KEY, timestamp, body), body);

        assertThat(response.status()).isEqualTo(200);
        assertThat(response.unhandled()).isEmpty();
        assertThat(clicks).singleElement().satisfies(click -> {
            assertThat(click.ticket()).contains("the-ticket");
            assertThat(click.cardId()).contains("om_card");
            assertThat(click.operator()).isEqualTo(Operator.of("ou_alice", "on_alice", "alice"));
            assertThat(click.action()).isEqualTo(Decision.ALLOW_ONCE);
        });
    }

    @Test
    void everyFailureOfProofLooksTheSame() throws Exception {
        byte[] good = Payloads.encrypt(Payloads.allow());
        byte[] clear = Payloads.allow().getBytes(UTF_8);
        byte[] wrongToken = Payloads.encrypt(Payloads.allow().replace(Payloads.TOKEN, "other"));

        assertThat(List.of(
                        keyed.handle(Map.of(), good),
                        keyed.handle(Payloads.sign(clear), good),
                        keyed.handle(Payloads.sign(clear), clear),
                        keyed.handle(Payloads.sign(wrongToken), wrongToken),
                        keyed.handle(Payloads.sign("SHA-1", Payloads.TOKEN, "1", good), good),
                        keyed.handle(Map.of(), "{\"encrypt\":\"AAAA\"}".getBytes(UTF_8)),
                        keyed.handle(Map.of(), ("{\"encrypt\":\"" + "A".repeat(64) + "\"}").getBytes(UTF_8)),
                        keyed.handle(Map.of(), Payloads.encrypt("not json")),
                        keyed.handle(Map.of(), Payloads.encrypt(challenge("other"))),
                        keyed.handle(Map.of(), challenge(Payloads.TOKEN).getBytes(UTF_8)),
                        plain.handle(Payloads.sign(good), good),
                        post(Payloads.allow().replace(Payloads.TOKEN, "")),
                        post(challenge("other"))))
                .containsOnly(new FeishuCallbacks.Response(401, "{}", Optional.empty()));
        assertThat(clicks).isEmpty();
    }

    @Test
    void urlVerificationIsAnsweredUnsigned() throws Exception {
        String answer = "{\"challenge\":\"a\\\"b\"}";

        assertThat(post(challenge(Payloads.TOKEN)).body()).isEqualTo(answer);
        assertThat(keyed.handle(Map.of(), Payloads.encrypt(challenge(Payloads.TOKEN)))
                        .body())
                .isEqualTo(answer);
    }

    @Test
    void urlVerificationCannotBeMadeToDecryptOtherBlocks() throws Exception {
        byte[] verification = cipherText("{\"challenge\":\"" + "c".repeat(36) + "\",\"token\":\"" + Payloads.TOKEN
                + "\",\"type\":\"url_verification\"}");
        for (int i = 0; i < 1000; i++) {
            byte[] other = cipherText("private words ".repeat(5) + i);
            // Two blocks of the other message go inside the challenge. The blocks at the joints turn to noise.
            ByteBuffer spliced = ByteBuffer.allocate(verification.length + 32)
                    .put(verification, 0, 32)
                    .put(other, 16, 32)
                    .put(verification, 32, verification.length - 32);
            String encrypted = Base64.getEncoder().encodeToString(spliced.array());

            assertThat(keyed.handle(
                            Map.of(),
                            Json.object().put("encrypt", encrypted).toString().getBytes(UTF_8)))
                    .isEqualTo(new FeishuCallbacks.Response(401, "{}", Optional.empty()));
        }
    }

    @Test
    void noCheckCanBeSwitchedOffByAnEmptySetting() {
        assertThatIllegalStateException().isThrownBy(FeishuCallbacks.builder(click -> null)::build);
        assertThatIllegalArgumentException().isThrownBy(() -> builder.verificationToken(" "));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.encryptKey(""));
    }

    @Test
    void theHostsOwnCallbacksComeBackDecrypted() throws Exception {
        for (String own : List.of(
                Payloads.allow().replace("card.action.trigger", "im.message.receive_v1"),
                Payloads.click("{\"value\":{\"decision\":\"approve\"}}"),
                Payloads.click("{\"value\":\"next page\"}"),
                Payloads.click("{}"),
                "{\"type\":\"event_callback\",\"token\":\"" + Payloads.TOKEN + "\"}")) {
            byte[] body = Payloads.encrypt(own);
            assertThat(keyed.handle(Payloads.sign(body), body))
                    .isEqualTo(new FeishuCallbacks.Response(200, "{}", Optional.of(own)));
            assertThat(keyed.handle(Map.of(), body).unhandled()).isEmpty();
        }
        assertThat(clicks).isEmpty();
    }

    @Test
    void aClickWithoutATicketIsOursOnlyIfTheEngineKnowsTheCard() {
        String action = "{\"value\":{\"request_id\":\"perm-1\",\"decision\":\"approve\"}}";
        assertThat(post(Payloads.click(action)).unhandled()).isEmpty();
        assertThat(clicks.get(0).requestId()).contains("perm-1");

        engine = () -> ClickResult.refused(ClickResult.Reason.UNKNOWN_RUN);
        assertThat(post(Payloads.click(action)).unhandled()).isPresent();
    }

    @ParameterizedTest
    @CsvSource({
        "approve, ALLOW_ONCE", "allow, ALLOW_ONCE", "allow_once, ALLOW_ONCE", "' ALLOW_ONCE ', ALLOW_ONCE",
        "approve_for_run, ALLOW_FOR_RUN", "allow_for_run, ALLOW_FOR_RUN", "reject, REJECT", "Deny, REJECT"
    })
    void aButtonWithoutATicketMayUseAnyWordForItsDecision(String word, Decision meant) {
        var response = post(Payloads.click("{\"value\":{\"request_id\":\"perm-1\",\"decision\":\"" + word + "\"}}"));

        assertThat(clicks).extracting(Click::action).containsExactly(meant);
        assertThat(response.body()).contains("toast");
    }

    @Test
    void aFormRejectsWithoutItsValueAndWithAnOverLongReason() {
        post(Payloads.click(
                "{\"name\":\"approval_reject_t1\",\"form_value\":{\"reason\":\"" + "😀".repeat(1000) + "\"}}"));

        assertThat(clicks.get(0).action()).isEqualTo(Decision.REJECT);
        assertThat(clicks.get(0).ticket()).contains("t1");
        assertThat(clicks.get(0).comment()).isEqualTo("😀".repeat(499) + "…");
    }

    @Test
    void aValueThatArrivesAsAStringIsRead() {
        post(Payloads.click("{\"value\":\"{\\\"approval_ticket\\\":\\\"t1\\\",\\\"decision\\\":\\\"reject\\\"}\"}"));

        assertThat(clicks.get(0).ticket()).contains("t1");
    }

    @Test
    void anUnknownDecisionDecidesNothing() {
        assertThat(post(Payloads.allow().replace("approve", "maybe")).body()).contains("not recognised");
        assertThat(clicks).isEmpty();
    }

    @Test
    void aLegacyDuplicateIsAcknowledgedAndDecidesNothing() throws Exception {
        byte[] body =
                "{\"open_id\":\"ou_alice\",\"token\":\"c-1\",\"action\":{\"value\":{\"approval_ticket\":\"t\",\"decision\":\"approve\"}}}"
                        .getBytes(UTF_8);
        Map<String, String> signed = Payloads.sign("SHA-1", Payloads.TOKEN, "Sunday, 17-Mar-30", body);

        for (FeishuCallbacks callbacks : List.of(plain, keyed)) {
            assertThat(callbacks.handle(signed, body))
                    .isEqualTo(new FeishuCallbacks.Response(200, "{}", Optional.empty()));
            assertThat(callbacks.handle(Map.of(), body).status()).isEqualTo(401);
        }
        assertThat(clicks).isEmpty();
    }

    @Test
    void aRefusedClickCannotBeReplayedIntoAnApproval() {
        String doubleTap = Payloads.allow();
        engine = () -> ClickResult.refused(ClickResult.Reason.TOO_SOON);
        post(doubleTap);
        engine = () -> ClickResult.accepted(ClickResult.Progress.DECIDED);

        assertThat(post(doubleTap).body()).contains("received before");
        assertThat(clicks).hasSize(1);
        assertThat(post(Payloads.allow()).body()).contains("Allowed.");
    }

    @Test
    void onlyADecidedRequestGetsASuccessToast() {
        List<ClickResult> results = new ArrayList<>();
        Arrays.stream(ClickResult.Progress.values()).map(ClickResult::accepted).forEach(results::add);
        for (ClickResult.Reason reason : ClickResult.Reason.values()) {
            results.add(
                    reason == ClickResult.Reason.OTHER_INSTANCE
                            ? ClickResult.otherInstance("b")
                            : ClickResult.refused(reason));
        }
        Set<String> texts = new HashSet<>();
        for (ClickResult result : results) {
            engine = () -> result;
            var response = post(Payloads.allow());
            FeishuAnswer answer = FeishuAnswer.of(response.status(), response.body());

            assertThat(answer.status()).isEqualTo(200);
            assertThat(answer.toastType().equals("success"))
                    .isEqualTo(result.progress().equals(Optional.of(ClickResult.Progress.DECIDED)));
            assertThat(answer.toast("en_us").matches("Ignored: .*|This click decided nothing.*"))
                    .isEqualTo(!result.isAccepted());
            texts.addAll(List.of(answer.toast("en_us"), answer.toast("zh_cn")));
        }
        assertThat(texts)
                .as("only the two ways in which a run has ended share a toast")
                .hasSize(2 * (results.size() - 1));
    }

    @Test
    void aFailingClickFunctionGivesAnHonestToast() {
        engine = () -> {
            throw new IllegalStateException("the-ticket of ou_alice");
        };
        String log = Views.logOf(() -> assertThat(post(Payloads.allow()).body()).contains("unknown whether"));
        assertThat(log).contains("IllegalStateException").doesNotContain("the-ticket", "ou_alice");

        for (Throwable thrown : Views.throwables("")) {
            engine = () -> {
                throw Views.undeclared(thrown);
            };
            assertThat(post(Payloads.allow()).body()).contains("unknown whether");
        }

        engine = () -> null;
        assertThat(post(Payloads.allow()))
                .satisfies(it -> assertThat(it.body()).contains("unknown whether"))
                .extracting(FeishuCallbacks.Response::status)
                .isEqualTo(200);
    }

    @Test
    void malformedBodiesGetA4xx() {
        assertThat(plain.handle(Map.of(), null).status()).isEqualTo(400);
        assertThat(plain.handle(Map.of(), new byte[FeishuCallbacks.MAX_BODY_BYTES + 1])
                        .status())
                .isEqualTo(413);
        assertThat(Stream.of(
                        "",
                        "null",
                        "[]",
                        "{",
                        "{}{}",
                        "{\"token\":1,\"token\":2}",
                        "{\"a\":".repeat(100_000),
                        Payloads.click("[".repeat(100) + "]".repeat(100)),
                        "{\"a\":" + "9".repeat(500_000) + "}"))
                .allSatisfy(body ->
                        assertThat(post(body)).isEqualTo(new FeishuCallbacks.Response(400, "{}", Optional.empty())));
    }

    @Test
    void noDamagedBodyThrowsLeaksOrPassesTheSignature() throws Exception {
        Random random = new Random(4);
        byte[] sealed = Payloads.encrypt(Payloads.allow());
        Map<String, String> signed = Payloads.sign(sealed);
        for (int i = 0; i < 2000; i++) {
            var response = keyed.handle(random.nextBoolean() ? signed : Map.of(), damage(sealed, random));
            assertThat(response.status()).isIn(400, 401);
            assertThat(response.body()).isEqualTo("{}");
        }
        assertThat(clicks).isEmpty();

        for (int i = 0; i < 2000; i++) {
            byte[] body = damage(Payloads.allow().getBytes(UTF_8), random);
            var response = plain.handle(Map.of(), body);
            assertThat(response.status())
                    .isIn(
                            new String(body, UTF_8).contains(Payloads.TOKEN)
                                    ? List.of(200, 400, 401)
                                    : List.of(400, 401));
            assertThat(response.body()).doesNotContain("alice", "the-ticket", Payloads.TOKEN, "Exception");
        }
    }

    private static byte[] cipherText(String plain) throws Exception {
        return Base64.getDecoder().decode(Json.text(Json.read(new String(Payloads.encrypt(plain), UTF_8)), "/encrypt"));
    }

    private static byte[] damage(byte[] body, Random random) {
        if (random.nextInt(8) == 0) {
            return Arrays.copyOf(body, random.nextInt(body.length));
        }
        byte[] copy = body.clone();
        copy[random.nextInt(copy.length)] ^= (byte) (1 + random.nextInt(255));
        return copy;
    }

    private static String challenge(String token) {
        return "{\"type\":\"url_verification\",\"challenge\":\"a\\\"b\",\"token\":\"" + token + "\"}";
    }

    private FeishuCallbacks.Response post(String body) {
        return plain.handle(Map.of(), body.getBytes(UTF_8));
    }
}
