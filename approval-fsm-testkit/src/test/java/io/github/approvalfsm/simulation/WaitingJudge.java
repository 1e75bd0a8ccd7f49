package io.github.approvalfsm.simulation;

import io.github.approvalfsm.WaitingRequest;
import io.github.approvalfsm.model.Operator;
import java.util.Collections;
import java.util.List;

/** A1: at rest, what is said to wait for a person is what their click would move on. */
final class WaitingJudge {
    private final World world;

    WaitingJudge(World world) {
        this.world = world;
    }

    void judgeAtRest() {
        for (int i = 0; i < Panel.PEOPLE.size(); i++) {
            Operator person = Operator.of(Panel.PEOPLE.get(i), Panel.ALIASES.get(i));
            List<WaitingRequest> found = world.nodes.stream()
                    .flatMap(node -> node.approvals.waitingFor(person).stream())
                    .toList();
            for (RunLife run : world.runs) {
                judge(
                        run,
                        person,
                        found.stream().filter(each -> each.run() == run.handle).toList());
            }
        }
    }

    private void judge(RunLife run, Operator person, List<WaitingRequest> found) {
        Ask ask = run.active;
        boolean waits = ask != null
                && ask.undecidedUntil() == VirtualTime.NEVER
                && ask.shownAt != VirtualTime.NEVER
                && wants(ask, person);
        // Whoever is entitled only as one of anyone in the escalation's chat needs a card there.
        boolean mayLackCard = waits
                && !run.rights.panelOf(ask).includes(person)
                && ask.onCall.ids().isEmpty();
        List<String> ids = found.stream().map(each -> each.request().id()).toList();
        if (!ids.equals(waits ? List.of(ask.request.id()) : List.of()) && !(mayLackCard && ids.isEmpty())) {
            world.breach("A1", run, world.now(), ids + " is said to wait for " + person.id());
        } else if (!found.isEmpty()) {
            world.reached.add("WAITS_FOR_SOMEONE");
            if (!found.get(0).cards().stream().allMatch(card -> world.chats.card(card.id()).ask == ask)) {
                world.breach("A1", run, world.now(), ask + " is listed with another request's card");
            }
        }
    }

    private static boolean wants(Ask ask, Operator person) {
        Rights rights = ask.run.rights;
        boolean hasVoted = ask.voters.stream().anyMatch(voter -> !Collections.disjoint(voter.ids(), person.ids()));
        return rights.mayReject(ask, person, ask.countsAsEscalated)
                && !rights.isBarred(ask, person)
                && (!hasVoted || ask.voters.size() >= rights.panelOf(ask).required());
    }
}
