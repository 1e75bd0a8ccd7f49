package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.ClickHandler;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.binding.Digests;
import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.feishu.callback.CardActions;
import io.github.approvalfsm.feishu.callback.Proof;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The bot's callback address, for any web framework. It answers URL verification, proves that a request is Feishu's,
 * passes clicks on approval cards to the engine, and hands everything else back. Thread-safe.
 */
public final class FeishuCallbacks {
    /** The largest body that {@link #handle} takes, 1 MB. A web handler need read only one byte more. */
    public static final int MAX_BODY_BYTES = 1 << 20;

    private static final String NOTHING = "{}";
    private static final Pattern PRINTABLE = Pattern.compile("[ -~\\s]*+");

    private final ThrottledLog refusals = new ThrottledLog(FeishuCallbacks.class);
    private final ThrottledLog legacyClicks = new ThrottledLog(FeishuCallbacks.class);
    private final ClickHandler clicks;
    private final String verificationToken;
    private final @Nullable String encryptKey;

    private FeishuCallbacks(Builder builder, String verificationToken) {
        this.verificationToken = verificationToken;
        encryptKey = builder.encryptKey;
        clicks = new ClickHandler(builder.clicks, builder.wording, FeishuCallbacks.class);
    }

    /**
     * Starts a handler that gives each click to {@code clicks}, most often {@code approvals::click}. That runs on the
     * thread that calls {@link #handle}, and must return well within Feishu's 3 s. If it throws or returns null, the
     * person is told that it is unknown whether the click counted.
     */
    public static Builder builder(Function<Click, @Nullable ClickResult> clicks) {
        return new Builder(clicks);
    }

    /**
     * Answers one request. It does no I/O of its own, and no request makes it throw.
     *
     * @param headers the request's headers, with names in any letter case
     * @param body the bytes as they arrived, since the signature covers them; null counts as empty
     */
    public Response handle(Map<String, String> headers, byte @Nullable [] body) {
        Objects.requireNonNull(headers, "headers is null");
        byte[] bytes = body == null ? new byte[0] : body;
        if (bytes.length > MAX_BODY_BYTES) {
            return refuse(413, "its body is over 1 MB");
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        JsonNode json = Json.read(text);
        if (!json.isObject()) {
            return refuse(400, "its body is not a JSON object, or is nested too deeply");
        }
        if (json.has("action") && Proof.isSigned(headers, bytes, "SHA-1", verificationToken)) {
            return legacy(json, text);
        }
        if (encryptKey == null) {
            return json.has("encrypt")
                    ? refuse(401, "it is encrypted; give the builder the console's Encrypt Key")
                    : route(json, text, true);
        }
        if (!json.has("encrypt")) {
            return refuse(401, "it is not encrypted, though an Encrypt Key is set");
        }
        boolean isSigned = Proof.hasSignature(headers);
        if (isSigned && !Proof.isSigned(headers, bytes, "SHA-256", encryptKey)) {
            return refuse(401, "its signature is wrong; check the Encrypt Key, and pass the body's bytes unchanged");
        }
        String plain = Proof.decrypt(Json.text(json, "/encrypt"), encryptKey);
        // CBC lets a sender splice blocks of other messages into a URL verification, whose response would then give
        // them away. A splice always leaves a block of noise, which is not printable.
        String intact = isSigned || PRINTABLE.matcher(plain).matches() ? plain : "";
        return route(Json.read(intact), intact, isSigned);
    }

    /** With an Encrypt Key, URL verification is the one request that comes unsigned. */
    private Response route(JsonNode payload, String text, boolean mayAct) {
        String token = Json.text(payload, payload.has("header") ? "/header/token" : "/token");
        if (!Digests.same(token, verificationToken)) {
            return refuse(401, "it does not hold the Verification Token; check that, and any Encrypt Key");
        }
        if (Json.text(payload, "/type").equals("url_verification")) {
            String challenge = Json.text(payload, "/challenge");
            return new Response(200, Json.object().put("challenge", challenge).toString(), Optional.empty());
        }
        if (!mayAct) {
            return refuse(401, "it has no signature; pass the X-Lark-* headers to handle");
        }
        if (!Json.text(payload, "/header/event_type").equals("card.action.trigger")) {
            return new Response(200, NOTHING, Optional.of(text));
        }
        // A click that is not certainly ours goes back to the host, and the toast serves if the host has no response.
        return CardActions.handle(payload, clicks)
                .map(result -> new Response(
                        200,
                        CardActions.responseWith(result.feedback()).toString(),
                        result.isOurs() ? Optional.empty() : Optional.of(text)))
                .orElseGet(() -> new Response(200, NOTHING, Optional.of(text)));
    }

    /**
     * An app that subscribes to both versions gets each click twice. The old one is never encrypted, so it decides
     * nothing; but an error in response might reach the person.
     */
    private Response legacy(JsonNode payload, String text) {
        boolean isOurs = CardActions.hasTicket(payload.path("action"));
        if (isOurs) {
            legacyClicks.warn("Ignored a legacy card.action.trigger_v1 callback; only card.action.trigger decides");
        }
        return new Response(200, NOTHING, isOurs || encryptKey != null ? Optional.empty() : Optional.of(text));
    }

    /** The cause goes to the log alone: the sender learns nothing but the status. */
    private Response refuse(int status, String because) {
        refusals.warn("Refused a Feishu callback: " + because);
        return new Response(status, NOTHING, Optional.empty());
    }

    /**
     * What to send back, as {@code application/json; charset=utf-8}.
     *
     * @param status 200, also for a refused click; 400 for a malformed body, 401 for one that is not proven to be
     *     Feishu's, 413 for one that is too large
     * @param body JSON
     * @param unhandled the verified, decrypted JSON of a callback that is the host's own, such as a message event or
     *     a click on another card. The host may then answer with its own body. It holds the Verification Token, so do
     *     not log it
     */
    public record Response(int status, String body, Optional<String> unhandled) {
        @Override
        public String toString() {
            return "Response[" + status + (unhandled.isPresent() ? ", unhandled]" : "]");
        }
    }

    /** Collects a handler's settings. Not thread-safe. Each method refuses a bad value at once, by name. */
    public static final class Builder {
        private final Function<Click, @Nullable ClickResult> clicks;
        private @Nullable String verificationToken;
        private @Nullable String encryptKey;
        private Wording wording = Wording.standard();

        private Builder(Function<Click, @Nullable ClickResult> clicks) {
            this.clicks = Objects.requireNonNull(clicks, "clicks is null");
        }

        /** Sets the console's Verification Token, which is required. */
        public Builder verificationToken(String verificationToken) {
            this.verificationToken = Inputs.setting(verificationToken, "verificationToken");
            return this;
        }

        /**
         * Sets the console's Encrypt Key; callbacks must then be signed and encrypted. Leave it out if the app has
         * none. A blank key is refused, so that an unset variable cannot switch the check off.
         */
        public Builder encryptKey(String encryptKey) {
            this.encryptKey = Inputs.setting(encryptKey, "encryptKey");
            return this;
        }

        /** Sets the toasts' words; {@link Wording#standard()} by default. */
        public Builder wording(Wording wording) {
            this.wording = Objects.requireNonNull(wording, "wording is null");
            return this;
        }

        /**
         * Returns the handler.
         *
         * @throws IllegalStateException without a Verification Token
         */
        public FeishuCallbacks build() {
            if (verificationToken == null) {
                throw new IllegalStateException("verificationToken is not set; without it anyone could send a click");
            }
            return new FeishuCallbacks(this, verificationToken);
        }
    }
}
