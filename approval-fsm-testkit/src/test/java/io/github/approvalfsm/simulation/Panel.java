package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Who may approve, judged without the library's own matching. No ids means anyone. */
record Panel(List<String> ids, int required) {
    static final List<String> PEOPLE = Stream.of("alice", "bob", "carol", "dave")
            .map(World.PRIVATE::concat)
            .toList();

    /** Each person's second id, in the order of {@link #PEOPLE}. */
    static final List<String> ALIASES = PEOPLE.stream().map(id -> id + "2").toList();

    static Panel roll(Dice dice) {
        List<String> ids = new ArrayList<>();
        for (int person = 0; person < PEOPLE.size() - 1; person++) {
            if (dice.percent(70)) {
                ids.add((dice.percent(85) ? PEOPLE : ALIASES).get(person));
            }
        }
        return new Panel(ids, dice.percent(25) ? dice.between(1, ids.isEmpty() ? 3 : ids.size()) : 1);
    }

    boolean includes(Operator operator) {
        for (String id : operator.ids()) {
            if (ids.isEmpty() || ids.contains(id)) {
                return true;
            }
        }
        return false;
    }

    Approvers toApprovers() {
        return (ids.isEmpty() ? Approvers.anyone() : Approvers.of(ids)).requiring(required);
    }

    @Override
    public String toString() {
        return required + " of " + (ids.isEmpty() ? "anyone" : ids);
    }
}
