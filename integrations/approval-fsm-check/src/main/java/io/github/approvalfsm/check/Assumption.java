package io.github.approvalfsm.check;

import java.util.Locale;

/** Something that a binding takes for granted about its platform. Each platform lists its own in an enum. */
public interface Assumption {
    String name();

    /** Returns the assumption as a sentence, without its full stop. */
    String claim();

    /** Returns the name under which the check prints it and the manual lists it. */
    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
