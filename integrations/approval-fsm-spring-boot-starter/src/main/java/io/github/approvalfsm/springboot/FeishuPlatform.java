package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessage;
import io.github.approvalfsm.feishu.FeishuMessenger;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Feishu, by webhook if one of the webhook's secrets is set, and otherwise by long connection. */
record FeishuPlatform(ApprovalProperties.Feishu settings, FeishuMessenger messenger, Wording wording)
        implements Platform {
    static final String MESSAGE_TYPE = "im.message.receive_v1";
    private static final String TOKEN = "feishu.verification-token";

    @Override
    public String name() {
        return "Feishu";
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A reply never fails, and there is no other way to tell the person.
    public Inbox inbox(
            Approvals approvals, Optional<Replicas> replicas, Consumer<ChatMessage> handler, Executor executor) {
        FeishuInbox alone = FeishuInbox.of(approvals, messenger, handler::accept, executor);
        FeishuInbox inbox = replicas.map(alone::amongReplicas).orElse(alone);
        return new Inbox(inbox, (message, phrase) -> inbox.reply((FeishuMessage) message, phrase));
    }

    @Override
    public boolean isMessage(String verifiedEvent) {
        return EventJson.textAt(verifiedEvent, "/header/event_type").equals(MESSAGE_TYPE);
    }

    @Override
    public ChatMessageEvent messageEvent(ChatMessage message, Approvals approvals) {
        return new FeishuMessageEvent((FeishuMessage) message, approvals);
    }

    @Override
    public Object otherEvent(String verifiedEvent) {
        return new FeishuEvent(verifiedEvent);
    }

    @Override
    public Optional<Webhook> webhook(boolean isWebApplication, Routing routing, BotEvents events) {
        if (!settings.asksForWebhook()) {
            return Optional.empty();
        }
        FeishuCallbacks.Builder builder = FeishuCallbacks.builder(routing::click)
                .verificationToken(Settings.required(TOKEN, settings.verificationToken()))
                .wording(wording);
        if (settings.encryptKey() != null) {
            builder.encryptKey(Settings.required("feishu.encrypt-key", settings.encryptKey()));
        }
        FeishuCallbacks callbacks = builder.build();
        if (!isWebApplication) {
            throw new BadSettingException(TOKEN, Webhook.NO_WEB_SERVER);
        }
        return Optional.of(new Webhook("feishu", settings.callbackPath(), events, (headers, body) -> {
            FeishuCallbacks.Response response = callbacks.handle(headers, body);
            return new Webhook.Response(response.status(), response.body(), response.unhandled());
        }));
    }

    @Override
    public Optional<Connection> connection(Predicate<String> hasClass, Routing routing, BotEvents events) {
        if (settings.asksForWebhook()) {
            return Optional.empty();
        }
        if (!hasClass.test("com.lark.oapi.ws.Client")) {
            throw new BadSettingException(
                    TOKEN,
                    "is not set. Set it for a webhook, or add com.larksuite.oapi:oapi-sdk for a long connection");
        }
        return Optional.of(new LongConnection(settings, routing, wording, events));
    }
}
