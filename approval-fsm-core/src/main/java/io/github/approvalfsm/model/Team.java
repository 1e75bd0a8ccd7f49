package io.github.approvalfsm.model;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * People whose membership changes while the bot runs. Name them with {@link Approvers#from}. Thread-safe, and one team
 * may serve any number of runs and engines. Among replicas, each has a team of its own to keep up to date.
 */
public final class Team {
    private final Set<Runnable> watchers = new LinkedHashSet<>();
    private volatile Set<String> members;

    private Team(Set<String> members) {
        this.members = members;
    }

    /** The same as {@link #of(Collection)}. */
    public static Team of(String... ids) {
        return of(Arrays.asList(Objects.requireNonNull(ids, "members is null")));
    }

    /**
     * Makes a team of these people. An empty team is nobody.
     *
     * @throws IllegalArgumentException if an id is blank or over {@link Limits#ID_LENGTH}
     */
    public static Team of(Collection<String> ids) {
        return new Team(checked(ids));
    }

    /**
     * Replaces the members. Once this returns, a removed person's clicks, votes and grants count nowhere until they are
     * back, and a new member may decide what already waits. Decisions that were made stand, and this never approves
     * anything by itself. It waits for no run: cards catch up, and new members are told, on their engine's executor.
     *
     * @throws IllegalArgumentException as {@link #of(Collection)} does, and then nothing changes
     */
    public void replace(Collection<String> ids) {
        members = checked(ids);
        watchersNow().forEach(Runnable::run);
    }

    /**
     * Has {@code watcher} run after each {@link #replace}, on the thread that called that. This is how an engine follows
     * the team. A watcher must return quickly, and must not throw.
     */
    public synchronized void watch(Runnable watcher) {
        watchers.add(Objects.requireNonNull(watcher, "watcher is null"));
    }

    /** Undoes {@link #watch}. A {@link #replace} that is under way may still run the watcher. */
    public synchronized void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }

    private synchronized List<Runnable> watchersNow() {
        return List.copyOf(watchers);
    }

    /** Returns the members as they are now, in the order given. The set never changes. */
    public Set<String> members() {
        return members;
    }

    private static Set<String> checked(Collection<String> ids) {
        return Approvers.checked(Objects.requireNonNull(ids, "members is null"), "member id");
    }

    @Override
    public String toString() {
        return "Team[" + members.size() + "]";
    }
}
