package io.github.approvalfsm.feishu.common;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;

/** Reads the people that events and callbacks name. */
public final class Operators {
    private Operators() {}

    /** Reads a person's ids. One that is too long to be an approver's is left out. */
    public static Operator of(JsonNode ids) {
        return Operator.of(id(ids, "/open_id"), id(ids, "/union_id"), id(ids, "/user_id"));
    }

    /** Reads a person's ids, and marks them if their tenant is not the one in which the event's app is installed. */
    public static Operator of(JsonNode ids, String tenant, JsonNode payload) {
        String ours = Json.text(payload, "/header/tenant_key");
        return tenant.isEmpty() || ours.isEmpty() || tenant.equals(ours) ? of(ids) : of(ids).asOutsider();
    }

    private static String id(JsonNode ids, String pointer) {
        String id = Json.text(ids, pointer);
        return id.length() <= Limits.ID_LENGTH ? id : "";
    }
}
