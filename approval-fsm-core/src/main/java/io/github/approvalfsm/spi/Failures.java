package io.github.approvalfsm.spi;

import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Helps a binding log what a host's code throws. A message may quote a request, a person's words or a secret. */
public final class Failures {
    // A chain of causes can be a loop.
    private static final int MOST_CAUSES = 16;

    private Failures() {}

    /** Returns what a dependent stage's {@link CompletionException} wraps, or else the failure itself. Any thread may call it. */
    public static Throwable unwrapped(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    /**
     * Returns a stand-in to log, which has the class name and stack trace of the failure and of up to 16 causes, but none
     * of their messages or suppressed exceptions. Any thread may call it.
     */
    public static Throwable withoutMessages(Throwable failure) {
        return new StandIn(failure, MOST_CAUSES);
    }

    private static final class StandIn extends Exception {
        private static final long serialVersionUID = 1;

        StandIn(Throwable failure, int causes) {
            super(failure.getClass().getName(), standInFor(failure.getCause(), causes));
            setStackTrace(failure.getStackTrace());
        }

        private static @Nullable StandIn standInFor(@Nullable Throwable cause, int causes) {
            return cause == null || causes == 0 ? null : new StandIn(cause, causes - 1);
        }
    }
}
