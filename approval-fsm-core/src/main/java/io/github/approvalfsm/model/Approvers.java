package io.github.approvalfsm.model;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may decide a request, and how many of them must allow it. There is no default. */
public final class Approvers {
    private static final Approvers ANYONE = new Approvers(Set.of(), null, 1, false);

    /** Null while they follow the team. Empty means anyone only if there is no team, and {@code of} refuses that. */
    private final @Nullable Set<String> ids;

    private final @Nullable Team team;

    private final int required;
    private final boolean excludesRequester;

    private Approvers(@Nullable Set<String> ids, @Nullable Team team, int required, boolean excludesRequester) {
        this.team = team;
        this.excludesRequester = excludesRequester;
        this.ids = ids;
        this.required = required;
    }

    /** The same as {@link #of(Collection)}. */
    public static Approvers of(String... ids) {
        return of(Arrays.asList(Objects.requireNonNull(ids, "approvers is null")));
    }

    /**
     * Lets any one of these people decide. Ids are compared exactly, apart from white space around them.
     *
     * @throws IllegalArgumentException if there is no id, or one is blank or over {@link Limits#ID_LENGTH}
     */
    public static Approvers of(Collection<String> ids) {
        if (Objects.requireNonNull(ids, "approvers is null").isEmpty()) {
            throw new IllegalArgumentException("approvers is empty; name someone, or use Approvers.anyone()");
        }
        return new Approvers(checked(ids, "approver id"), null, 1, false);
    }

    /**
     * Lets any one of whoever is in the team at the time decide. A request ends {@code NOT_ACCEPTED} if the team has too
     * few members when it is asked and it cannot escalate. One that already waits goes on waiting.
     */
    public static Approvers from(Team team) {
        return new Approvers(null, Objects.requireNonNull(team, "team is null"), 1, false);
    }

    static Set<String> checked(Collection<String> ids, String name) {
        Set<String> checked = new LinkedHashSet<>();
        for (String id : ids) {
            checked.add(Limits.checkId(id, name).strip());
        }
        return Collections.unmodifiableSet(checked);
    }

    /** Lets anyone who can see the card decide, except {@linkplain Operator#asOutsider guests and other outsiders}. */
    public static Approvers anyone() {
        return ANYONE;
    }

    /**
     * Returns the same people, of whom {@code count} different ones must allow. One rejection still rejects.
     *
     * @throws IllegalArgumentException if {@code count} is under 1, or more than the ids listed
     */
    public Approvers requiring(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("requiring(" + count + ") is impossible: the least is 1");
        }
        if (team == null && !isAnyone() && count > ids().size()) {
            throw new IllegalArgumentException(
                    "requiring(" + count + ") is impossible with " + ids().size() + " different approver ids");
        }
        return new Approvers(ids, team, count, excludesRequester);
    }

    /**
     * Returns the same people, except that the run's {@link Origin#requestedBy requester} may reject but not allow. Set
     * on a run, this binds every request of it for good. A request ends {@code NOT_ACCEPTED} if the run names no
     * requester, or if too few people would be left.
     */
    public Approvers exceptRequester() {
        return new Approvers(ids, team, required, true);
    }

    /** Returns whether the run's requester is kept from allowing; false by default. */
    public boolean excludesRequester() {
        return excludesRequester;
    }

    /** Returns the listed ids or the team's members now, in the order given; empty for {@link #anyone()}. */
    public Set<String> ids() {
        return ids != null ? ids : Objects.requireNonNull(team).members();
    }

    /** Returns whether these change with a {@link Team}. */
    public boolean followsTeam() {
        return ids == null;
    }

    /** Returns the team that these follow, if they do. */
    public Optional<Team> team() {
        return followsTeam() ? Optional.ofNullable(team) : Optional.empty();
    }

    /** Returns these approvers as they are now. The result does not follow a team. */
    public Approvers snapshot() {
        return followsTeam() ? new Approvers(ids(), team, required, excludesRequester) : this;
    }

    /** Returns whether anyone who can see the card may decide. */
    public boolean isAnyone() {
        return team == null && ids().isEmpty();
    }

    /** Returns how many different people must allow a request; 1 by default. */
    public int required() {
        return required;
    }

    /** Returns whether any id of {@code operator} is among these. An operator without an id never is. */
    public boolean includes(Operator operator) {
        for (String id : operator.ids()) {
            if (isAnyone() ? !operator.isOutsider() : ids().contains(id)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Approvers that
                && required == that.required
                && excludesRequester == that.excludesRequester
                && Objects.equals(team, that.team)
                && Objects.equals(ids, that.ids);
    }

    @Override
    public int hashCode() {
        return Objects.hash(ids, team, required, excludesRequester);
    }

    @Override
    public String toString() {
        return "Approvers[" + required + " of " + (isAnyone() ? "anyone" : ids().size()) + "]";
    }
}
