package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.time.Duration;

/** The limits that cannot be set. The others are on the engine's builder. */
public final class Limits {
    /** The longest run key, chat, request id or user id, in characters. */
    public static final int ID_LENGTH = 256;

    /** The most text in one request, in UTF-8 bytes. A larger request ends {@code NOT_ACCEPTED}. */
    public static final int TEXT_BYTES = 1 << 20;

    /** The longest comment on a rejection, note on a result or reason for closing a run. A longer one is cut. */
    public static final int COMMENT_LENGTH = 1000;

    /** The most arguments of one request. */
    public static final int ARGUMENTS = 100;

    /** The most changes of one request. */
    public static final int CHANGES = 100;

    /**
     * The most lines that the changes of one request have together, counting the texts before and after. A request with
     * more ends {@code NOT_ACCEPTED}.
     */
    public static final int CHANGE_LINES = 100_000;

    /** The longest path of a change, in characters. */
    public static final int PATH_LENGTH = 1024;

    /** The most chats that get a copy of one request. */
    public static final int OTHER_CHATS = 5;

    /** The most characters that are posted of one reply, in all its parts. Of more, a mark replaces the middle. */
    public static final int REPLY_LENGTH = 100_000;

    /** The longest that a timed grant lasts. */
    public static final Duration GRANT_DURATION = Duration.ofHours(24);

    /**
     * The most timed grants that one requester has in one conversation, which is what a task card has room for. A further
     * one ends the oldest.
     */
    public static final int GRANTS_PER_CONVERSATION = 6;

    /** The most timed grants in one engine. A further one ends the oldest. */
    public static final int GRANTS = 10_000;

    private Limits() {}

    /**
     * Returns {@code value} if it can serve as an id.
     *
     * @throws IllegalArgumentException naming {@code name}, if the value is blank or over {@link #ID_LENGTH}
     */
    public static String checkId(String value, String name) {
        return Checks.text(ID_LENGTH, value, name);
    }
}
