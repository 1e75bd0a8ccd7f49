package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Counts people, not ids. */
final class Votes {
    private Votes() {}

    /** Adds a vote. Every earlier vote that shares an id with it is the same person's, and is merged into one. */
    static List<Operator> with(List<Operator> votes, Operator voter) {
        if (votes.isEmpty()) {
            return List.of(voter);
        }
        List<Operator> people = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        int place = votes.size();
        for (Operator earlier : votes) {
            if (Collections.disjoint(earlier.ids(), voter.ids())) {
                people.add(earlier);
            } else {
                place = Math.min(place, people.size());
                ids.addAll(earlier.ids());
            }
        }
        ids.addAll(voter.ids());
        Operator merged = Operator.of(ids.remove(0), ids.toArray(String[]::new));
        people.add(place, voter.isOutsider() ? merged.asOutsider() : merged);
        return List.copyOf(people);
    }
}
