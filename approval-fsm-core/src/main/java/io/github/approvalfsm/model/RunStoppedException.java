package io.github.approvalfsm.model;

import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Ends an agent whose run a person has stopped. A gate throws it in place of running a tool. It is no failure. */
public final class RunStoppedException extends CancellationException {
    private static final long serialVersionUID = 1;
    private static final int MOST_WRAPPERS = 16;

    /** Makes one, with a message that names nobody. */
    public RunStoppedException() {
        super("a person stopped the run");
    }

    /** Returns whether {@code thrown} is one of these, or wraps one as frameworks do. */
    public static boolean caused(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MOST_WRAPPERS)
                .anyMatch(RunStoppedException.class::isInstance);
    }
}
