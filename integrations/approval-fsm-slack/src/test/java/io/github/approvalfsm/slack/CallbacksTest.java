package io.github.approvalfsm.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.slack.api.app_backend.SlackSignature;
import com.slack.api.app_backend.interactive_components.payload.BlockActionPayload;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.testkit.FakeSlack;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that the official SDK has signed. */
class CallbacksTest {
    static final String SECRET = "a made-up secret";
    static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    static final String CLICK = """
            {"type": "block_actions", "team": {"id": "TOURS"}, "user": {"id": "UALICE", "team_id": "TOURS"},
             "container": {"type": "message", "channel_id": "CTEAM", "message_ts": "1893456000.000100"},
             "state": {"values": {"approval_form": {"words": {"type": "plain_text_input", "value": "不行 + 100% & more"}}}},
             "actions": [{"type": "button", "block_id": "b", "action_id": "approval_submit", "value": "approval:ticket:reject"}]}
            """;

    @AutoClose
    final FakeSlack slack = FakeSlack.start();

    final List<Click> clicks = new ArrayList<>();
    final SlackMessenger messenger = Support.messengerOf(slack).build();
    final SlackCallbacks.Builder builder = SlackCallbacks.builder(messenger, click -> {
                clicks.add(click);
                return ClickResult.accepted(ClickResult.Progress.VOTE_COUNTED);
            })
            .clock(Clock.fixed(NOW, ZoneOffset.UTC));

    SlackCallbacks callbacks;

    static String form(String json) {
        return "payload=" + URLEncoder.encode(json, UTF_8);
    }

    static Map<String, String> signed(String secret, Instant at, String body) {
        String seconds = String.valueOf(at.getEpochSecond());
        return Map.of(
                "x-slack-request-timestamp",
                seconds,
                "X-SLACK-SIGNATURE",
                new SlackSignature.Generator(secret).generate(seconds, body));
    }

    private SlackCallbacks.Response handle(Map<String, String> headers, String body) {
        callbacks = callbacks != null
                ? callbacks
                : builder.signingSecret(SECRET + "\n").build();
        return callbacks.handle(headers, body.getBytes(UTF_8));
    }

    private SlackCallbacks.Response handle(String body) {
        return handle(signed(SECRET, NOW, body), body);
    }

    @Test
    void aClickAsTheSdkWritesItReachesTheEngine() {
        Support.resultOf(messenger.people().standingOf("UALICE"));
        String json = Support.STRICT.toJson(Support.STRICT.fromJson(CLICK, BlockActionPayload.class));

        assertThat(handle(form(json))).isEqualTo(new SlackCallbacks.Response(200, "", Optional.empty()));

        assertThat(clicks)
                .containsExactly(Click.of("ticket", "CTEAM:1893456000.000100", Operator.of("UALICE"), Decision.REJECT)
                        .withComment("不行 + 100% & more"));
        assertThat(clicks.get(0).operator().isOutsider()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"-300, 200", "300, 200", "-301, 401", "301, 401", "86400, 401"})
    void theTimestampMayBeFiveMinutesOffEitherWay(long seconds, int status) {
        assertThat(handle(signed(SECRET, NOW.plusSeconds(seconds), form(CLICK)), form(CLICK))
                        .status())
                .isEqualTo(status);
        assertThat(clicks).hasSize(status == 200 ? 1 : 0);
    }

    @Test
    void whatIsNotProvenGoesNowhere() {
        String body = form(CLICK);
        Map<String, String> newTimestamp = new HashMap<>(signed(SECRET, NOW.minusSeconds(900), body));
        newTimestamp.put("x-slack-request-timestamp", String.valueOf(NOW.getEpochSecond()));

        assertThat(List.of(
                        handle(Map.of(), body),
                        handle(signed("another secret", NOW, body), body),
                        handle(signed(SECRET, NOW, body), body.replace("UALICE", "UBOB")),
                        handle(newTimestamp, body),
                        handle(Map.of("X-Slack-Request-Timestamp", "9".repeat(30)), body),
                        handle(Map.of(), "{\"type\":\"url_verification\",\"challenge\":\"c\"}")))
                .containsOnly(new SlackCallbacks.Response(401, "", Optional.empty()));
        assertThat(handle("x".repeat(SlackCallbacks.MAX_BODY_BYTES + 1)).status())
                .isEqualTo(413);
        assertThat(clicks).isEmpty();
    }

    @Test
    void aClickThatIsDeliveredAgainDoesNotCountAgain() {
        handle(form(CLICK));
        handle(form(CLICK));

        assertThat(clicks).hasSize(1);
    }

    @Test
    void urlVerificationIsAnswered() {
        assertThat(handle("{\"type\":\"url_verification\",\"challenge\":\"a\\\"b\"}")
                        .body())
                .isEqualTo("{\"challenge\":\"a\\\"b\"}");
    }

    @Test
    void theHostsOwnRequestsComeBack() {
        String ownClick = CLICK.replace("approval:ticket:reject", "snooze");
        String command = "command=%2Fdeploy&text=payload%3D1";

        assertThat(handle(form(ownClick)).unhandled()).contains(ownClick);
        assertThat(handle(command).unhandled()).contains(command);
        assertThat(clicks).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "payload=%zz", "payload=", "[]", "null", "{\"type\":\"block_actions\",\"actions\":7}"})
    void aMalformedRequestDecidesNothing(String body) {
        assertThat(handle(body).status()).isEqualTo(200);
        assertThat(clicks).isEmpty();
    }

    @Test
    void aTickIsOnlyAcknowledged() {
        String tick =
                "{\"type\":\"block_actions\",\"actions\":[{\"type\":\"checkboxes\",\"block_id\":\"approval_form_choices\"}]}";

        assertThat(handle(form(tick)).unhandled()).isEmpty();
        assertThat(clicks).isEmpty();
    }

    @Test
    void aSigningSecretIsRequired() {
        assertThatThrownBy(builder::build).hasMessageContaining("signingSecret is not set");
        assertThatThrownBy(() -> builder.signingSecret(" ")).hasMessageContaining("signingSecret is blank");
    }
}
