package io.github.approvalfsm.springboot;

import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.slack.SlackCallbacks;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** The callback address, apart from the web framework and the platform. */
final class Webhook {
    static final String ROUTE_BEAN = "approvalFsmWebhookRoute";
    static final String NO_WEB_SERVER = "asks for a webhook, but this is no Spring MVC or WebFlux application";

    /** One byte more than the limit tells a body that is too large from one that just fits. */
    static final int BYTES_TO_READ = Math.max(FeishuCallbacks.MAX_BODY_BYTES, SlackCallbacks.MAX_BODY_BYTES) + 1;

    private static final Pattern PATH = Pattern.compile("/[\\w./~-]*+");
    private static final Response TRY_AGAIN = new Response(503, "{}", Optional.empty());

    /** What to send back, and the verified event that the binding left to the application. */
    record Response(int status, String body, Optional<String> unhandled) {}

    private final String path;
    private final BotEvents events;
    private final BiFunction<Map<String, String>, byte[], Response> callbacks;

    /** {@code platform} is its name in the properties. */
    Webhook(
            String platform,
            String path,
            BotEvents events,
            BiFunction<Map<String, String>, byte[], Response> callbacks) {
        String property = platform + ".callback-path";
        this.path = Settings.required(property, path);
        if (!PATH.matcher(this.path).matches()) {
            throw new BadSettingException(property, "must be a path such as /" + platform + "/callback");
        }
        this.events = events;
        this.callbacks = callbacks;
    }

    String path() {
        return path;
    }

    /** It may block for 2 s while a click goes to another replica. */
    Response handle(Map<String, String> headers, byte[] body) {
        Response response = callbacks.apply(headers, body);
        return response.unhandled().map(events::offer).orElse(true) ? response : TRY_AGAIN;
    }
}
