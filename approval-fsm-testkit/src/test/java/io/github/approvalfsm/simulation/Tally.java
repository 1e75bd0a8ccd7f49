package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.ClickResult.Progress;
import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.util.stream.Stream;

/** Counts votes and grants as C7 and C8 say, from what the host did and which clicks were accepted. */
final class Tally {
    private final World world;

    Tally(World world) {
        this.world = world;
    }

    void arriving(Press press) {
        RunLife run = press.run;
        Ask ask = press.ask;
        press.at = world.now();
        press.wallAt = world.wall.now();
        press.runWasOpen = run.isOpen();
        press.byApprover = run.panel.includes(press.operator);
        run.presses.add(press);
        if (ask != null) {
            press.mayApprove = ask.panel().includes(press.operator);
            press.byApprover |= press.mayApprove;
            press.offered = press.decision != Decision.ALLOW_FOR_RUN || ask.offersGrant();
            press.wasDecided = ask.verdict != null;
            press.hadLanded = ask.landedAt != VirtualTime.NEVER;
            press.wasShown = ask.shownAt != VirtualTime.NEVER;
            press.hadVoted = ask.voters.stream().anyMatch(voter -> isSamePerson(voter, press.operator));
        }
    }

    void answered(Press press) {
        Ask ask = press.ask;
        if (press.reachedRun()) {
            press.run.clockWasRead();
        }
        if (press.route == Press.Route.TICKET && press.reachedCard()) {
            ask.shownAt = Math.min(ask.shownAt, press.at);
        }
        if (press.hadVoted && press.result.equals(ClickResult.refused(Reason.ALREADY_VOTED))) {
            vote(ask, press.operator);
        }
        if (!press.result.isAccepted() || ask == null || press.wasDecided) {
            return;
        }
        if (press.decision == Decision.REJECT) {
            ask.voters.clear();
        }
        vote(ask, press.operator);
        Progress expected = Progress.VOTE_COUNTED;
        if (press.decision == Decision.REJECT
                || ask.voters.size() >= ask.panel().required()) {
            expected = world.conditions.hasGateway() ? Progress.CONFIRMING : Progress.DECIDED;
            ask.verdict = press;
            if (press.decision == Decision.ALLOW_FOR_RUN) {
                for (Ask other : press.run.asks) {
                    cover(other, ask);
                    if (press.run.asks.stream().anyMatch(granted -> covers(granted, other))) {
                        other.coverableAt.add(world.now());
                    }
                }
            }
        }
        if (press.result.progress().orElseThrow() != expected) {
            world.breach("C7", press.run, press.at, press + " was " + press.result + ", not " + expected);
        }
    }

    private static void vote(Ask ask, Operator operator) {
        if (ask.voters.stream().noneMatch(voter -> isSamePerson(voter, operator))) {
            ask.voters.add(operator);
            return;
        }
        ask.voters.replaceAll(voter -> !isSamePerson(voter, operator)
                ? voter
                : Operator.of(
                        voter.id(),
                        Stream.concat(voter.ids().stream(), operator.ids().stream())
                                .toArray(String[]::new)));
    }

    private static boolean isSamePerson(Operator one, Operator other) {
        return one.ids().stream().anyMatch(other.ids()::contains);
    }

    void asked(Ask ask) {
        ask.run.asks.forEach(earlier -> cover(ask, earlier));
    }

    private void cover(Ask ask, Ask granted) {
        if (covers(granted, ask)) {
            ask.coveredAt = Math.min(ask.coveredAt, world.now());
        }
    }

    private boolean covers(Ask granted, Ask ask) {
        return !world.conditions.hasGateway()
                && granted.verdict != null
                && granted.verdict.decision == Decision.ALLOW_FOR_RUN
                && ask != granted
                && ask.offersGrant()
                && ask.request.tool().equals(granted.request.tool())
                && ask.request.grantScope().equals(granted.request.grantScope())
                && ask.panel().includes(granted.verdict.operator);
    }

    void approversChanged(RunLife run, Panel panel) {
        run.panel = panel;
        for (Ask ask : run.asks) {
            if (ask.verdict == null) {
                ask.voters.removeIf(voter -> !ask.panel().includes(voter));
            }
        }
    }
}
