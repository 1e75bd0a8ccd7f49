package io.github.approvalfsm.testkit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** An immutable reply for {@link FakeFeishu#failNext}. The call has no effect unless {@link #afterApplying} says so. */
public final class FeishuFault {
    enum Delivery {
        WHOLE,
        STALLED_BODY,
        DROPPED
    }

    private final int status;
    private final Map<String, String> headers;
    private final UnaryOperator<String> bodyForLogId;
    private final Delivery delivery;
    private final boolean applied;

    private FeishuFault(
            int status,
            Map<String, String> headers,
            UnaryOperator<String> bodyForLogId,
            Delivery delivery,
            boolean applied) {
        this.status = status;
        this.headers = headers;
        this.bodyForLogId = bodyForLogId;
        this.delivery = delivery;
        this.applied = applied;
    }

    /** A business error: HTTP 400 with this code and message, and a log id. */
    public static FeishuFault error(int code, String message) {
        return error(400, code, message);
    }

    /** A business error under any HTTP status. */
    public static FeishuFault error(int status, int code, String message) {
        Objects.requireNonNull(message, "message");
        return whole(status, logId -> {
            ObjectNode body = FeishuJson.object().put("code", code).put("msg", message);
            body.putObject("error").put("log_id", logId);
            return body.toString();
        });
    }

    /** Exactly this status and body, such as a proxy's HTML page. */
    public static FeishuFault raw(int status, String body) {
        Objects.requireNonNull(body, "body");
        return whole(status, logId -> body);
    }

    /** The call takes effect, and the connection closes with no reply. */
    public static FeishuFault lostReply() {
        return new FeishuFault(200, Map.of(), logId -> "", Delivery.DROPPED, true);
    }

    /** HTTP 200 and the headers arrive, but the body never ends. */
    public static FeishuFault stalledBody() {
        return new FeishuFault(200, Map.of(), logId -> "{", Delivery.STALLED_BODY, false);
    }

    /** This fault with one more response header. */
    public FeishuFault withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new FeishuFault(status, Map.copyOf(more), bodyForLogId, delivery, applied);
    }

    /** This fault, given after the call has taken effect. */
    public FeishuFault afterApplying() {
        return new FeishuFault(status, headers, bodyForLogId, delivery, true);
    }

    private static FeishuFault whole(int status, UnaryOperator<String> bodyForLogId) {
        if (status < 200 || status > 599) {
            throw new IllegalArgumentException("status must be from 200 to 599, not " + status);
        }
        return new FeishuFault(status, Map.of(), bodyForLogId, Delivery.WHOLE, false);
    }

    int status() {
        return status;
    }

    Map<String, String> headers() {
        return headers;
    }

    String body(String logId) {
        return bodyForLogId.apply(logId);
    }

    Delivery delivery() {
        return delivery;
    }

    boolean applied() {
        return applied;
    }
}
