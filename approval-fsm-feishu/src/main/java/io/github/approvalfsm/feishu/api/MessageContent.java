package io.github.approvalfsm.feishu.api;

import java.util.Optional;

/** What a write carries, and what to offer instead if the platform refuses it. */
public interface MessageContent {
    /** Returns the {@code content} member of the request. */
    String json();

    /** Returns what to try after {@code reply} refused this content, if anything is left to try. */
    Optional<MessageContent> after(ApiReply reply);
}
