package io.github.approvalfsm.testkit.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.BotAddress;
import io.github.approvalfsm.testkit.platform.BotResponse;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.net.URI;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Brings clicks and events to the bot: over a socket if one is open, and otherwise signed, over HTTP. */
public final class Deliveries {
    static final BotResponse NO_RESPONSE = new BotResponse(0, "");

    private static final String JSON = "application/json";
    private static final String RETRY_REASON = "http_timeout";

    private final WorkspaceSettings settings;
    private final Sockets sockets;
    private final Executor workers;
    private volatile @Nullable BiFunction<Map<String, String>, byte[], BotResponse> endpoint;

    public Deliveries(WorkspaceSettings settings, Sockets sockets, Executor workers) {
        this.settings = settings;
        this.sockets = sockets;
        this.workers = workers;
    }

    public void sendTo(BiFunction<Map<String, String>, byte[], BotResponse> handler) {
        endpoint = handler;
    }

    public void sendTo(URI address) {
        BotAddress bot = new BotAddress(address, workers, settings.callbackTimeout());
        endpoint = (headers, body) -> {
            try {
                return bot.post(headers, body);
            } catch (TimeoutException | ExecutionException lateOrUnreachable) {
                return NO_RESPONSE;
            }
        };
    }

    public BotResponse verifyUrl(String challenge) {
        return post(
                JSON,
                Map.of(),
                PlatformJson.object()
                        .put("type", "url_verification")
                        .put("challenge", challenge)
                        .toString());
    }

    public BotResponse click(JsonNode payload) {
        return sockets.deliver(PlatformJson.object().put("type", "interactive").set("payload", payload))
                .orElseGet(() -> post(
                        "application/x-www-form-urlencoded",
                        Map.of(),
                        "payload=" + URLEncoder.encode(payload.toString(), UTF_8)));
    }

    /** {@code retry} is 0 for the first delivery. */
    public BotResponse event(JsonNode payload, int retry) {
        ObjectNode envelope = PlatformJson.object()
                .put("type", "events_api")
                .put("retry_attempt", retry)
                .put("retry_reason", retry == 0 ? "" : "timeout")
                .set("payload", payload);
        Map<String, String> headers = retry == 0
                ? Map.of()
                : Map.of("X-Slack-Retry-Num", Integer.toString(retry), "X-Slack-Retry-Reason", RETRY_REASON);
        return sockets.deliver(envelope).orElseGet(() -> post(JSON, headers, payload.toString()));
    }

    private BotResponse post(String contentType, Map<String, String> moreHeaders, String body) {
        BiFunction<Map<String, String>, byte[], BotResponse> target = endpoint;
        if (target == null) {
            throw new IllegalStateException("Call FakeSlack.sendCallbacksTo first, or awaitSocket in Socket Mode");
        }
        String timestamp = Long.toString(settings.clock().instant().getEpochSecond());
        Map<String, String> headers = new HashMap<>(moreHeaders);
        headers.put("Content-Type", contentType);
        headers.put("X-Slack-Request-Timestamp", timestamp);
        headers.put("X-Slack-Signature", "v0=" + sign("v0:" + timestamp + ":" + body));
        return target.apply(Map.copyOf(headers), body.getBytes(UTF_8));
    }

    private String sign(String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(settings.signingSecret().getBytes(UTF_8), "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM lacks HMAC-SHA256", e);
        }
    }
}
