package io.github.approvalfsm.fleet;

/** One call as the platform saw it when it arrived. */
record Call(long at, Api api, String chat, Status status) {
    enum Api {
        SEND,
        PATCH,
        REPLY,
        /** A call that changes nothing, and has no limit. */
        PROBE
    }

    enum Status {
        ACCEPTED,
        APP_LIMIT,
        CHAT_LIMIT,
        CARD_LIMIT,
        /** The bot is not in the chat. */
        FORBIDDEN,
        /** The card was deleted. */
        GONE,
        /** A server error. */
        ERROR,
        /** No answer ever comes. */
        SILENCE
    }

    boolean isAccepted() {
        return status == Status.ACCEPTED;
    }

    boolean isRateLimited() {
        return status == Status.APP_LIMIT || status == Status.CHAT_LIMIT || status == Status.CARD_LIMIT;
    }

    boolean isBetween(long from, long to) {
        return at >= from && at < to;
    }
}
