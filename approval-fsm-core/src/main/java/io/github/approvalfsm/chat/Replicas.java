package io.github.approvalfsm.chat;

import io.github.approvalfsm.model.ClickResult;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * How an {@linkplain Inbox#amongReplicas inbox} reaches the other replicas of its bot. It only carries values; the inbox
 * has every rule. {@code RedisRouter} implements it. Any thread may call any method here, and none may block. Later
 * messages of a chat wait for the stages, so each must end within seconds.
 */
public interface Replicas {
    /** Sets the inbox that acts for this replica, in place of any earlier one. */
    void join(Member inbox);

    /**
     * Gives whether no replica has been called with this key before, which shows a message that a platform has delivered
     * twice. If that cannot be known, it gives true or fails.
     */
    CompletionStage<Boolean> isFirst(String key);

    /** Has each other replica {@linkplain Member#act act} on a message, at most once. Failing means that none was heard. */
    CompletionStage<Responses> ask(ChatMessage message, Reach reach);

    /** What a replica's inbox does for the others. */
    @FunctionalInterface
    interface Member {
        /** Acts on what this replica's engine owns, within half a second. It does not reply or call the bot's code. */
        CompletionStage<Response> act(ChatMessage message, Reach reach);
    }

    /** What a message is tried on. A reply is first tried on its parent, wherever that is, and only then on the rest. */
    enum Reach {
        /** The card or the task that it replies to. */
        PARENT,
        /** Its code, its conversation and its chat. */
        CHAT
    }

    /**
     * What the other replicas did.
     *
     * @param heard one response from each that was heard
     * @param isComplete false if one was silent, which may or may not have acted
     */
    record Responses(List<Response> heard, boolean isComplete) {}

    /**
     * What one replica did or found.
     *
     * @param result present exactly if the kind is {@code SUBMITTED}
     */
    record Response(Kind kind, Optional<ClickResult> result) {}

    /** The kinds of response. Of several, the sender is told the one that stands last here. */
    enum Kind {
        /** Nothing there fits the message. */
        NOTHING,
        /** A request waits, and the message nearly decides it. */
        REQUEST_WAITS,
        /** A question waits for the sender, which only its card can answer. */
        QUESTION_WAITS,
        /** The conversation has runs, and the sender may stop none. */
        MAY_NOT_STOP,
        /** Someone else's task has no run yet, so it is not known whether the sender may stop it. */
        NOT_BEGUN,
        /** It replies to a card whose request has ended. */
        CARD_ENDED,
        /** It replies to one card, and names the code of another. */
        OTHER_CODE,
        /** It stopped no run, but ended a timed grant. */
        GRANT_ENDED,
        /** It stopped at least one run. */
        STOPPED,
        /** A run was given its decision. */
        SUBMITTED
    }
}
