package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.platform.BotResponse;
import java.util.Objects;

/**
 * How a bot answered a click or an event. Slack shows the person none of it; see {@link SlackChat#ephemerals}.
 *
 * @param status the HTTP status, 200 for an acknowledgement on a socket, or 0 if no response came in time
 * @param body the response's body
 */
public record SlackAnswer(int status, String body) {
    /** An HTTP response, for a {@link FakeSlack.Handler} to return. */
    public static SlackAnswer of(int status, String body) {
        return new SlackAnswer(status, Objects.requireNonNull(body, "body"));
    }

    static SlackAnswer of(BotResponse response) {
        return of(response.status(), response.body());
    }
}
