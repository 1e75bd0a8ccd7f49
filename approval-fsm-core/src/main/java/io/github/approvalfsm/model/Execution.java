package io.github.approvalfsm.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How an approved tool went. A note is untrusted text: a card masks it, shows it literally, and keeps its first 200
 * characters. Each method that takes one throws {@link IllegalArgumentException} past {@link Limits#COMMENT_LENGTH}.
 */
public final class Execution {
    /** Whether the tool ran, and to what end. */
    public enum Status {
        /** It ran to its end. */
        SUCCEEDED,
        /** It ran, or began to, and failed. */
        FAILED,
        /** It never ran. */
        SKIPPED
    }

    private final Status status;
    private final String note;

    private Execution(Status status, String note) {
        this.status = status;
        this.note = Limits.checkComment(note, "note");
    }

    /** The tool ran to its end. */
    public static Execution succeeded() {
        return succeeded("");
    }

    /** The tool ran to its end, and the card should say {@code note}. */
    public static Execution succeeded(String note) {
        return new Execution(Status.SUCCEEDED, note);
    }

    /** The tool failed. The note may be empty. */
    public static Execution failed(String note) {
        return new Execution(Status.FAILED, note);
    }

    /** The tool never ran, though it was approved. The note may be empty. */
    public static Execution skipped(String note) {
        return new Execution(Status.SKIPPED, note);
    }

    /** Returns whether the tool ran, and to what end. */
    public Status status() {
        return status;
    }

    /** Returns the note, unmasked, or an empty string. */
    public String note() {
        return note;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Execution that && status == that.status && note.equals(that.note);
    }

    @Override
    public int hashCode() {
        return Objects.hash(status, note);
    }

    @Override
    public String toString() {
        return "Execution[" + status + "]";
    }
}
