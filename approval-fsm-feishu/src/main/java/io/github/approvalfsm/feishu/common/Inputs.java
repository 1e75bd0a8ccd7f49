package io.github.approvalfsm.feishu.common;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import java.util.Objects;

/** Tidies what hosts and people hand in. No message repeats a value. */
public final class Inputs {
    private Inputs() {}

    /** Drops the white space that pasting and secret files leave around a setting. */
    public static String setting(String value, String name) {
        if (Objects.requireNonNull(value, name + " is null").isBlank()) {
            throw new IllegalArgumentException(name + " is blank");
        }
        return value.strip();
    }

    /** Evens out letter case and width, one character for one, so that positions stay the same. */
    public static String fold(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            char narrow = c >= '！' && c <= '～' ? (char) (c - '！' + '!') : c;
            chars[i] = c == '\u3000' ? ' ' : Character.toLowerCase(narrow);
        }
        return new String(chars);
    }

    /** Cuts a typed comment to the engine's limit, so that its length never costs the rejection. */
    public static String comment(String typed) {
        String comment = typed.strip();
        if (comment.length() <= Limits.COMMENT_LENGTH) {
            return comment;
        }
        int end = Limits.COMMENT_LENGTH - 1;
        return comment.substring(0, Character.isLowSurrogate(comment.charAt(end)) ? end - 1 : end) + "…";
    }

    /** Returns whether the engine would take the text as an id. */
    public static boolean isId(String text) {
        return !text.isBlank() && text.length() <= Limits.ID_LENGTH;
    }

    /** Reads a person's ids. One that is too long to be an approver's is left out. */
    public static Operator operator(JsonNode ids) {
        return Operator.of(id(ids, "/open_id"), id(ids, "/union_id"), id(ids, "/user_id"));
    }

    /** Reads a person's ids, and marks them if their tenant is not the one in which the event's app is installed. */
    public static Operator operator(JsonNode ids, String tenant, JsonNode payload) {
        String ours = Json.text(payload, "/header/tenant_key");
        return tenant.isEmpty() || ours.isEmpty() || tenant.equals(ours)
                ? operator(ids)
                : operator(ids).asOutsider();
    }

    private static String id(JsonNode ids, String pointer) {
        String id = Json.text(ids, pointer);
        return id.length() <= Limits.ID_LENGTH ? id : "";
    }
}
