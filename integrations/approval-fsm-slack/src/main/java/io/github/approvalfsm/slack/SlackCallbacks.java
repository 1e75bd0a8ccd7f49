package io.github.approvalfsm.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.binding.Digests;
import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The bot's Request URL, for any web framework. One address serves both Interactivity and Event Subscriptions. It proves
 * that a request is Slack's, answers URL verification, passes clicks on approval cards to the engine, and hands
 * everything else back. Thread-safe.
 */
public final class SlackCallbacks {
    /** The largest body that {@link #handle} takes, 1 MB. A web handler need read only one byte more. */
    public static final int MAX_BODY_BYTES = 1 << 20;

    private static final Duration MOST_CLOCK_DIFFERENCE = Duration.ofMinutes(5);
    private static final Pattern SECONDS = Pattern.compile("\\d{1,12}");
    private static final String HMAC = "HmacSHA256";

    private final ThrottledLog refusals = new ThrottledLog(SlackCallbacks.class);
    private final SlackClicks clicks;
    private final SecretKeySpec signingSecret;
    private final Clock clock;

    private SlackCallbacks(SlackClicks clicks, String signingSecret, Clock clock) {
        this.clicks = clicks;
        this.signingSecret = new SecretKeySpec(signingSecret.getBytes(UTF_8), HMAC);
        this.clock = clock;
    }

    /** Starts a handler that gives each click to {@code clicks}, as {@link SlackClicks#of} describes. */
    public static Builder builder(SlackMessenger messenger, Function<Click, @Nullable ClickResult> clicks) {
        return new Builder(SlackClicks.of(messenger, clicks));
    }

    /**
     * Answers one request. No request makes it throw, and only a click may wait, as {@link SlackClicks#handle} describes.
     *
     * @param headers the request's headers, with names in any letter case
     * @param body the bytes as they arrived, since the signature covers them; null counts as empty. A servlet loses them
     *     once anything has read the request's parameters
     */
    public Response handle(Map<String, String> headers, byte @Nullable [] body) {
        String timestamp =
                Inputs.header(Objects.requireNonNull(headers, "headers is null"), "X-Slack-Request-Timestamp");
        byte[] bytes = body == null ? new byte[0] : body;
        if (bytes.length > MAX_BODY_BYTES) {
            return refuse(413, "its body is over 1 MB");
        }
        if (!SECONDS.matcher(timestamp).matches()) {
            return refuse(401, "it has no timestamp; pass the X-Slack-* headers to handle");
        }
        if (!Digests.same(Inputs.header(headers, "X-Slack-Signature"), signatureOf(timestamp, bytes))) {
            return refuse(401, "its signature is wrong; check the Signing Secret, and pass the body's bytes unchanged");
        }
        if (Math.abs(clock.instant().getEpochSecond() - Long.parseLong(timestamp))
                > MOST_CLOCK_DIFFERENCE.toSeconds()) {
            return refuse(401, "its timestamp is over 5 minutes from now; check this machine's clock");
        }
        String text = SlackClicks.jsonIn(new String(bytes, UTF_8));
        JsonNode payload = Json.read(text);
        if (Json.text(payload, "/type").equals("url_verification")) {
            String challenge = Json.text(payload, "/challenge");
            return new Response(200, Json.object().put("challenge", challenge).toString(), Optional.empty());
        }
        return new Response(200, "", clicks.handle(payload) ? Optional.empty() : Optional.of(text));
    }

    private String signatureOf(String timestamp, byte[] body) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(signingSecret);
            mac.update(("v0:" + timestamp + ":").getBytes(UTF_8));
            return "v0=" + HexFormat.of().formatHex(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has " + HMAC + ".", e);
        }
    }

    private Response refuse(int status, String because) {
        refusals.warn("Refused a Slack callback: " + because);
        return new Response(status, "", Optional.empty());
    }

    /**
     * What to send back, as {@code application/json; charset=utf-8}.
     *
     * @param status 200, also for a refused click; 401 for a request that is not proven to be Slack's, 413 for one that
     *     is too large
     * @param body JSON, or empty
     * @param unhandled a verified request that is the host's own: the JSON of an event or of a click on another message,
     *     or the form of a slash command. The host may then answer with its own body. It holds tokens, so do not log it
     */
    public record Response(int status, String body, Optional<String> unhandled) {
        @Override
        public String toString() {
            return "Response[" + status + (unhandled.isPresent() ? ", unhandled]" : "]");
        }
    }

    /** Collects a handler's settings. Not thread-safe. Each method refuses a bad value at once, by name. */
    public static final class Builder {
        private final SlackClicks clicks;
        private @Nullable String signingSecret;
        private Clock clock = Clock.systemUTC();

        private Builder(SlackClicks clicks) {
            this.clicks = clicks;
        }

        /** Sets the Signing Secret from the app's Basic Information, which is required. */
        public Builder signingSecret(String signingSecret) {
            this.signingSecret = Inputs.setting(signingSecret, "signingSecret");
            return this;
        }

        /** Sets the clock from which a request's timestamp may be 5 minutes either way; the system's by default. */
        public Builder clock(Clock clock) {
            this.clock = Objects.requireNonNull(clock, "clock is null");
            return this;
        }

        /**
         * Returns the handler.
         *
         * @throws IllegalStateException without a Signing Secret
         */
        public SlackCallbacks build() {
            if (signingSecret == null) {
                throw new IllegalStateException("signingSecret is not set; without it anyone could send a click");
            }
            return new SlackCallbacks(clicks, signingSecret, clock);
        }
    }
}
