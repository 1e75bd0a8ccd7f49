package io.github.approvalfsm.check.slack;

import io.github.approvalfsm.check.Environment;
import io.github.approvalfsm.check.Webhook;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.slack.SlackCallbacks;
import io.github.approvalfsm.slack.SlackMessenger;
import io.github.approvalfsm.slack.SlackSdkBridge;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The app that the environment names, and the two ways in which Slack can reach it. */
record SlackApp(Environment environment) {
    /** An open way for clicks and messages to arrive. */
    record Connection(String description, Closeable channel) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    SlackApp {
        if (environment
                .optional("SLACK_APP_TOKEN")
                .or(() -> environment.optional("SLACK_SIGNING_SECRET"))
                .isEmpty()) {
            throw new IllegalArgumentException(
                    "Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for a Request URL");
        }
    }

    SlackMessenger messenger() {
        return SlackMessenger.builder(environment.required("SLACK_BOT_TOKEN"))
                .baseUrl(environment.optional("SLACK_BASE_URL").map(URI::create).orElse(SlackMessenger.SLACK))
                .build();
    }

    /** Connects in Socket Mode if an app-level token is set, and otherwise serves a Request URL. */
    Connection connect(SlackMessenger messenger, Function<Click, ClickResult> clicks, Consumer<String> events)
            throws IOException {
        Optional<String> appToken = environment.optional("SLACK_APP_TOKEN");
        if (appToken.isPresent()) {
            try {
                return new Connection(
                        "Socket Mode",
                        SlackSdkBridge.of(messenger, clicks).orElse(events).connect(appToken.get()));
            } catch (IOException refused) {
                throw new IllegalArgumentException(
                        "SLACK_APP_TOKEN opened no connection. " + refused.getMessage(), refused);
            }
        }
        SlackCallbacks callbacks = SlackCallbacks.builder(messenger, clicks)
                .signingSecret(environment.required("SLACK_SIGNING_SECRET"))
                .build();
        Webhook webhook =
                new Webhook(environment.port(), "/slack/callback", SlackCallbacks.MAX_BODY_BYTES, (headers, body) -> {
                    SlackCallbacks.Response response = callbacks.handle(headers, body);
                    response.unhandled().ifPresent(events);
                    return new Webhook.Response(response.status(), response.body());
                });
        return new Connection(webhook.address(), webhook::close);
    }
}
