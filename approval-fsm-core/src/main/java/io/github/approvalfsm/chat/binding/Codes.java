package io.github.approvalfsm.chat.binding;

import java.util.regex.Pattern;

/** The shape of a request's code as people type it. Any thread may use it. */
public final class Codes {
    /**
     * Matches a code in {@linkplain Inputs#fold folded} text, with a group for each half. It has digits in its second and
     * fourth places, and a letter in its first or third. It may lack its hyphen.
     */
    public static final String SHAPE =
            "(?![0-9]{3})([a-z0-9][0-9][a-z0-9])\\p{Pd}?([0-9][a-z0-9]{2})(?![a-z0-9]|[_/][a-z0-9])";

    private static final Pattern ANYWHERE = Pattern.compile("(?<![a-z0-9])" + SHAPE);

    private Codes() {}

    /** Returns whether a word of the text could be a code, so that a binding must not delay its message. */
    public static boolean mayBeIn(String text) {
        return ANYWHERE.matcher(Inputs.fold(text)).find();
    }
}
