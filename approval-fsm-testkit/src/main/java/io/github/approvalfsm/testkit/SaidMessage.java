package io.github.approvalfsm.testkit;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.testkit.fake.ChatPlatform;
import java.util.List;

/** A message that a test has typed to the bot, and what became of it. */
public final class SaidMessage {
    private final ChatPlatform platform;
    private final ChatMessage message;

    SaidMessage(ChatPlatform platform, ChatMessage message) {
        this.platform = platform;
        this.message = message;
    }

    /** Returns its id. A run that is opened on it puts its cards in the message's chat and thread. */
    public String id() {
        return message.id();
    }

    /** Returns the text of each reply that has landed under it so far, in order. */
    public List<String> replies() {
        return platform.repliesTo(id());
    }

    /** Returns whether the kit's inbox has passed it on to the bot's own code, as it does with what is no decision. */
    public boolean reachedBot() {
        return platform.typing().reachedBot(id());
    }

    /** Types the next message in its thread, or starts a thread on it. */
    public SaidMessage replyInThread(String user, String text) {
        return new SaidMessage(platform, platform.typing().inThreadOf(id(), user, text));
    }
}
