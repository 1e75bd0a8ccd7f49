package io.github.approvalfsm.examples.remoteruntime;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** The runtime's events, for runs that all use one chat. */
final class Events {
    static final String CHAT = "oc_team";

    private Events() {}

    static String requested(String runId, String requestId) {
        return event("permission_requested", runId)
                .put("request_id", requestId)
                .put("tool", "bash")
                .put("target", "rm -rf build")
                .toString();
    }

    static String resolved(String runId, String requestId, String decision) {
        return event("permission_resolved", runId)
                .put("request_id", requestId)
                .put("decision", decision)
                .toString();
    }

    static String finished(String runId, String requestId, String status, String note) {
        return event("tool_finished", runId)
                .put("request_id", requestId)
                .put("status", status)
                .put("note", note)
                .toString();
    }

    static String ended(String runId) {
        return event("run_ended", runId).toString();
    }

    private static ObjectNode event(String type, String runId) {
        return Json.object().put("type", type).put("run_id", runId).put("chat", CHAT);
    }
}
