package io.github.approvalfsm.feishu.api;

import static io.github.approvalfsm.spi.MessengerException.Kind.CARD_GONE;
import static io.github.approvalfsm.spi.MessengerException.Kind.CONTENT_REFUSED;
import static io.github.approvalfsm.spi.MessengerException.Kind.PERMANENT;
import static io.github.approvalfsm.spi.MessengerException.Kind.TRANSIENT;

import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** A reply that is no success, with what it means for the engine. Its own message is safe to log. */
final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_QUOTE = 300;
    private static final Set<Integer> APP_LIMITS = Set.of(99991400, 11232);

    /** These count the sends to one chat, or the updates of one card. */
    private static final Set<Integer> LOCAL_LIMITS = Set.of(230020, 11233);

    private static final Set<Integer> NO_SCOPE = Set.of(230027, 99991672);

    /** The per-chat limits are counted by the second, and may come without a header. */
    private static final Duration USUAL_RESET = Duration.ofSeconds(1);

    private final MessengerException forEngine;
    private final boolean isRoutine;

    enum Call {
        TOKEN("token request"),
        BOT_INFO("look-up of the bot"),
        UPLOAD("upload"),
        SEND("send"),
        /** A reminder or a reply. The message that it goes under may be a card of ours that is gone. */
        REPLY("reply"),
        UPDATE("update");

        private final String noun;

        Call(String noun) {
            this.noun = noun;
        }
    }

    private ApiError(String loggable, MessengerException forEngine, boolean isRoutine) {
        super(loggable, null, false, false);
        this.forEngine = forEngine;
        this.isRoutine = isRoutine;
    }

    static ApiError of(Call call, ApiReply reply) {
        Meaning meaning = call == Call.UPLOAD && NO_SCOPE.contains(reply.code().orElse(0))
                ? new Meaning(
                        PERMANENT,
                        "a request that is too large for a card goes as a file; add the scope im:resource and publish a version")
                : meaning(reply);
        String loggable = "Feishu " + call.noun + " failed: " + meaning.advice() + " (HTTP " + reply.status()
                + (reply.code().isPresent() ? ", code " + reply.code().getAsInt() : "")
                + reply.innerCode().map(inner -> "/" + inner).orElse("")
                + reply.logId().map(id -> ", log id " + id).orElse("") + ")";
        // An answer about credentials might repeat them.
        String message = call == Call.TOKEN || reply.hasDeadToken() ? loggable : loggable + quote(reply.message());
        Kind kind =
                meaning.kind() == CARD_GONE && call != Call.UPDATE && call != Call.REPLY ? PERMANENT : meaning.kind();
        return new ApiError(loggable, failure(call, reply, kind, message), reply.isLockedByClick());
    }

    static Kind kindOf(ApiReply reply) {
        return meaning(reply).kind();
    }

    private static MessengerException failure(Call call, ApiReply reply, Kind kind, String message) {
        if (isRateLimit(reply)) {
            Duration wait = reply.rateLimitReset().orElse(USUAL_RESET);
            return scopeOfLimit(call, reply)
                    .map(scope -> MessengerException.rateLimited(message, wait, scope))
                    .orElseGet(() -> MessengerException.rateLimited(message, wait));
        }
        if (kind != TRANSIENT) {
            return reply.isTooLarge() ? MessengerException.tooLarge(message) : new MessengerException(kind, message);
        }
        if (call == Call.TOKEN || reply.hasDeadToken()) {
            return MessengerException.tryLater(message, LimitScope.APP);
        }
        if (reply.isLockedByClick()) {
            return MessengerException.tryLater(message, LimitScope.CARD);
        }
        // An upload shows nothing in the chat, whether it landed or not.
        return call == Call.UPLOAD ? MessengerException.tryLater(message) : new MessengerException(kind, message);
    }

    private static Optional<LimitScope> scopeOfLimit(Call call, ApiReply reply) {
        int code = reply.code().orElse(0);
        if (LOCAL_LIMITS.contains(code)) {
            return Optional.of(call == Call.UPDATE ? LimitScope.CARD : LimitScope.CHAT);
        }
        return APP_LIMITS.contains(code) || call == Call.TOKEN ? Optional.of(LimitScope.APP) : Optional.empty();
    }

    MessengerException forEngine() {
        return forEngine;
    }

    /** A repaint after a click often meets the click's lock, and nobody need act on that. */
    boolean isRoutine() {
        return isRoutine;
    }

    private static boolean isRateLimit(ApiReply reply) {
        int code = reply.code().orElse(0);
        return APP_LIMITS.contains(code)
                || LOCAL_LIMITS.contains(code)
                || (reply.status() == 429 && known(code).isEmpty());
    }

    private static Meaning meaning(ApiReply reply) {
        if (isRateLimit(reply)) {
            return new Meaning(TRANSIENT, "a rate limit was reached; the write will be retried");
        }
        if (reply.status() >= 500) {
            return new Meaning(TRANSIENT, "the platform has a fault; the write will be retried");
        }
        if (reply.code().orElse(0) == 0) {
            return new Meaning(TRANSIENT, "the answer is not one that Feishu gives; check baseUrl and any proxy");
        }
        if (reply.isLockedByClick()) {
            return new Meaning(TRANSIENT, "a click on the card is in progress; the write will be retried");
        }
        if (reply.hasDeadToken()) {
            return new Meaning(TRANSIENT, "a new token was refused too; if this lasts, check the app's status");
        }
        return known(reply.code().getAsInt())
                .orElseGet(() -> unknown(reply.code().getAsInt()));
    }

    /** The messaging API (23xxxx) and the gateway (9999xxxx) refuse the caller. Other codes include internal faults. */
    private static Meaning unknown(int code) {
        return code / 10_000 == 23 || code / 10_000 == 9999
                ? new Meaning(PERMANENT, "the call was refused; look the code up in Feishu's documentation")
                : new Meaning(TRANSIENT, "an unknown code; the write will be retried. If this lasts, look the code up");
    }

    private static Optional<Meaning> known(int code) {
        return switch (code) {
            case 230049 -> means(TRANSIENT, "the message is still being sent; the write will be retried");
            case 1500, 2200, 5000, 55001, 99991644 -> means(TRANSIENT, "an internal error; the write will be retried");

            case ApiReply.TOO_LARGE -> means(CONTENT_REFUSED, "the card is too large; ask for less at a time");
            case ApiReply.AUDIT ->
                means(CONTENT_REFUSED, "the tenant's data audit refused the text; leave personal data out of it");
            case 230022 -> means(CONTENT_REFUSED, "the text counts as sensitive; reword the request");
            case ApiReply.CARD_ERROR -> means(CONTENT_REFUSED, "the card is not valid; check any custom renderer");

            case 230011, 230110 -> means(CARD_GONE, "the message was recalled or deleted; a new one is needed");
            case 230031 -> means(CARD_GONE, "the message is over 14 days old; a new one is needed");
            case 232009 -> means(CARD_GONE, "the group was dissolved; use another chat");

            case 230002 -> means(PERMANENT, "the bot is not in the group; add it");
            case 230013 -> means(PERMANENT, "the person is outside the app's availability, or has left; widen it");
            case 230029 -> means(PERMANENT, "the person has left the organisation; ask someone else");
            case 230034 -> means(PERMANENT, "the chat id is not valid; note that open ids differ between apps");
            case 230018, 230035 -> means(PERMANENT, "the bot may not post there; check the group's settings");
            case 230053 -> means(PERMANENT, "the person has stopped the bot's messages; they must allow them again");
            case 230038 -> means(PERMANENT, "a direct chat cannot cross tenants; use a group");
            case 230054, 230075 -> means(PERMANENT, "this kind of chat takes no cards; use another chat");

            // A plain send might work, but would show the request to more people than the host chose.
            case 230019, 230050, 230071, 230072, 230111 ->
                means(PERMANENT, "that message cannot be replied to; open the run on another message or on a chat");

            case 10003, 10005, 10015, 20002 ->
                means(PERMANENT, "the app id or secret is wrong; copy both from the console");
            // Documented as an app that cannot be used, but reported as the answer to a wrong secret.
            case 10014 ->
                means(
                        PERMANENT,
                        "the app id or secret is wrong; copy both from the console. If they are right,"
                                + " check the app's status, and Feishu against Lark");
            case 11207, 11248 ->
                means(PERMANENT, "the app was refused; check its status, bot ability and availability");
            case 99992361 ->
                means(PERMANENT, "the open id belongs to another app; look it up with this app, or use a union id");
            case 99991664 -> means(PERMANENT, "the token is of the wrong kind; use a self-built app");
            case 230001 -> means(PERMANENT, "a parameter is not valid; check the chat id");
            case 230006 -> means(PERMANENT, "the app has no bot ability; add it and publish a version");
            case 230027, 99991672 ->
                means(PERMANENT, "a permission is missing; add im:message:send_as_bot and publish a version");
            case 99991401 -> means(PERMANENT, "this server is not on the app's IP allow-list; add it");
            case 99991403 -> means(PERMANENT, "the month's API quota is spent; ask the tenant's administrator");
            default -> Optional.empty();
        };
    }

    private static Optional<Meaning> means(Kind kind, String advice) {
        return Optional.of(new Meaning(kind, advice));
    }

    private static String quote(String text) {
        String oneLine = Excerpt.of(text).shortenedTo(LONGEST_QUOTE).marked().replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
        return text.isEmpty() ? "" : ". Feishu said: " + oneLine;
    }

    private record Meaning(Kind kind, String advice) {}
}
