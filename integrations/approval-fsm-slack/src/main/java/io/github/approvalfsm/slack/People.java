package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.model.Operator;
import java.util.List;

/** Reads who clicked or wrote, and marks people whose workspace is not the one in which the app is installed. */
final class People {
    private People() {}

    static Operator whoClicked(JsonNode payload) {
        // A click's "team" is the app's, and is null where the app is installed for a whole organisation.
        return person(
                Json.text(payload, "/user/id"),
                Json.text(payload, "/user/team_id"),
                List.of(Json.text(payload, "/team/id"), Json.text(payload, "/enterprise/id")),
                false);
    }

    static Operator whoWrote(JsonNode payload) {
        JsonNode event = payload.path("event");
        // In a shared channel the envelope's own team may be the other side's.
        JsonNode installation = payload.has("authorizations") ? payload.at("/authorizations/0") : payload;
        return person(
                Json.text(event, "/user"),
                Json.text(event, event.hasNonNull("user_team") ? "/user_team" : "/team"),
                List.of(Json.text(installation, "/team_id"), Json.text(installation, "/enterprise_id")),
                payload.path("is_ext_shared_channel").asBoolean());
    }

    private static Operator person(String id, String theirTeam, List<String> ourTeams, boolean isSharedChannel) {
        Operator person = Operator.of(Inputs.isId(id) ? id : "");
        boolean isOutsider = theirTeam.isEmpty() ? isSharedChannel : !ourTeams.contains(theirTeam);
        return isOutsider ? person.asOutsider() : person;
    }
}
