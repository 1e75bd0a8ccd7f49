package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How an approved tool went. A note is untrusted text: a card masks it, shows it literally, and keeps its first 200
 * characters. Any note will do, so an exception's message can be passed as it is.
 *
 * @param status whether the tool ran, and to what end
 * @param note the note, unmasked and cut to {@link Limits#COMMENT_LENGTH}, or an empty string
 */
public record Execution(Status status, String note) {
    /** Whether the tool ran, and to what end. */
    public enum Status {
        /** It ran to its end. */
        SUCCEEDED,
        /** It ran, or began to, and failed. */
        FAILED,
        /** It never ran. */
        SKIPPED
    }

    /** Cuts a long note, and takes null for none. */
    public Execution(Status status, @Nullable String note) {
        this.status = Objects.requireNonNull(status, "status is null");
        this.note = Checks.cut(Limits.COMMENT_LENGTH, note);
    }

    /** The tool ran to its end. */
    public static Execution succeeded() {
        return succeeded("");
    }

    /** The tool ran to its end, and the card should say {@code note}. */
    public static Execution succeeded(@Nullable String note) {
        return new Execution(Status.SUCCEEDED, note);
    }

    /** The tool failed. */
    public static Execution failed(@Nullable String note) {
        return new Execution(Status.FAILED, note);
    }

    /** The tool never ran, though it was approved. */
    public static Execution skipped(@Nullable String note) {
        return new Execution(Status.SKIPPED, note);
    }

    @Override
    public String toString() {
        return "Execution[" + status + "]";
    }
}
