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
import java.util.Optional;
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
                run.countedAnswers++;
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
            if (ask.verdict == null) {
                ask.voters.removeIf(
                        voter -> !rights.mayReject(ask, voter, isEscalated(ask)) || rights.isBarred(ask, voter));
                noteStanding(ask, now);
            }
        }
    }

    private static boolean isEscalated(Ask ask) {
        return ask.answersBeforeEscalation < ask.run.countedAnswers;
    }

    private static void noteStanding(Ask ask, Moment now) {
        ask.standings.add(new Ask.Standing(now.at(), ask.run.rights, List.copyOf(ask.voters)));
    }

    void writeAnswered(Write write) {
        later(now -> {
            if (write.buttons != null && write.isConfirmed()) {
                write.buttons.showingOn(write.card).prove(now.at(), true);
                shown(write.buttons, List.of(write), now);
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
        for (Showing showing : press.sources()) {
            press.hadLanded |= showing.landedAt != VirtualTime.NEVER;
            press.landedAt = Math.min(press.landedAt, showing.landedAt);
        }
        later(now -> count(press, now));
    }

    private void count(Press press, Moment now) {
        RunLife run = press.run;
        if (press.reachedRun()) {
            run.countedAnswers++;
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
        press.wasDecided = ask.verdict != null;
        press.mayReject = rights.mayReject(ask, press.operator, isEscalated(ask));
        press.isPasserby = press.mayReject
                && !rights.panelOf(ask).includes(press.operator)
                && ask.onCall.ids().isEmpty();
        press.isBarred = rights.isBarred(ask, press.operator);
        press.byApprover |= rights.mayReject(ask, press.operator, isEscalated(ask) && press.foundItPending());
        press.offered = press.decision != Decision.ALLOW_FOR_RUN || rights.mayGrant(ask, press.operator);
        press.wasLate = now.hasReached(ask.deadline.latest);
        press.hadVoted = ask.voters.stream().anyMatch(voter -> isSamePerson(voter, press.operator));
        for (Showing showing : press.sources()) {
            // Only the send's reply says what a person's own chat is called.
            if (press.route != Press.Route.TYPED
                    || showing.card.chat.equals(press.typedIn)
                    || showing.card.knownAt < press.at) {
                press.provedAt = Math.min(press.provedAt, showing.provedAt);
            }
            press.perhapsProvedAt = Math.min(press.perhapsProvedAt, showing.perhapsProvedAt);
        }
    }

    /** The engine cannot tell which attempt a ticket was read from, nor always which card. */
    private void takeAsProof(Press press, Moment now) {
        boolean cardIsKnown = press.card != null && press.card.run == press.run && press.card.knownAt < press.at;
        List<Write> printers = new ArrayList<>();
        for (Showing showing : press.ask.showings) {
            if (cardIsKnown && showing.card != press.card) {
                continue;
            }
            Write newest = null;
            for (Write write : showing.writes) {
                if (write.startedAt < press.at) {
                    newest = write;
                } else if (write.startedAt <= press.at + world.lag()) {
                    printers.add(write);
                }
            }
            Optional.ofNullable(newest).ifPresent(printers::add);
            if (showing.writes.get(0).startedAt <= press.at + world.lag()) {
                boolean surely = cardIsKnown || press.ask.showings.size() == 1;
                showing.prove(now.at(), surely && showing.card == press.face.card);
            }
        }
        press.ask.hadForgedClick |= press.card != null && press.card != press.face.card;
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
        press.ask.verdict = press;
        run.lastDecision = now;
        boolean grants = press.decision == Decision.ALLOW_FOR_RUN && !world.conditions.hasGateway();
        if (grants) {
            run.grants.add(press);
        }
        for (Ask other : run.counted) {
            if (other.verdict != null || other.endedAt() < now.at() || other.hadExpiredAt(now)) {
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
