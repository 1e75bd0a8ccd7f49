package io.github.approvalfsm.feishu.api;

import java.util.Optional;

/** What a write carries, and what to offer instead if the platform refuses it. */
public interface MessageContent {
    String CARD = "interactive";

    /** Returns the {@code msg_type} member of the request. */
    default String type() {
        return CARD;
    }

    /** Returns the {@code content} member of the request. */
    String json();

    /** Returns whether someone who should be mentioned is not, after a refusal. */
    default boolean leavesOutMentions() {
        return false;
    }

    /** Returns what to try after {@code reply} refused this content, if anything is left to try. */
    Optional<MessageContent> after(ApiReply reply);
}
