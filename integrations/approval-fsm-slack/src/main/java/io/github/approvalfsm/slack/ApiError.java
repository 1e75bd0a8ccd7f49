package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.binding.PlatformApi;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.time.Duration;
import java.util.regex.Pattern;

/** Turns Slack's errors into what the engine should do, and what a person can do. */
final class ApiError {
    private static final Duration USUAL_WAIT = Duration.ofSeconds(30);
    private static final Pattern CODE = Pattern.compile("[a-z0-9_]{1,60}");
    private static final Pattern SCOPES = Pattern.compile("[a-z_.:,]{1,200}");

    private ApiError() {}

    /** Explains a response that is not a success. {@code body} is its JSON, or a missing node. */
    static MessengerException of(String method, PlatformApi.Response response, JsonNode body) {
        String error = Json.text(body, "/error");
        // Slack's codes are fixed words. Anything else is not repeated, since the message is logged.
        String code = CODE.matcher(error).matches() ? error : "";
        String what =
                "Slack's " + method + " failed with " + (code.isEmpty() ? "HTTP " + response.status() : code) + ". ";
        if (response.status() == 429 || code.equals("ratelimited") || code.equals("rate_limited")) {
            String advice = what + "If replicas or other code use the same app, set the messenger's share.";
            // Posts are limited mostly by channel, but also by workspace, and Slack does not say which limit it was.
            return method.equals(WebApi.POST)
                    ? MessengerException.rateLimited(advice, retryAfter(response))
                    : MessengerException.rateLimited(advice, retryAfter(response), LimitScope.APP);
        }
        if (response.status() >= 500 || code.isEmpty()) {
            String advice = what + "If this lasts, check baseUrl and Slack's status page.";
            return response.status() / 100 == 3 || response.status() / 100 == 4
                    ? MessengerException.tryLater(advice)
                    : new MessengerException(Kind.TRANSIENT, advice);
        }
        return switch (code) {
            case "fatal_error",
                    "internal_error",
                    "update_failed",
                    "service_unavailable",
                    "request_timeout",
                    "org_login_required",
                    "team_added_to_org",
                    "external_channel_migrating" ->
                new MessengerException(Kind.TRANSIENT, what + "If this lasts, check Slack's status page.");
            case "msg_blocks_too_long", "msg_too_long", "file_upload_size_restricted" ->
                MessengerException.tooLarge(what + "Ask for less at a time.");
            case "invalid_blocks", "invalid_blocks_format", "metadata_too_large", "no_text" ->
                new MessengerException(
                                Kind.CONTENT_REFUSED,
                                what + "If the card has a renderer of its own, check its blocks in Block Kit Builder")
                        .quoting(Json.text(body, "/response_metadata/messages/0"));
            case "thread_not_found" -> MessengerException.parentGone(what + "The thread was deleted.");
            case "message_not_found", "edit_window_closed", "cant_update_message", "block_mismatch" ->
                method.equals(WebApi.UPDATE)
                        ? new MessengerException(
                                Kind.CARD_GONE, what + "The card was deleted, or can no longer be edited.")
                        : MessengerException.parentGone(what + "The message to post under was deleted.");
            default -> new MessengerException(Kind.PERMANENT, what + adviceFor(code, Json.text(body, "/needed")));
        };
    }

    private static String adviceFor(String code, String neededScope) {
        return switch (code) {
            case "user_not_found", "user_not_visible" -> "The app can see no person with that id.";
            case "channel_not_found" -> "Check the id, and invite the bot if the channel is private.";
            case "not_in_channel", "user_not_in_channel" -> "Invite the bot to the channel with /invite.";
            case "is_archived", "is_inactive" -> "The channel is archived, or the person's account is deactivated.";
            case "cannot_reply_to_message" -> "That message takes no replies; open the run on its channel.";
            case "messages_tab_disabled" -> "Switch on the Messages Tab under App Home in the app's settings.";
            case "message_limit_exceeded" -> "The workspace has used up its plan's messages.";
            case "missing_scope" ->
                "Add " + (SCOPES.matcher(neededScope).matches() ? "the scope " + neededScope : "the method's scope")
                        + " under OAuth & Permissions, and install the app again.";
            case "invalid_auth", "not_authed", "not_allowed_token_type", "token_revoked", "account_inactive" ->
                "Check that botToken is the Bot User OAuth Token, xoxb-..., and that the app is still installed.";
            case "token_expired" -> "The messenger does not renew tokens, so use an app without token rotation.";
            default ->
                code.startsWith("restricted_action") || code.startsWith("ekm_") || code.startsWith("file_upload")
                        ? "A setting of the workspace forbids it; ask an administrator."
                        : "Slack's reference for that method explains the error.";
        };
    }

    private static Duration retryAfter(PlatformApi.Response response) {
        return response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,5}"))
                .map(seconds -> Duration.ofSeconds(Math.max(1, Long.parseLong(seconds))))
                .orElse(USUAL_WAIT);
    }
}
