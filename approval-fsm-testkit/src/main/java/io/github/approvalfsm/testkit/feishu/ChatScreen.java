package io.github.approvalfsm.testkit.feishu;

import java.time.Instant;
import java.util.List;

/** Where the messages of one chat appear. */
public interface ChatScreen {
    String id();

    void showCard(ChatMessage message, String json, Instant shownAt);

    void showText(ChatMessage message, String text, List<String> mentions);

    void showFile(ChatMessage message, String name, String content);

    void notifyPeople(List<String> ids);

    void remove(String messageId);
}
