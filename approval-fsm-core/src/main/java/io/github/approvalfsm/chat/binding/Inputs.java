package io.github.approvalfsm.chat.binding;

import io.github.approvalfsm.model.Limits;
import java.util.Map;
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

    /** Returns the value of an HTTP header, whatever the letter case of its name, or an empty string. */
    public static String header(Map<String, String> headers, String name) {
        for (Map.Entry<String, String> header : headers.entrySet()) {
            if (name.equalsIgnoreCase(header.getKey()) && header.getValue() != null) {
                return header.getValue();
            }
        }
        return "";
    }

    /** Returns whether the engine would take the text as an id. */
    public static boolean isId(String text) {
        return !text.isBlank() && text.length() <= Limits.ID_LENGTH;
    }
}
