package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Team;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Who may approve, judged without the library's own matching. No ids means anyone of the organisation. */
record Panel(List<String> ids, int required, boolean exceptRequester, boolean isTeam) {
    static final List<String> PEOPLE = Stream.of("alice", "bob", "carol", "dave")
            .map(World.PRIVATE::concat)
            .toList();

    /** Each person's second id, in the order of {@link #PEOPLE}. */
    static final List<String> ALIASES = PEOPLE.stream().map(id -> id + "2").toList();

    Panel(List<String> ids, int required, boolean exceptRequester) {
        this(ids, required, exceptRequester, false);
    }

    /** Returns a run's approvers, who are often a team. */
    static Panel rollForRun(World world) {
        Panel panel = roll(world);
        if (panel.ids.isEmpty() || world.dice.percent(60)) {
            return panel;
        }
        return new Panel(panel.ids, world.dice.between(1, panel.ids.size()), panel.exceptRequester, true);
    }

    Panel asTeamOf(List<String> members) {
        return new Panel(members, required, exceptRequester, true);
    }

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

    /** Returns any person, under one or both of their ids, and now and then under a blank one. */
    static Operator anyone(World world) {
        Dice dice = world.dice;
        int person = dice.below(PEOPLE.size());
        String id = PEOPLE.get(person);
        String alias = ALIASES.get(person);
        if (dice.percent(2)) {
            return Operator.of(" ");
        }
        Operator operator =
                dice.percent(20) ? Operator.of(alias, id) : dice.percent(35) ? Operator.of(id) : Operator.of(id, alias);
        return person == 0 && world.conditions.hasOutsider() ? operator.asOutsider() : operator;
    }

    /** Returns a new object for the same person, with any further ids. */
    static Operator copyOf(Operator person, String... furtherIds) {
        Operator copy = Operator.of(
                person.id(),
                Stream.concat(person.ids().stream(), Stream.of(furtherIds)).toArray(String[]::new));
        return person.isOutsider() ? copy.asOutsider() : copy;
    }

    boolean includes(Operator operator) {
        for (String id : operator.ids()) {
            if (ids.isEmpty() ? !operator.isOutsider() : ids.contains(id)) {
                return true;
            }
        }
        return false;
    }

    Approvers toApprovers() {
        return toApprovers(null);
    }

    Approvers toApprovers(Team team) {
        Approvers approvers = (team != null
                        ? Approvers.from(team)
                        : ids.isEmpty() ? Approvers.anyone() : Approvers.of(ids))
                .requiring(required);
        return exceptRequester ? approvers.exceptRequester() : approvers;
    }

    @Override
    public String toString() {
        return required + " of " + (isTeam ? "the team " : "") + (ids.isEmpty() ? "anyone" : ids)
                + (exceptRequester ? " except the requester" : "");
    }
}
