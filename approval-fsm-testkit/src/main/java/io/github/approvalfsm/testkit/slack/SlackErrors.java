package io.github.approvalfsm.testkit.slack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.ApiReply;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import io.github.approvalfsm.testkit.platform.Refusal;
import java.util.Objects;

/** The Web API's errors. All but a rate limit come with HTTP 200. */
public final class SlackErrors {
    private SlackErrors() {}

    public static ApiReply reply(String code) {
        return ApiReply.raw(200, body(code).toString());
    }

    public static ApiReply rateLimited(long seconds) {
        return ApiReply.raw(429, body("ratelimited").toString()).withHeader("Retry-After", Long.toString(seconds));
    }

    static Refusal refusal(String code) {
        return new Refusal(code, reply(code));
    }

    static Refusal refusal(String code, String detail) {
        return new Refusal(code + " " + detail, reply(code, detail));
    }

    static ApiReply reply(String code, String detail) {
        ObjectNode body = body(code);
        body.putObject("response_metadata").putArray("messages").add("[ERROR] " + detail);
        return ApiReply.raw(200, body.toString());
    }

    static Refusal missingScope(String scope) {
        return new Refusal(
                "missing_scope " + scope,
                ApiReply.raw(200, body("missing_scope").put("needed", scope).toString()));
    }

    private static ObjectNode body(String code) {
        return PlatformJson.object().put("ok", false).put("error", Objects.requireNonNull(code, "code"));
    }
}
