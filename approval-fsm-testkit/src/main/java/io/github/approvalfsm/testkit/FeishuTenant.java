package io.github.approvalfsm.testkit;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Every chat and message, by id. */
final class FeishuTenant {
    static final String DIRECT_CHAT_PREFIX = "oc_direct_";

    private final Map<String, FeishuChat> chats = new ConcurrentHashMap<>();
    private final Map<String, FeishuMessage> messages = new ConcurrentHashMap<>();
    private final FeishuSettings settings;
    private final FeishuEvents events;
    private final FeishuScript script;
    private final Executor watchers;

    FeishuTenant(FeishuSettings settings, FeishuEvents events, FeishuScript script, Executor watchers) {
        this.settings = settings;
        this.events = events;
        this.script = script;
        this.watchers = watchers;
    }

    FeishuChat chat(String chatOrPersonId) {
        if (chatOrPersonId.startsWith("om_")) {
            throw new IllegalArgumentException(chatOrPersonId + " is a message; name the chat that holds it");
        }
        String id = chatOrPersonId.startsWith("oc_")
                ? chatOrPersonId
                : DIRECT_CHAT_PREFIX + FeishuPerson.nameOf(chatOrPersonId);
        return chats.computeIfAbsent(id, unused -> new FeishuChat(id, this, settings.patience(), watchers));
    }

    FeishuMessage newMessage(FeishuChat chat, @Nullable FeishuMessage parent, boolean inThread) {
        FeishuMessage message = new FeishuMessage(settings, chat, parent, inThread);
        messages.put(message.id, message);
        return message;
    }

    FeishuMessage message(String id) {
        FeishuMessage message = messages.get(id);
        if (message == null) {
            throw FeishuRefusal.badParameter("no such message_id");
        }
        return message;
    }

    FeishuEvents events() {
        return events;
    }

    String describeCalls() {
        return script.describe();
    }
}
