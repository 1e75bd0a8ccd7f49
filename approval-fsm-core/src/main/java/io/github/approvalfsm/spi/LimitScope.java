package io.github.approvalfsm.spi;

/** What a platform's limit counts together, or how far a passing refusal reaches. */
public enum LimitScope {
    /** All of the app's writes. */
    APP,
    /** The writes in one chat. */
    CHAT,
    /** The writes of one card. */
    CARD
}
