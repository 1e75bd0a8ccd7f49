package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.feishu.ApiException;
import io.github.approvalfsm.testkit.platform.ApiReply;

/** An immutable reply for {@link FakeFeishu#failNext}. The call has no effect unless {@link #afterApplying} says so. */
public final class FeishuFault {
    final ApiReply reply;

    FeishuFault(ApiReply reply) {
        this.reply = reply;
    }

    /** A business error: HTTP 400 with this code and message, and a log id. */
    public static FeishuFault error(int code, String message) {
        return new FeishuFault(ApiException.error(code, message));
    }

    /** A business error under any HTTP status. */
    public static FeishuFault error(int status, int code, String message) {
        return new FeishuFault(ApiException.error(status, code, message));
    }

    /** Exactly this status and body, such as a proxy's HTML page. */
    public static FeishuFault raw(int status, String body) {
        return new FeishuFault(ApiReply.raw(status, body));
    }

    /** The call takes effect, and the connection closes with no reply. */
    public static FeishuFault lostReply() {
        return new FeishuFault(ApiReply.lostReply());
    }

    /** HTTP 200 and the headers arrive, but the body never ends. */
    public static FeishuFault stalledBody() {
        return new FeishuFault(ApiReply.stalledBody());
    }

    /** This fault with one more response header. */
    public FeishuFault withHeader(String name, String value) {
        return new FeishuFault(reply.withHeader(name, value));
    }

    /** This fault, given after the call has taken effect. */
    public FeishuFault afterApplying() {
        return new FeishuFault(reply.afterApplying());
    }
}
