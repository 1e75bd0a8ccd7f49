package io.github.approvalfsm.testkit.feishu;

import java.time.Instant;

/** Where the messages of one chat appear. */
public interface ChatScreen {
    String id();

    void showCard(ChatMessage message, String json, Instant shownAt);

    void showText(String messageId, String text);

    void remove(String messageId);
}
