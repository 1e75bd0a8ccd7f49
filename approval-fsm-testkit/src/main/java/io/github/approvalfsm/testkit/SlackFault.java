package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.platform.ApiReply;
import io.github.approvalfsm.testkit.slack.SlackErrors;
import java.time.Duration;

/** An immutable reply for {@link FakeSlack#failNext}. The call has no effect unless {@link #afterApplying} says so. */
public final class SlackFault {
    final ApiReply reply;

    SlackFault(ApiReply reply) {
        this.reply = reply;
    }

    /** HTTP 200 with {@code ok: false} and this error, such as {@code not_in_channel}. */
    public static SlackFault error(String code) {
        return new SlackFault(SlackErrors.reply(code));
    }

    /** HTTP 429, with this time in whole seconds as {@code Retry-After}. */
    public static SlackFault rateLimited(Duration retryAfter) {
        return new SlackFault(SlackErrors.rateLimited(retryAfter.toSeconds()));
    }

    /** Exactly this status and body, such as a proxy's HTML page. */
    public static SlackFault raw(int status, String body) {
        return new SlackFault(ApiReply.raw(status, body));
    }

    /** The call takes effect, and the connection closes with no reply. */
    public static SlackFault lostReply() {
        return new SlackFault(ApiReply.lostReply());
    }

    /** HTTP 200 and the headers arrive, but the body never ends. */
    public static SlackFault stalledBody() {
        return new SlackFault(ApiReply.stalledBody());
    }

    /** This fault with one more response header. */
    public SlackFault withHeader(String name, String value) {
        return new SlackFault(reply.withHeader(name, value));
    }

    /** This fault, given after the call has taken effect. */
    public SlackFault afterApplying() {
        return new SlackFault(reply.afterApplying());
    }
}
