package io.github.approvalfsm.feishu.api;

import static io.github.approvalfsm.spi.MessengerException.Kind.CARD_GONE;
import static io.github.approvalfsm.spi.MessengerException.Kind.CONTENT_REFUSED;
import static io.github.approvalfsm.spi.MessengerException.Kind.PERMANENT;
import static io.github.approvalfsm.spi.MessengerException.Kind.TRANSIENT;

import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.time.Duration;
import java.util.Locale;

/** What a response that is no success means for the engine, and what the bot's owner can do about it. */
record ApiError(Kind kind, String advice) {
    private static final int QUOTA_SPENT = 99991403;

    /** The limits of a chat and of a card are counted by the second, and may come without a header. */
    private static final Duration USUAL_RESET = Duration.ofSeconds(1);

    enum Call {
        TOKEN_REQUEST,
        BOT_LOOKUP,
        UPLOAD,
        /** A card, a file or a reply. */
        SEND,
        REMINDER,
        UPDATE
    }

    static MessengerException of(Call call, ApiReply reply) {
        ApiError error = call == Call.UPLOAD && reply.is(230027, 99991672)
                ? permanent("a request that is too large for a card goes as a file; add the scope im:resource and"
                        + " publish a version")
                : meaningOf(reply);
        boolean aboutToken = call == Call.TOKEN_REQUEST || reply.hasDeadToken();
        String message = "Feishu " + call.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " failed: " + error.advice
                + " (" + reply.describe() + ")";
        // A response about credentials might repeat them.
        return failure(call, reply, error, aboutToken, message).quoting(aboutToken ? "" : reply.message());
    }

    private static MessengerException failure(
            Call call, ApiReply reply, ApiError error, boolean aboutToken, String message) {
        if (isRateLimit(reply)) {
            return rateLimited(call, reply, message);
        }
        return switch (error.kind) {
            case TRANSIENT -> passing(reply, aboutToken, message);
            case CARD_GONE -> gone(call, reply, message);
            default ->
                reply.isTooLarge() ? MessengerException.tooLarge(message) : new MessengerException(error.kind, message);
        };
    }

    private static boolean isRateLimit(ApiReply reply) {
        return reply.is(99991400, 11232, 230020, 11233) || (reply.status() == 429 && !reply.is(QUOTA_SPENT));
    }

    private static MessengerException rateLimited(Call call, ApiReply reply, String message) {
        Duration wait = reply.rateLimitReset().orElse(USUAL_RESET);
        if (reply.is(230020, 11233)) {
            // These count the sends to one chat, or the updates of one card.
            return MessengerException.rateLimited(
                    message, wait, call == Call.UPDATE ? LimitScope.CARD : LimitScope.CHAT);
        }
        return reply.is(99991400, 11232) || call == Call.TOKEN_REQUEST
                ? MessengerException.rateLimited(message, wait, LimitScope.APP)
                : MessengerException.rateLimited(message, wait);
    }

    private static MessengerException passing(ApiReply reply, boolean aboutToken, String message) {
        return aboutToken || reply.isLockedByClick()
                ? MessengerException.tryLater(message, aboutToken ? LimitScope.APP : LimitScope.CARD)
                : new MessengerException(TRANSIENT, message);
    }

    /** An update or a reminder concerns a card of ours. Any other call was to go under somebody's message. */
    private static MessengerException gone(Call call, ApiReply reply, String message) {
        if (call == Call.UPDATE || call == Call.REMINDER) {
            return new MessengerException(CARD_GONE, message);
        }
        return reply.is(230011, 230110)
                ? MessengerException.parentGone(message)
                : new MessengerException(PERMANENT, message);
    }

    static ApiError meaningOf(ApiReply reply) {
        if (isRateLimit(reply)) {
            return retried("a rate limit was reached");
        }
        if (reply.status() >= 500) {
            return retried("the platform has a fault");
        }
        if (reply.isLockedByClick()) {
            return retried("a click on the card is in progress");
        }
        return reply.hasDeadToken()
                ? retried("a new token was refused too, so check the app's status if this lasts")
                : meaningOf(reply.code().orElse(0));
    }

    private static ApiError meaningOf(int code) {
        return switch (code) {
            case 0 -> new ApiError(TRANSIENT, "the answer is not one that Feishu gives; check baseUrl and any proxy");
            case 230049 -> retried("the message is still being sent");
            case 232096 -> retried("Feishu has paused writes for now");
            case 1500, 2200, 5000, 55001, 99991644 -> retried("an internal error");

            case ApiReply.TOO_LARGE -> refused("the card is too large; ask for less at a time");
            case ApiReply.AUDIT -> refused("the tenant's data audit refused the text; leave personal data out of it");
            case 230022 -> refused("the text counts as sensitive; reword the request");
            case ApiReply.CARD_ERROR -> refused("the card is not valid; check any custom renderer");

            case 230011, 230110 -> new ApiError(CARD_GONE, "the message was recalled or deleted; a new one is needed");
            case 230031 -> new ApiError(CARD_GONE, "the message is over 14 days old; a new one is needed");
            case 232009 -> new ApiError(CARD_GONE, "the group was dissolved; use another chat");

            case 230002 -> permanent("the bot is not in the group; add it");
            case 230013 -> permanent("the person is outside the app's availability, or has left; widen it");
            case 230029 -> permanent("the person has left the organisation; ask someone else");
            case 230034 -> permanent("the chat id is not valid; note that open ids differ between apps");
            case 230018, 230035 -> permanent("the bot may not post there; check the group's settings");
            case 230053 -> permanent("the person has stopped the bot's messages; they must allow them again");
            case 230038 -> permanent("a direct chat cannot cross tenants; use a group");
            case 230054, 230075 -> permanent("this kind of chat takes no cards; use another chat");

            // A plain send might work, but could show the request to people who cannot see that message.
            case 230019, 230050, 230071, 230072, 230111 ->
                permanent("that message cannot be replied to; open the run on another message or on a chat");

            // 10014 is documented as an app that cannot be used, but reported as the response to a wrong secret.
            case 10003, 10005, 10014, 10015, 20002 ->
                permanent("the app id or secret is wrong; copy both from the console. If they are right, check the"
                        + " app's status, and Feishu against Lark");
            case 11207, 11248 -> permanent("the app was refused; check its status, bot ability and availability");
            case 99992361 ->
                permanent("the open id belongs to another app; look it up with this app, or use a union id");
            case 99991664 -> permanent("the token is of the wrong kind; use a self-built app");
            case 230001 -> permanent("a parameter is not valid; check the chat id");
            case 230006, 234007 -> permanent("the app has no bot ability; add it and publish a version");
            case 99991672 -> permanent("a permission is missing; add im:message:send_as_bot and publish a version");
            case 230027 ->
                permanent("a permission is missing; add im:message:send_as_bot, or for an external group enable the"
                        + " bot for such groups, and publish a version");
            case 99991401 -> permanent("this server is not on the app's IP allow-list; add it");
            case QUOTA_SPENT -> permanent("the month's API quota is spent; ask the tenant's administrator");

            // The messaging API (23xxxx) and the gateway (9999xxxx) refuse the caller. Other codes may be faults.
            default ->
                code / 10_000 == 23 || code / 10_000 == 9999
                        ? permanent("the call was refused; look the code up in Feishu's documentation")
                        : retried("an unknown code, which you should look up if this lasts");
        };
    }

    private static ApiError retried(String cause) {
        return new ApiError(TRANSIENT, cause + "; the write will be retried");
    }

    private static ApiError refused(String advice) {
        return new ApiError(CONTENT_REFUSED, advice);
    }

    private static ApiError permanent(String advice) {
        return new ApiError(PERMANENT, advice);
    }
}
