package io.github.approvalfsm.model;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a run came from, which its cards show: a title such as "Release 1.4", and who asked for the work. */
public final class Origin {
    /** The longest title, in characters. */
    public static final int TITLE_LENGTH = 200;

    private static final Origin UNKNOWN = new Origin("", null);

    private final String title;
    private final @Nullable Operator requester;

    private Origin(String title, @Nullable Operator requester) {
        this.title = title;
        this.requester = requester;
    }

    /**
     * Names a run for people. The title is untrusted text: a card masks it and shows it literally.
     *
     * @throws IllegalArgumentException if it is blank or over {@link #TITLE_LENGTH}
     */
    public static Origin of(String title) {
        return new Origin(
                Checks.notBlank(Checks.atMost(TITLE_LENGTH, title, "origin"), "origin")
                        .strip(),
                null);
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
        if (Objects.requireNonNull(requester, "requester is null").ids().isEmpty()) {
            throw new IllegalArgumentException("requester has no id");
        }
        return new Origin(title, requester);
    }

    /** Returns the title, or an empty string. */
    public String title() {
        return title;
    }

    /** Returns who started the run, if that is known. */
    public Optional<Operator> requester() {
        return Optional.ofNullable(requester);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Origin that && title.equals(that.title) && Objects.equals(requester, that.requester);
    }

    @Override
    public int hashCode() {
        return Objects.hash(title, requester);
    }

    @Override
    public String toString() {
        return "Origin[]";
    }
}
