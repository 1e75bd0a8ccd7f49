package io.github.approvalfsm.spi;

/** The kinds of call that the engine makes of a messenger. A platform may limit each by itself. */
public enum WriteKind {
    /** {@link Messenger#send}. */
    SEND,
    /** {@link Messenger#update}. */
    UPDATE,
    /** {@link Messenger#remind} and {@link Messenger#reply}. */
    REPLY,
    /** {@link Messenger#sendFile}. */
    FILE
}
