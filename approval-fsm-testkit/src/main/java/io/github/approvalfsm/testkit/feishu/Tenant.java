package io.github.approvalfsm.testkit.feishu;

import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.platform.CallScript;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every chat and message, by id. */
public final class Tenant {
    static final String DIRECT_CHAT_PREFIX = "oc_direct_";

    private final Map<String, ChatMessage> messages = new ConcurrentHashMap<>();
    private final TenantSettings settings;
    private final EventSender events;
    private final CallScript<FeishuCall> script;
    private final Function<String, ChatScreen> screens;

    public Tenant(
            TenantSettings settings,
            EventSender events,
            CallScript<FeishuCall> script,
            Function<String, ChatScreen> screens) {
        this.settings = settings;
        this.events = events;
        this.script = script;
        this.screens = screens;
    }

    ChatScreen chat(String chatOrPersonId) {
        return screens.apply(chatId(chatOrPersonId));
    }

    public static String chatId(String chatOrPersonId) {
        if (chatOrPersonId.startsWith("om_")) {
            throw new IllegalArgumentException(chatOrPersonId + " is a message; name the chat that holds it");
        }
        return chatOrPersonId.startsWith("oc_")
                ? chatOrPersonId
                : DIRECT_CHAT_PREFIX + PersonIds.nameOf(chatOrPersonId);
    }

    public ChatMessage newMessage(ChatScreen chat, @Nullable ChatMessage parent, boolean inThread) {
        ChatMessage message = new ChatMessage(settings, chat, parent, inThread);
        messages.put(message.id, message);
        return message;
    }

    public ChatMessage message(String id) {
        ChatMessage message = messages.get(id);
        if (message == null) {
            throw ApiException.badParameter("no such message_id");
        }
        return message;
    }

    public EventSender events() {
        return events;
    }

    public String describeCalls() {
        return script.describe();
    }
}
