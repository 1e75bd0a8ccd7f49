package io.github.approvalfsm.testkit;

/** Ends an API call with one of the platform's errors. */
final class FeishuRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient FeishuFault reply;

    FeishuRefusal(int code, String message) {
        this(code, message, FeishuFault.error(code, message));
    }

    FeishuRefusal(int code, String message, FeishuFault reply) {
        super(code + " " + message, null, false, false);
        this.reply = reply;
    }

    static FeishuRefusal badParameter(String detail) {
        return new FeishuRefusal(230001, "Your request contains an invalid request parameter, ext=" + detail);
    }

    /** 230099 only wraps; the cause is the code inside its message. */
    static FeishuRefusal card(int innerCode, String detail) {
        return new FeishuRefusal(
                230099, "Failed to create card content, ext=ErrCode: " + innerCode + "; ErrMsg: " + detail);
    }

    static FeishuRefusal badCard(String detail) {
        return card(200621, detail);
    }

    FeishuFault reply() {
        return reply;
    }
}
