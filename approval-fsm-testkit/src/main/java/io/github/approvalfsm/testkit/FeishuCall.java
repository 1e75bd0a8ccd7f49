package io.github.approvalfsm.testkit;

/** The kinds of API call that {@link FakeFeishu} serves. */
public enum FeishuCall {
    /** Fetches a tenant access token. */
    TOKEN,
    /** Sends a message to a chat or a person. */
    SEND,
    /** Replies to a message. */
    REPLY,
    /** Replaces a card. */
    PATCH,
    /** Recalls a message. */
    RECALL,
    /** Uploads a file. */
    UPLOAD,
    /** Looks up the bot's own id. */
    BOT_INFO
}
