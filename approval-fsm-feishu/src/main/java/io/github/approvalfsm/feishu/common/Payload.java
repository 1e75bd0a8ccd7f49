package io.github.approvalfsm.feishu.common;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.MessagePlace;
import java.util.Optional;

/** Reads the people and places that events, callbacks and responses name. */
public final class Payload {
    private Payload() {}

    /** Reads a person's ids. One that is too long to be an approver's is left out. */
    public static Operator person(JsonNode ids) {
        return Operator.of(id(ids, "/open_id"), id(ids, "/union_id"), id(ids, "/user_id"));
    }

    /** Reads a person's ids, and marks them if their tenant is not the one in which the event's app is installed. */
    public static Operator person(JsonNode ids, String tenant, JsonNode payload) {
        String ours = Json.text(payload, "/header/tenant_key");
        return tenant.isEmpty() || ours.isEmpty() || tenant.equals(ours)
                ? person(ids)
                : person(ids).asOutsider();
    }

    /** Reads a message as Feishu describes it, which is the same in an event and in the response to a send. */
    public static MessagePlace place(JsonNode message) {
        String root = Json.text(message, "/root_id");
        return new MessagePlace(
                Json.text(message, "/chat_id"),
                // An ordinary reply has a root too, so only a thread's id shows that there is a thread.
                Json.text(message, "/thread_id").isEmpty()
                        ? Optional.empty()
                        : Optional.of(root.isEmpty() ? Json.text(message, "/message_id") : root));
    }

    private static String id(JsonNode ids, String pointer) {
        String id = Json.text(ids, pointer);
        return id.length() <= Limits.ID_LENGTH ? id : "";
    }
}
