package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Who may approve, judged without the library's own matching. No ids means anyone. */
record Panel(List<String> ids, int required, boolean exceptRequester) {
    static final List<String> PEOPLE = Stream.of("alice", "bob", "carol", "dave")
            .map(World.PRIVATE::concat)
            .toList();

    /** Each person's second id, in the order of {@link #PEOPLE}. */
    static final List<String> ALIASES = PEOPLE.stream().map(id -> id + "2").toList();

    static Panel roll(World world) {
        Dice dice = world.dice;
        List<String> ids = new ArrayList<>();
        for (int person = 0; person < PEOPLE.size() - 1; person++) {
            if (dice.percent(70)) {
                ids.add((dice.percent(85) ? PEOPLE : ALIASES).get(person));
            }
        }
        return new Panel(
                ids,
                dice.percent(25) ? dice.between(1, ids.isEmpty() ? 3 : ids.size()) : 1,
                dice.percent(world.conditions.barredRequesters()));
    }

    /** Returns those whom an escalation adds, most often the one person whom no other panel names. */
    static Panel rollOnCall(World world) {
        Panel any = roll(world);
        List<String> ids = world.dice.percent(60)
                ? List.of(PEOPLE.get(PEOPLE.size() - 1))
                : world.dice.percent(50) ? List.of() : any.ids;
        return new Panel(ids, 1, any.exceptRequester);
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
        Approvers approvers = (ids.isEmpty() ? Approvers.anyone() : Approvers.of(ids)).requiring(required);
        return exceptRequester ? approvers.exceptRequester() : approvers;
    }

    @Override
    public String toString() {
        return required + " of " + (ids.isEmpty() ? "anyone" : ids) + (exceptRequester ? " except the requester" : "");
    }
}
