package io.github.approvalfsm.testkit.feishu;

/** Ends an API call with one of the platform's errors. */
final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient ApiReply reply;

    ApiException(int code, String message) {
        this(code, message, ApiReply.error(code, message));
    }

    ApiException(int code, String message, ApiReply reply) {
        super(code + " " + message, null, false, false);
        this.reply = reply;
    }

    static ApiException badParameter(String detail) {
        return new ApiException(230001, "Your request contains an invalid request parameter, ext=" + detail);
    }

    /** 230099 only wraps; the cause is the code inside its message. */
    static ApiException card(int innerCode, String detail) {
        return new ApiException(
                230099, "Failed to create card content, ext=ErrCode: " + innerCode + "; ErrMsg: " + detail);
    }

    static ApiException badCard(String detail) {
        return card(200621, detail);
    }

    ApiReply reply() {
        return reply;
    }
}
