package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.model.Operator;
import java.util.stream.Stream;

/**
 * The app in one workspace, which tells that workspace's people from outsiders. One app may be installed in several,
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

    static Installation namedInClick(JsonNode payload) {
        return new Installation("", Json.text(payload, "/team/id"), Json.text(payload, "/enterprise/id"));
    }

    Operator whoClicked(JsonNode payload) {
        return person(Json.text(payload, "/user/id"), Json.text(payload, "/user/team_id"));
    }

    Operator whoWrote(JsonNode payload) {
        JsonNode event = payload.path("event");
        String id = Json.text(event, "/user");
        String team = Json.text(event, event.hasNonNull("user_team") ? "/user_team" : "/team");
        // Whoever writes in a channel that is not shared belongs to the organisation that received the event.
        JsonNode isShared = payload.path("is_ext_shared_channel");
        Installation receiver = namedInEvent(payload);
        if (team.isEmpty() && !isShared.asBoolean()) {
            return person(id, receiver.workspace, receiver.organisation);
        }
        return isShared.asBoolean(true) ? person(id, team) : person(id, team, receiver.organisation);
    }

    /** Marks a person as an outsider unless one of their teams is known to be this workspace or its organisation. */
    private Operator person(String id, String... teams) {
        Operator person = Operator.of(Inputs.isId(id) ? id : "");
        boolean isOurs = Stream.of(teams)
                .anyMatch(team -> !team.isEmpty() && (team.equals(workspace) || team.equals(organisation)));
        return isOurs ? person : person.asOutsider();
    }

    @Override
    public String toString() {
        return "Installation[]";
    }
}
