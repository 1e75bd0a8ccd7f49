package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.util.Objects;
import java.util.Optional;

/**
 * Where a run came from, which its cards show.
 *
 * @param title a name for people, such as "Release 1.4", or an empty string
 * @param requester who started the run, if that is known
 */
public record Origin(String title, Optional<Operator> requester) {
    /** The longest title, in characters. */
    public static final int TITLE_LENGTH = 200;

    private static final Origin UNKNOWN = new Origin("", Optional.empty());

    /** Refuses a title over {@link #TITLE_LENGTH}, and a requester with no id. */
    public Origin {
        title = Checks.atMost(TITLE_LENGTH, title, "origin").strip();
        if (requester.isPresent() && requester.get().ids().isEmpty()) {
            throw new IllegalArgumentException("requester has no id");
        }
    }

    /**
     * Names a run for people. The title is untrusted text: a card masks it and shows it literally.
     *
     * @throws IllegalArgumentException if it is blank or over {@link #TITLE_LENGTH}
     */
    public static Origin of(String title) {
        return new Origin(Checks.notBlank(title, "origin"), Optional.empty());
    }

    /** Returns the origin with no title and no requester, which a run has by default. */
    public static Origin unknown() {
        return UNKNOWN;
    }

    /**
     * Returns this origin with the person who started the run. Give all of their ids, since
     * {@link Approvers#exceptRequester()} can leave out only those that it knows.
     *
     * @throws IllegalArgumentException if the operator has no id
     */
    public Origin requestedBy(Operator requester) {
        return new Origin(title, Optional.of(Objects.requireNonNull(requester, "requester is null")));
    }

    @Override
    public String toString() {
        return "Origin[]";
    }
}
