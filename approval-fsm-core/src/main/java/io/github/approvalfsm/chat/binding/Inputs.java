package io.github.approvalfsm.chat.binding;

import io.github.approvalfsm.model.Limits;
import java.util.Objects;

/** Checks and tidies what hosts and people hand in. No error message repeats a value, since it may be a secret. */
public final class Inputs {
    private Inputs() {}

    /**
     * Returns a setting without the white space that pasting and secret files leave around it.
     *
     * @throws IllegalArgumentException if it is blank
     */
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
}
