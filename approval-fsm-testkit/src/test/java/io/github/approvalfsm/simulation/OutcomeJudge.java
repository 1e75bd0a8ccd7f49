package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.Gateway;
import java.util.Optional;

/** P2, P3, P4 and N7: every ask ended, on time, in an outcome that something seen from outside explains. */
final class OutcomeJudge {
    private final World world;

    OutcomeJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (Ask ask : run.asks) {
            Outcome outcome = ask.outcome();
            if (outcome == null) {
                world.breach("P3", run, world.now(), ask + " never ended");
                continue;
            }
            world.reached.add(Coverage.nameOf(outcome.kind()));
            world.reached.add(Coverage.nameOf(outcome.cause()));
            if (ask.nobodyMayAllow && outcome.isApproved()) {
                world.breach("N6", run, ask.endedAt(), ask + " was approved, though nobody but the requester could");
            }
            if (!isExplained(ask, outcome)
                    || !outcome.requestId().equals(ask.request.id())
                    || outcome.reason().isBlank()) {
                String promise = outcome.isApproved() ? "P2" : ask.decisive != null ? "P4" : "P3";
                world.breach(promise, run, ask.endedAt(), "nothing explains " + outcome);
            }
            long due = dueAt(ask);
            if (ask.endedAt() > due) {
                world.breach(ask.decisive != null ? "P4" : "P3", run, due, ask + " should have ended by now");
            } else if (ask.undecidedUntil() > ask.deadline.noticedBy) {
                world.breach("M5", run, ask.deadline.noticedBy, ask + " should have expired by the wall clock");
            }
            if (outcome.kind() == Outcome.Kind.EXPIRED && ask.endedAt() < ask.deadline.earliest.at()) {
                world.reached.add("EXPIRED_BY_WALL_CLOCK");
            }
            judgeDeadlines(ask);
            if (outcome.kind() == Outcome.Kind.EXPIRED
                    && ask.onCall != null
                    && !ask.deadline.isHard
                    && ask.activatedAt != VirtualTime.NEVER
                    && !hadTimeOnCall(ask)) {
                world.breach("N5", run, ask.endedAt(), ask + " expired before those on call had a whole timeout");
            }
        }
    }

    private boolean hadTimeOnCall(Ask ask) {
        return ask.endedAt() >= ask.escalatedAt + world.conditions.timeout()
                || world.wall.hasJumpedBetween(ask.activatedAt, ask.endedAt());
    }

    /** Each picture prints the deadline that holds, or the one that would if this picture were the first to show. */
    private void judgeDeadlines(Ask ask) {
        if (ask.restartsWhenShown()
                && Math.min(ask.shownAt, ask.undecidedUntil()) > ask.askedAt + world.conditions.timeout()) {
            world.reached.add("OUTLIVED_ITS_TIMEOUT");
        }
        if (ask.cameUpTooLate()) {
            world.reached.add("TOO_LATE_TO_SHOW");
            if (!ask.cards.isEmpty()
                    && !world.wall.hasJumpedBetween(
                            ask.activatedAt, ask.cards.get(0).first().startedAt)) {
                world.breach("N7", ask.run, ask.activatedAt, ask + " got a card with no time left to decide it");
            }
        }
        for (Card card : ask.cards) {
            for (Write write : card.writes) {
                if (write.hasButtons && !printsItsDeadline(write)) {
                    world.breach(
                            "N7", ask.run, write.startedAt, write + " prints a deadline that is not " + ask + "'s");
                }
            }
        }
    }

    private boolean printsItsDeadline(Write write) {
        Ask ask = write.ask;
        long drawnAt = write.startedAt - world.lag();
        if (!ask.restartsWhenShown() || drawnAt > ask.shownAt) {
            return ask.deadline.read(write.printedDeadline(), drawnAt, write.startedAt);
        }
        // Before the first showing, a card may take over the deadline of a copy that is being written.
        return write.printsWholeTimeout
                || keepsEscalationsDeadline(write)
                || ((ask.onCall != null || write.startedAt >= ask.shownAt)
                        && ask.deadline.read(write.printedDeadline(), drawnAt - Design.WRITE_TIMEOUT, write.startedAt));
    }

    /** Once the clock is set back, the escalation's deadline stays the latest, so copies may share a nearly equal one for longer. */
    private boolean keepsEscalationsDeadline(Write write) {
        Ask ask = write.ask;
        if (ask.escalatedAt > write.startedAt || world.wall.setBackBetween(ask.escalatedAt, write.startedAt) == 0) {
            return false;
        }
        long early = ask.escalated.wall() + world.conditions.timeout() - write.printedDeadline();
        return 0 <= early
                && early < Design.WRITE_TIMEOUT
                && ask.cards.stream()
                        .filter(card -> card != write.card)
                        .flatMap(card -> card.writes.stream())
                        .filter(copy -> copy.number < write.number && copy.endedAt() >= write.startedAt - world.lag())
                        .anyMatch(copy -> copy.hasButtons && copy.printedDeadline() == write.printedDeadline());
    }

    /** Returns the first moment at which something had to end the request. */
    private long dueAt(Ask ask) {
        if (ask.afterClose
                || ask.repeat
                || ask.overIdLimit
                || ask.nobodyMayAllow
                || ask.isOverAMegabyte()
                || ask.isUnmaskable()) {
            return ask.askedAt;
        }
        long due = Math.min(Math.min(ask.run.closedAt, ask.withdrawnAt), Math.min(ask.toldElsewhereAt, ask.coveredAt));
        if (ask.decisive == null) {
            return Math.min(due, ask.deadline.latest.at());
        }
        due = Math.min(
                due,
                ask.decisive.at + (world.conditions.hasGateway() && !ask.isQuestion() ? Design.DECISION_GIVE_UP : 0));
        return Math.min(due, ask.repliedAt(Gateway.Reply.ACCEPTED));
    }

    private boolean isExplained(Ask ask, Outcome outcome) {
        long at = ask.endedAt();
        Cause cause = outcome.cause();
        if (ask.afterClose) {
            return outcome.kind() == Outcome.Kind.RUN_ENDED;
        } else if (ask.repeat || ask.overIdLimit) {
            return outcome.kind() == Outcome.Kind.NOT_ACCEPTED
                    && cause == (ask.repeat ? Cause.DUPLICATE_ID : Cause.OVER_LIMIT);
        }
        if (ask.isQuestion() && ask.decisive != null) {
            // The QuestionJudge compares the answer with the click.
            return cause == Cause.DECIDED && outcome.kind() == Outcome.Kind.CANCELLED;
        }
        boolean undecided = ask.decisive == null && outcome.decision().isEmpty();
        return switch (outcome.kind()) {
            case APPROVED, REJECTED ->
                outcome.decision().map(Decision::allows).equals(Optional.of(outcome.isApproved()))
                        && isDecided(ask, outcome);
            case UNCONFIRMED -> carriesDecision(ask, outcome) && isCutShort(ask, cause, at);
            case CANCELLED ->
                undecided
                        && (cause == Cause.CANCELLED || cause == Cause.SHUTDOWN || cause == Cause.STOPPED)
                        && isCutShort(ask, cause, at);
            case RUN_ENDED -> undecided && ask.run.closedAt <= at;
            case EXPIRED ->
                undecided
                        && cause == (ask.shownAt <= at ? Cause.EXPIRED : Cause.EXPIRED_UNSEEN)
                        && new Moment(at, WallClock.of(outcome.at())).hasReached(ask.deadline.earliest);
            case UNDELIVERABLE -> undecided && (ask.isUnmaskable() || new Failures(world, ask).leftNothingToTry(cause));
            case NOT_ACCEPTED -> undecided && isTurnedAway(ask, cause);
        };
    }

    private boolean isTurnedAway(Ask ask, Cause cause) {
        return switch (cause) {
            case OVER_LIMIT -> pendingBefore(ask) >= world.conditions.maxPending();
            case NO_APPROVER -> ask.nobodyMayAllow;
            case TOO_LARGE -> ask.isOverAMegabyte();
            default -> false;
        };
    }

    private boolean isDecided(Ask ask, Outcome outcome) {
        boolean saidElsewhere = ask.elsewhere != null && ask.elsewhere.allows() == outcome.isApproved();
        return switch (outcome.cause()) {
            case DECIDED ->
                carriesDecision(ask, outcome)
                        && (!world.conditions.hasGateway()
                                || saidElsewhere
                                || ask.repliedAt(Gateway.Reply.ACCEPTED) <= ask.endedAt());
            case GRANTED ->
                outcome.isApproved() && (ask.coveredAt == ask.endedAt() || ask.coverableAt.contains(ask.endedAt()));
            case DECIDED_ELSEWHERE -> saidElsewhere;
            default -> false;
        };
    }

    private static boolean carriesDecision(Ask ask, Outcome outcome) {
        return ask.decisive != null
                && outcome.decision().equals(Optional.of(ask.decisive.decision))
                && outcome.decidedBy().equals(ask.voters)
                && outcome.comment().equals(ask.decisive.decision.allows() ? "" : ask.decisive.comment);
    }

    private static boolean isCutShort(Ask ask, Cause cause, long at) {
        return switch (cause) {
            case CANCELLED -> ask.withdrawnAt <= at;
            case RUN_ENDED -> ask.run.closedAt <= at;
            case STOPPED -> ask.run.stop != null && ask.run.closedAt == at;
            case SHUTDOWN -> ask.run.node.closingAt <= at;
            case GATEWAY_REFUSED -> ask.repliedAt(Gateway.Reply.REFUSED) <= at;
            case GATEWAY_SILENT -> ask.decisive.at + Design.DECISION_GIVE_UP <= at;
            default -> false;
        };
    }

    private static long pendingBefore(Ask ask) {
        return ask.run.asks.stream()
                .takeWhile(other -> other != ask)
                .filter(other -> other.endedAt() >= ask.askedAt)
                .count();
    }
}
