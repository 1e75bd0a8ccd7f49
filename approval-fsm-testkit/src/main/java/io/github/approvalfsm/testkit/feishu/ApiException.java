package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.ApiReply;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import io.github.approvalfsm.testkit.platform.Refusal;
import java.util.Objects;

/** Ends an API call with one of the platform's errors. */
public final class ApiException extends Refusal {
    private static final long serialVersionUID = 1L;

    ApiException(int code, String message) {
        this(code, message, error(code, message));
    }

    ApiException(int code, String message, ApiReply reply) {
        super(code + " " + message, reply);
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

    public static ApiReply error(int code, String message) {
        return error(400, code, message);
    }

    public static ApiReply error(int status, int code, String message) {
        String logId = PlatformJson.newId("");
        ObjectNode body =
                PlatformJson.object().put("code", code).put("msg", Objects.requireNonNull(message, "message"));
        body.putObject("error").put("log_id", logId);
        return ApiReply.raw(status, body.toString()).withHeader(FeishuApi.LOG_ID, logId);
    }
}
