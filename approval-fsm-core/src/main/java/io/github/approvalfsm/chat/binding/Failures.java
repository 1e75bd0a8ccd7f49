package io.github.approvalfsm.chat.binding;

import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.text.VisibleText;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Helps a binding log what a host's code throws. A message may quote a request, a person's words or a secret. */
public final class Failures {
    // A chain of causes can be a loop.
    private static final int MOST_CAUSES = 16;

    private static final int LONGEST_MESSAGE = 1_000;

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
        return new StandIn(failure, thrown -> "", MOST_CAUSES);
    }

    /**
     * Returns a stand-in like {@link #withoutMessages}, which also has each message: masked, on one line, and cut at 1,000
     * characters. A message for which the masker throws is left out. It calls the masker on this thread.
     */
    public static Throwable masked(Throwable failure, Masker masker) {
        return new StandIn(failure, thrown -> maskedMessageOf(thrown, masker), MOST_CAUSES);
    }

    private static String maskedMessageOf(Throwable thrown, Masker masker) {
        try {
            String message = thrown.getMessage();
            return message == null
                    ? ""
                    : ": "
                            + VisibleText.line(Excerpt.of(masker.mask(message))
                                    .shortenedTo(LONGEST_MESSAGE)
                                    .marked());
        } catch (RuntimeException unmasked) {
            return "";
        }
    }

    private static final class StandIn extends Exception {
        private static final long serialVersionUID = 1;

        StandIn(Throwable failure, Function<Throwable, String> messageOf, int causes) {
            super(
                    failure.getClass().getName() + messageOf.apply(failure),
                    standInFor(failure.getCause(), messageOf, causes));
            setStackTrace(failure.getStackTrace());
        }

        private static @Nullable StandIn standInFor(
                @Nullable Throwable cause, Function<Throwable, String> messageOf, int causes) {
            return cause == null || causes == 0 ? null : new StandIn(cause, messageOf, causes - 1);
        }
    }
}
