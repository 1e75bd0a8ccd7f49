package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.ClickResult.Progress;
import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Counts votes and grants (C7, C8, N6) and moves deadlines (N7), from what the host did and which clicks were accepted.
 * It works through the events in their order, but only when asked, because the audit trail comes with a delay.
 */
final class Tally {
    private record Event(Moment at, Consumer<Moment> count) {}

    private final World world;
    private final List<Event> uncounted = new ArrayList<>();

    Tally(World world) {
        this.world = world;
    }

    /** Called when no task of any engine waits. */
    void catchUp() {
        uncounted.forEach(event -> event.count().accept(event.at()));
        uncounted.clear();
    }

    private void later(Consumer<Moment> count) {
        uncounted.add(new Event(world.moment(), count));
    }

    /** Called with each event that reaches the run, since the engine then reads both clocks. */
    void clockWasRead(RunLife run) {
        later(now -> readClock(run, now));
    }

    private static void readClock(RunLife run, Moment now) {
        run.counted.removeIf(ask -> ask.endedAt() < now.at());
        for (Ask ask : run.counted) {
            ask.deadline.clockWasRead(now);
        }
    }

    void clockWasSetBack(long millis) {
        later(now -> world.runs.forEach(run -> run.counted.forEach(ask -> ask.deadline.clockWasSetBack(now, millis))));
    }

    void asked(Ask ask) {
        later(now -> {
            RunLife run = ask.run;
            ask.nobodyMayAllow = run.rights.leavesNobodyToAllow(ask);
            if (run.lastDecision != null) {
                ask.deadline.followDecision(run.lastDecision);
            }
            run.counted.add(ask);
            noteStanding(ask, now);
            if (isCovered(ask)) {
                ask.coveredAt = now.at();
            }
            readClock(run, now);
        });
    }

    void approversChanged(RunLife run, Panel panel) {
        boolean isOpen = run.isOpen();
        later(now -> {
            if (isOpen) {
                run.countedChanges++;
                changeRights(run, run.rights.withPanel(panel), now);
            }
            readClock(run, now);
        });
    }

    private static void changeRights(RunLife run, Rights rights, Moment now) {
        if (rights.equals(run.rights)) {
            return;
        }
        run.rights = rights;
        for (Ask ask : run.counted) {
            if (ask.decisive == null) {
                ask.voters.removeIf(
                        voter -> !rights.mayReject(ask, voter, isEscalated(ask)) || rights.isBarred(ask, voter));
                noteStanding(ask, now);
            }
        }
    }

    private static boolean isEscalated(Ask ask) {
        return ask.changesBeforeEscalation < ask.run.countedChanges;
    }

    private static void noteStanding(Ask ask, Moment now) {
        ask.standings.add(new Ask.Standing(now.at(), ask.run.rights, List.copyOf(ask.voters)));
    }

    void writeEnded(Write write) {
        later(now -> {
            if (write.hasButtons && write.isConfirmed()) {
                write.card.provedAt = Math.min(write.card.provedAt, now.at());
                shown(write.ask, List.of(write), now);
            }
            readClock(write.run, now);
        });
    }

    private static void shown(Ask ask, List<Write> printers, Moment now) {
        if (ask.shownAt != VirtualTime.NEVER || ask.hadExpiredAt(now)) {
            return;
        }
        ask.shownAt = now.at();
        if (ask.deadline.moves) {
            ask.deadline.fixAtOneOf(printers.stream()
                    .map(ask::deadlinePrintedBy)
                    .filter(Objects::nonNull)
                    .toList());
        }
    }

    void arriving(Press press) {
        press.at = world.now();
        press.wallAt = world.wall.now();
        press.runWasOpen = press.run.isOpen();
        press.run.presses.add(press);
        later(now -> count(press, now));
    }

    private void count(Press press, Moment now) {
        RunLife run = press.run;
        if (press.reachedRun()) {
            run.countedChanges++;
            changeRights(run, run.rights.afterClickBy(press.operator), now);
        }
        press.byApprover = run.rights.panel().includes(press.operator);
        if (press.ask != null) {
            noteWhatWasTrue(press, now);
            if (press.route == Press.Route.TICKET && press.reachedCard()) {
                takeAsProof(press, now);
            }
            if (press.hadVoted && press.result.equals(ClickResult.refused(Reason.ALREADY_VOTED))) {
                vote(press, now);
            } else if (press.result.isAccepted() && !press.wasDecided) {
                countAccepted(press, now);
            }
        }
        if (press.reachedRun()) {
            readClock(run, now);
        }
    }

    private static void noteWhatWasTrue(Press press, Moment now) {
        Ask ask = press.ask;
        Rights rights = press.run.rights;
        press.wasDecided = ask.decisive != null;
        press.mayReject = rights.mayReject(ask, press.operator, isEscalated(ask));
        press.isPasserby = press.mayReject
                && !rights.panelOf(ask).includes(press.operator)
                && ask.onCall.ids().isEmpty();
        press.isBarred = rights.isBarred(ask, press.operator);
        press.byApprover |= rights.mayReject(ask, press.operator, isEscalated(ask) && press.foundItPending());
        press.offered = press.decision != Decision.ALLOW_FOR_RUN || rights.mayGrant(ask, press.operator);
        press.wasLate = now.hasReached(ask.deadline.latest);
        press.hadVoted = ask.voters.stream().anyMatch(voter -> isSamePerson(voter, press.operator));
        press.provedAt = press.sources()
                // Only the result of its send says which chat a card has landed in.
                .filter(card ->
                        press.route != Press.Route.TYPED || card.chat.equals(press.typedIn) || card.knownAt < press.at)
                .mapToLong(card -> card.provedAt)
                .min()
                .orElse(VirtualTime.NEVER);
    }

    /** The engine cannot tell which attempt a ticket was read from, nor always which card. */
    private void takeAsProof(Press press, Moment now) {
        Card clicked = press.face.card;
        boolean isKnown = (press.card == clicked && clicked.knownAt < press.at) || press.ask.cards.size() == 1;
        if (isKnown) {
            clicked.provedAt = Math.min(clicked.provedAt, now.at());
        }
        List<Write> printers = (isKnown ? Stream.of(clicked) : press.ask.cards.stream())
                .flatMap(card -> card.writes.stream())
                .filter(write -> write.hasButtons && write.startedAt <= press.at + world.lag())
                .toList();
        shown(press.ask, printers, now);
    }

    private void countAccepted(Press press, Moment now) {
        Ask ask = press.ask;
        if (press.decision == Decision.REJECT) {
            ask.voters.clear();
        }
        vote(press, now);
        Progress expected = Progress.VOTE_COUNTED;
        if (press.decision == Decision.REJECT
                || ask.voters.size() >= press.run.rights.panelOf(ask).required()) {
            expected = world.conditions.hasGateway() ? Progress.CONFIRMING : Progress.DECIDED;
            decide(press, now);
        }
        if (press.result.progress().orElseThrow() != expected) {
            world.breach("C7", press.run, press.at, press + " was " + press.result + ", not " + expected);
        }
    }

    private void decide(Press press, Moment now) {
        RunLife run = press.run;
        press.ask.decisive = press;
        run.lastDecision = now;
        boolean grants = press.decision == Decision.ALLOW_FOR_RUN && !world.conditions.hasGateway();
        if (grants) {
            run.grants.add(press);
        }
        for (Ask other : run.counted) {
            if (other.decisive != null || other.endedAt() < now.at() || other.hadExpiredAt(now)) {
                continue;
            }
            other.deadline.followDecision(now);
            if (grants && covers(press, other)) {
                other.coveredAt = Math.min(other.coveredAt, now.at());
            } else if (grants && isCovered(other)) {
                other.coverableAt.add(now.at());
            }
        }
    }

    private static void vote(Press press, Moment now) {
        Ask ask = press.ask;
        Operator operator = press.operator;
        if (ask.voters.stream().noneMatch(voter -> isSamePerson(voter, operator))) {
            ask.voters.add(operator);
        } else {
            ask.voters.replaceAll(voter -> !isSamePerson(voter, operator)
                    ? voter
                    : Operator.of(
                            voter.id(),
                            Stream.concat(voter.ids().stream(), operator.ids().stream())
                                    .toArray(String[]::new)));
        }
        noteStanding(ask, now);
    }

    private static boolean isSamePerson(Operator one, Operator other) {
        return !Collections.disjoint(one.ids(), other.ids());
    }

    private static boolean isCovered(Ask ask) {
        return ask.run.grants.stream().anyMatch(grant -> covers(grant, ask));
    }

    private static boolean covers(Press grant, Ask ask) {
        return ask.request.tool().equals(grant.ask.request.tool())
                && ask.request.grantScope().equals(grant.ask.request.grantScope())
                && ask.run.rights.mayGrant(ask, grant.operator);
    }
}
