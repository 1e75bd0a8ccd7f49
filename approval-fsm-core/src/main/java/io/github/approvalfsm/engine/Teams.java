package io.github.approvalfsm.engine;

import io.github.approvalfsm.model.Team;
import java.util.Set;

/** The teams that one run watches, so that whoever joins one is told at once. The caller holds the run's lock. */
final class Teams {
    private final Runnable onChange;
    private Set<Team> watched = Set.of();

    Teams(Runnable onChange) {
        this.onChange = onChange;
    }

    /** Watches these teams and no others. Returns whether they differ from those that it watched. */
    boolean watchOnly(Set<Team> teams) {
        if (teams.equals(watched)) {
            return false;
        }
        teams.forEach(team -> team.watch(onChange));
        watched.stream().filter(team -> !teams.contains(team)).forEach(team -> team.unwatch(onChange));
        watched = teams;
        return true;
    }
}
