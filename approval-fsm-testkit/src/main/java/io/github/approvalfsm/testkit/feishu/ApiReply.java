package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** An error or a broken response of the API, and how it is delivered. */
public final class ApiReply {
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

    private ApiReply(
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

    public static ApiReply error(int code, String message) {
        return error(400, code, message);
    }

    public static ApiReply error(int status, int code, String message) {
        Objects.requireNonNull(message, "message");
        return whole(status, logId -> {
            ObjectNode body = PlatformJson.object().put("code", code).put("msg", message);
            body.putObject("error").put("log_id", logId);
            return body.toString();
        });
    }

    public static ApiReply raw(int status, String body) {
        Objects.requireNonNull(body, "body");
        return whole(status, logId -> body);
    }

    public static ApiReply lostReply() {
        return new ApiReply(200, Map.of(), logId -> "", Delivery.DROPPED, true);
    }

    public static ApiReply stalledBody() {
        return new ApiReply(200, Map.of(), logId -> "{", Delivery.STALLED_BODY, false);
    }

    public ApiReply withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new ApiReply(status, Map.copyOf(more), bodyForLogId, delivery, applied);
    }

    public ApiReply afterApplying() {
        return new ApiReply(status, headers, bodyForLogId, delivery, true);
    }

    private static ApiReply whole(int status, UnaryOperator<String> bodyForLogId) {
        if (status < 200 || status > 599) {
            throw new IllegalArgumentException("status must be from 200 to 599, not " + status);
        }
        return new ApiReply(status, Map.of(), bodyForLogId, Delivery.WHOLE, false);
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
