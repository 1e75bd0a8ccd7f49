package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** P1, C5, C6 and S1: every accepted click had the right to count, and every refusal gave a true reason. */
final class ClickJudge {
    private final World world;

    ClickJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (int i = 0; i < run.presses.size(); i++) {
            Press press = run.presses.get(i);
            List<Press> earlier = run.presses.subList(0, i);
            if (press.result.isAccepted()) {
                world.reached.add(press.result.progress().orElseThrow().name());
                judgeAccepted(press, earlier);
                continue;
            }
            Reason reason = press.result.reason().orElseThrow();
            world.reached.add(Coverage.nameOf(reason));
            if (!isTrue(reason, press, earlier)) {
                world.breach("C1", run, press.at, press + " was refused as " + reason + ", which is not so");
            }
            if (press.route == Press.Route.TICKET
                    && press.node != run.node
                    && !press.result.instance().equals(Optional.of(run.node.approvals.instanceId()))) {
                world.breach("C5", run, press.at, press + " was not pointed to its own engine");
            }
        }
    }

    private void judgeAccepted(Press press, List<Press> earlier) {
        String objection = objectionTo(press);
        if (press.ask != null
                && press.route != Press.Route.TICKET
                && (!press.wasShown || press.looksOlderThanShowing())) {
            world.breach("S1", press.run, press.at, press + " was accepted with no proof that it followed the buttons");
        }
        if (objection != null) {
            world.breach("P1", press.run, press.at, press + " was accepted, but " + objection);
        } else if (anyJustBefore(press, earlier, ClickJudge::startsDoubleTap)) {
            world.breach("C6", press.run, press.at, press + " was accepted within 1 s of a click on another request");
        }
    }

    private String objectionTo(Press press) {
        Card known = press.run.cardKnownAt(press.at);
        if (press.ask == null || press.route == Press.Route.GARBLED_TICKET || press.node != press.run.node) {
            return "it names no request of that engine";
        } else if (!press.runWasOpen || press.wasDecided || press.ask.endedAt() < press.at) {
            return "the request was over";
        } else if (press.card != null && known != null && press.card != known) {
            return "the run's card was " + known;
        } else if (press.ask.deadline.hadPassed(press.at, press.wallAt)) {
            return "its deadline had passed";
        } else if (!press.hadLanded) {
            return "its buttons had never been on a card";
        } else if (press.sentAt < press.ask.landedAt && press.wallAt - press.wallSentAt >= press.at - press.sentAt) {
            // A message's age is lost if the wall clock is set back while it is on its way.
            return "it was sent before its buttons were on a card";
        } else if (!press.mayApprove) {
            return "its author may not approve it";
        } else if (!press.offered) {
            return "that decision was not offered";
        } else if (press.meant != null && (press.firstTap == null || startsDoubleTap(press.firstTap))) {
            return "its author had read another request";
        }
        return null;
    }

    private boolean isTrue(Reason reason, Press press, List<Press> earlier) {
        Ask ask = press.ask;
        boolean known = ask != null;
        boolean ended = known && ask.endedAt() <= press.at;
        return switch (reason) {
            case REQUESTER -> false;
            case MALFORMED_TICKET -> press.route == Press.Route.GARBLED_TICKET;
            case OTHER_INSTANCE -> press.node != press.run.node;
            case UNKNOWN_RUN ->
                !press.runWasOpen
                        || (press.route == Press.Route.CARD
                                && (press.node != press.run.node || press.run.cardKnownAt(press.at) != press.card));
            case RUN_ENDED -> !press.runWasOpen;
            case WRONG_CARD -> press.card != null && press.run.cardKnownAt(press.at) != press.card;
            case UNKNOWN_REQUEST -> !known || ask.overIdLimit;
            case ALREADY_DECIDED ->
                known
                        ? ended && (ask.outcome().decision().isPresent() || ask.reportedAt <= press.at)
                        : !press.run.seenIds.isEmpty();
            case EXPIRED -> ended && ask.endedAs(Outcome.Kind.EXPIRED);
            case WITHDRAWN -> ended && ask.outcome().decision().isEmpty();
            case QUEUED -> known && ask.activatedAt >= press.at && ask.endedAt() >= press.at;
            case BEING_CONFIRMED -> press.wasDecided && ask.endedAt() >= press.at;
            case NOT_SHOWN_YET -> known && press.route != Press.Route.TICKET && !press.wasShown;
            case SENT_BEFORE_SHOWN -> press.wasShown && press.looksOlderThanShowing();
            case NOT_APPROVER -> known && !press.mayApprove;
            case NOT_OFFERED -> known && !press.offered;
            case TOO_SOON -> anyJustBefore(press, earlier, ClickJudge::byAnyApprover);
            case ALREADY_VOTED -> press.hadVoted && press.decision.allows();
        };
    }

    private static boolean startsDoubleTap(Press press) {
        return press.byApprover
                && press.reachedCard()
                && press.ask != null
                && !press.ask.endedAs(Outcome.Kind.NOT_ACCEPTED);
    }

    private static boolean byAnyApprover(Press press) {
        return press.byApprover
                || press.run.asks.stream()
                        .anyMatch(ask -> ask.activatedAt <= press.at
                                && press.at <= ask.endedAt()
                                && ask.ownPanel != null
                                && ask.ownPanel.includes(press.operator));
    }

    private static boolean anyJustBefore(Press press, List<Press> earlier, Predicate<Press> counts) {
        for (int i = earlier.size() - 1; i >= 0 && press.at - earlier.get(i).at < Design.DOUBLE_TAP; i--) {
            if (earlier.get(i).ask != press.ask && counts.test(earlier.get(i))) {
                return true;
            }
        }
        return false;
    }
}
