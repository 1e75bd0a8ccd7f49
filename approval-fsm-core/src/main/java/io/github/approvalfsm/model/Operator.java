package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A person who clicked or wrote, under every id that the platform gave for them. */
public final class Operator {
    private final List<String> ids;
    private final boolean isOutsider;

    private Operator(List<String> ids, boolean isOutsider) {
        this.ids = ids;
        this.isOutsider = isOutsider;
    }

    /**
     * Names one person. White space around an id is dropped, and so is a blank id, because platforms leave some
     * out. An operator with no id left can approve nothing.
     *
     * @throws IllegalArgumentException if an id is over {@link Limits#ID_LENGTH}
     */
    public static Operator of(String id, String... otherIds) {
        List<String> ids = new ArrayList<>(1 + Objects.requireNonNull(otherIds, "otherIds is null").length);
        add(ids, id);
        for (String other : otherIds) {
            add(ids, other);
        }
        return new Operator(List.copyOf(ids), false);
    }

    private static void add(List<String> ids, String id) {
        String stripped = Checks.atMost(Limits.ID_LENGTH, id, "operator id").strip();
        if (!stripped.isEmpty() && !ids.contains(stripped)) {
            ids.add(stripped);
        }
    }

    /** Returns the first id, which cards show, or an empty string if there is none. */
    public String id() {
        return ids.isEmpty() ? "" : ids.get(0);
    }

    /** Returns every id, in the order given. */
    public List<String> ids() {
        return ids;
    }

    /**
     * Returns this person, marked as a guest or as a member of another organisation than the bot's. An outsider
     * starts no task and is not among {@link Approvers#anyone()}, but decides
     * like anybody else where approvers name them.
     */
    public Operator asOutsider() {
        return new Operator(ids, true);
    }

    /** Returns whether the binding has marked this person {@link #asOutsider}. */
    public boolean isOutsider() {
        return isOutsider;
    }

    /** Compares the ids alone, since the mark of an outsider does not make another person. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Operator that && ids.equals(that.ids);
    }

    @Override
    public int hashCode() {
        return ids.hashCode();
    }

    @Override
    public String toString() {
        return "Operator[" + ids.size() + " ids]";
    }
}
