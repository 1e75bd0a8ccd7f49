package io.github.approvalfsm.machine.text;

import java.util.regex.Pattern;

/** A row of {@link Places} for one name: patterns for the gap before the value and, unless empty, for what follows. */
record Place(String name, Kind kind, Pattern gap, Pattern follower) {
    enum Kind {
        /** Only sounds like a secret's place, so later rows are not tried. */
        NOTHING,
        /** People choose these, so anything but words may be one. */
        PASSWORD,
        /** Has letters and digits, or is generated. */
        TOKEN,
        /** Often a name or a setting, so only a generated value counts. */
        KEY,
        /** A generated part of a URL. */
        SEGMENT
    }

    boolean isFor(String word) {
        int ending = name.indexOf('*') + 1;
        int length = name.length() - ending;
        boolean endsAlike = word.regionMatches(word.length() - length, name, ending, length);
        return endsAlike && (ending == 0 ? word.length() == length : word.regionMatches(0, name, 0, ending - 1));
    }
}
