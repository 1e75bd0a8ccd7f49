package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.slack.SlackCallbacks;
import io.github.approvalfsm.slack.SlackInbox;
import io.github.approvalfsm.slack.SlackMessage;
import io.github.approvalfsm.slack.SlackMessenger;
import io.github.approvalfsm.slack.SlackSdkBridge;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Slack, by Request URL with a Signing Secret, and by Socket Mode with an app-level token. With both the bot listens both
 * ways, since only the app's own settings tell which one Slack uses.
 */
record SlackPlatform(ApprovalProperties.Slack settings, SlackMessenger messenger) implements Platform {
    private static final String SECRET = "slack.signing-secret";
    private static final Set<String> MESSAGE_TYPES = Set.of("message", "app_mention");

    @Override
    public String name() {
        return "Slack";
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A reply never fails, and there is no other way to tell the person.
    public Inbox inbox(
            Approvals approvals, Optional<Replicas> replicas, Consumer<ChatMessage> handler, Executor executor) {
        SlackInbox alone = SlackInbox.of(approvals, messenger, handler::accept, executor);
        SlackInbox inbox = replicas.map(alone::amongReplicas).orElse(alone);
        return new Inbox(inbox, (message, phrase) -> inbox.reply((SlackMessage) message, phrase));
    }

    @Override
    public boolean isMessage(String verifiedEvent) {
        return MESSAGE_TYPES.contains(EventJson.textAt(verifiedEvent, "/event/type"));
    }

    @Override
    public ChatMessageEvent messageEvent(ChatMessage message, Approvals approvals) {
        return new ChatMessageEvent(message, approvals);
    }

    @Override
    public Object otherEvent(String verifiedEvent) {
        return new SlackEvent(verifiedEvent);
    }

    @Override
    public Optional<Webhook> webhook(boolean isWebApplication, Routing routing, BotEvents events) {
        if (settings.appToken() != null && (settings.signingSecret() == null || !isWebApplication)) {
            return Optional.empty();
        }
        if (settings.signingSecret() == null) {
            throw new BadSettingException(
                    SECRET,
                    "is not set. Set it for a Request URL, or set approval-fsm.slack.app-token for Socket Mode");
        }
        SlackCallbacks callbacks = Settings.applying(
                SECRET,
                () -> SlackCallbacks.builder(messenger, routing::click)
                        .signingSecret(Settings.required(SECRET, settings.signingSecret()))
                        .build());
        if (!isWebApplication) {
            throw new BadSettingException(SECRET, Webhook.NO_WEB_SERVER);
        }
        return Optional.of(new Webhook("slack", settings.callbackPath(), events, (headers, body) -> {
            SlackCallbacks.Response response = callbacks.handle(headers, body);
            return new Webhook.Response(response.status(), response.body(), response.unhandled());
        }));
    }

    @Override
    public Optional<Connection> connection(Predicate<String> hasClass, Routing routing, BotEvents events) {
        if (settings.appToken() == null) {
            return Optional.empty();
        }
        String appToken = Settings.required(SocketMode.TOKEN, settings.appToken());
        if (!hasClass.test("com.slack.api.Slack") || !hasClass.test("org.java_websocket.client.WebSocketClient")) {
            throw new BadSettingException(
                    SocketMode.TOKEN,
                    "asks for Socket Mode, which needs com.slack.api:slack-api-client and org.java-websocket:Java-WebSocket");
        }
        return Optional.of(
                new SocketMode(SlackSdkBridge.of(messenger, routing::click).orElse(events::take), appToken));
    }
}
