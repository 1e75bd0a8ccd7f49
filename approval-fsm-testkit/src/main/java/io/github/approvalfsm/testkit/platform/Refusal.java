package io.github.approvalfsm.testkit.platform;

/** Ends an API call that broke one of the platform's rules. */
public class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient ApiReply reply;

    public Refusal(String message, ApiReply reply) {
        super(message, null, false, false);
        this.reply = reply;
    }

    ApiReply reply() {
        return reply;
    }
}
