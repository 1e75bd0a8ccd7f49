package io.github.approvalfsm.acp;

/**
 * Says why no card could tell the truth about what an agent asks, so that it is refused unasked. The message is a clause
 * to follow "because". It goes to the chat, the log and the model, so it never quotes the agent.
 */
final class Unshowable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unshowable(String why) {
        super(why, null, false, false);
    }

    String why() {
        return String.valueOf(getMessage());
    }
}
