package io.github.approvalfsm.springboot;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.markdown.Markdown;
import io.github.approvalfsm.model.Approvers;
import org.jspecify.annotations.Nullable;

/**
 * A person mentioned the bot or wrote to it directly, with some text that is no typed command. An {@code @EventListener}
 * method gets it on a thread of its own, after the platform has been answered, and may block while an agent works. If the
 * method throws, that is logged without its message, and the person is told that something went wrong, unless a person
 * has stopped the run.
 *
 * <p>Every other message, such as an image or one from another bot, is published as a {@link ChatMessage}.
 */
public sealed class ChatMessageEvent permits FeishuMessageEvent {
    private final ChatMessage message;
    private final Approvals approvals;
    private volatile @Nullable ApprovalRun run;

    ChatMessageEvent(ChatMessage message, Approvals approvals) {
        this.message = message;
        this.approvals = approvals;
    }

    /** Returns the message, with its chat and its sender. It is a {@code FeishuMessage} or a {@code SlackMessage}. */
    public ChatMessage message() {
        return message;
    }

    /** Returns what the person wrote, without the mention of the bot. It is untrusted, and never blank. */
    public String text() {
        return message.text();
    }

    /**
     * Opens a run under the message, as {@link Approvals#open(ChatMessage, Approvers)} does. Close it when the agent is done.
     *
     * @throws IllegalStateException if this message has an open run, too many runs are open, or the engine is closed
     */
    public ApprovalRun openRun(Approvers approvers) {
        ApprovalRun opened = approvals.open(message, approvers);
        run = opened;
        return opened;
    }

    /** Returns whether a person stopped the task that this message gave. */
    boolean wasStopped() {
        ApprovalRun opened = run;
        return opened == null
                ? approvals.wasStopped(message)
                : opened.stoppedBy().isPresent();
    }

    /**
     * Posts plain text under the message, and blocks until that is done. A text that is too long for one message goes in
     * parts. A model may answer with nothing, so null or a blank text posts nothing. Secrets are masked.
     * If a person has stopped the task by then, nothing is posted.
     *
     * @return false if some of the text may not have been posted
     */
    public boolean reply(@Nullable String text) {
        return !wasStopped() && approvals.reply(message, text).join();
    }

    /** Does the same with a model's Markdown, which is drawn as {@link Markdown} says. */
    public boolean replyMarkdown(@Nullable String markdown) {
        return !wasStopped()
                && approvals.reply(message, Markdown.parse(markdown)).join();
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "[" + message.sentAt() + "]";
    }
}
