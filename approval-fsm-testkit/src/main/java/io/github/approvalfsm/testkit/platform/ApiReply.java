package io.github.approvalfsm.testkit.platform;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A response of the API, and how it is delivered.
 *
 * @param applied whether a call that is scripted to get this response still takes effect
 */
public record ApiReply(int status, Map<String, String> headers, String body, Delivery delivery, boolean applied) {
    /** How much of the response arrives. */
    public enum Delivery {
        WHOLE,
        STALLED_BODY,
        DROPPED
    }

    public static ApiReply raw(int status, String body) {
        if (status < 200 || status > 599) {
            throw new IllegalArgumentException("status must be from 200 to 599, not " + status);
        }
        return new ApiReply(status, Map.of(), Objects.requireNonNull(body, "body"), Delivery.WHOLE, false);
    }

    public static ApiReply lostReply() {
        return new ApiReply(200, Map.of(), "", Delivery.DROPPED, true);
    }

    public static ApiReply stalledBody() {
        return new ApiReply(200, Map.of(), "{", Delivery.STALLED_BODY, false);
    }

    public ApiReply withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new ApiReply(status, Map.copyOf(more), body, delivery, applied);
    }

    public ApiReply afterApplying() {
        return new ApiReply(status, headers, body, delivery, true);
    }
}
