package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * The app in one workspace, to which its people belong. One app may be installed in several,
 * and signs for all with one secret, so the installation that a payload names need not be the bot's own.
 *
 * @param organisation the Enterprise Grid organisation, or empty
 */
record Installation(String botUserId, String workspace, String organisation) {
    /** Reads the result of {@code auth.test}, or one of an event's {@code authorizations}. */
    static Installation of(JsonNode json) {
        return new Installation(
                json.path("is_bot").asBoolean(true) ? Json.text(json, "/user_id") : "",
                Json.text(json, "/team_id"),
                Json.text(json, "/enterprise_id"));
    }

    static Installation namedInEvent(JsonNode payload) {
        // In a shared channel the envelope's own team may be the other side's.
        return of(payload.has("authorizations") ? payload.at("/authorizations/0") : payload);
    }

    /** Returns whether this is the id of the bot's workspace or of its organisation. */
    boolean includes(String team) {
        return !team.isEmpty() && (team.equals(workspace) || team.equals(organisation));
    }

    @Override
    public String toString() {
        return "Installation[]";
    }
}
