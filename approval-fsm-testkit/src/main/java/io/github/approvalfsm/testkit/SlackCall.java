package io.github.approvalfsm.testkit;

/** The kinds of API call that {@link FakeSlack} serves. */
public enum SlackCall {
    /** {@code auth.test} */
    AUTH_TEST,
    /** {@code chat.postMessage} */
    POST,
    /** {@code chat.update} */
    UPDATE,
    /** {@code chat.delete} */
    DELETE,
    /** {@code chat.postEphemeral} */
    EPHEMERAL,
    /** {@code conversations.history} */
    HISTORY,
    /** {@code conversations.replies} */
    REPLIES,
    /** {@code conversations.info} */
    CONVERSATION_INFO,
    /** {@code conversations.open} */
    OPEN_CONVERSATION,
    /** {@code users.info} */
    USER_INFO,
    /** {@code files.getUploadURLExternal} */
    UPLOAD_URL,
    /** The bytes of a file, posted to its upload address. */
    UPLOAD,
    /** {@code files.completeUploadExternal} */
    COMPLETE_UPLOAD,
    /** {@code files.info} */
    FILE_INFO,
    /** {@code apps.connections.open} */
    OPEN_SOCKET
}
