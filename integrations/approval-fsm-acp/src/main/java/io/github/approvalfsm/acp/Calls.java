package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** A session's latest tool calls. Those that are over are kept too, so that a repeated update is not taken for a new call. */
final class Calls {
    private static final int MOST = 1000;

    private final Map<String, Call> byId = new LinkedHashMap<>(16, 0.75f, true);

    /**
     * Returns the call that an update or a permission request is about. The ids are the model's, which may use one
     * again, so anything but a plain update starts a new call once the old one is over or refused.
     */
    Call of(JsonNode toolCall, boolean mayBeNew) {
        String id = toolCall.path("toolCallId").asText();
        Call call = byId.get(id);
        if (call == null || id.isEmpty() || (mayBeNew && (call.isOver() || call.wasRefused()))) {
            call = new Call();
            byId.put(id, call);
        }
        if (byId.size() > MOST) {
            byId.remove(byId.keySet().iterator().next());
        }
        return call;
    }

    boolean isAnyUnderWay() {
        return byId.values().stream().anyMatch(Call::isUnderWay);
    }

    Collection<Call> all() {
        return byId.values();
    }
}
