package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.MessengerException;
import java.util.Optional;

/** P2, P3 and P4: every ask ended, on time, in an outcome that something seen from outside explains. */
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
            if (!isExplained(ask, outcome)
                    || !outcome.requestId().equals(ask.request.id())
                    || outcome.reason().isBlank()) {
                String promise = outcome.isApproved() ? "P2" : ask.verdict != null ? "P4" : "P3";
                world.breach(promise, run, ask.endedAt(), "nothing explains " + outcome);
            }
            long due = dueAt(ask);
            if (ask.endedAt() > due) {
                world.breach(ask.verdict != null ? "P4" : "P3", run, due, ask + " should have ended by now");
            } else if (Math.min(ask.endedAt(), ask.verdict == null ? VirtualTime.NEVER : ask.verdict.at)
                    > ask.deadline.noticedBy) {
                world.breach("S3", run, ask.deadline.noticedBy, ask + " should have expired by the wall clock");
            }
            if (outcome.kind() == Outcome.Kind.EXPIRED && ask.endedAt() < ask.deadline.monotonic) {
                world.reached.add("EXPIRED_BY_WALL_CLOCK");
            }
        }
    }

    /** Returns the first moment at which something had to end the request. */
    private long dueAt(Ask ask) {
        if (ask.afterClose || ask.repeat || ask.overIdLimit) {
            return ask.askedAt;
        }
        long due = Math.min(Math.min(ask.run.closedAt, ask.withdrawnAt), Math.min(ask.reportedAt, ask.coveredAt));
        if (ask.verdict == null) {
            return Math.min(due, ask.deadline.monotonic);
        }
        due = Math.min(due, ask.verdict.at + (world.conditions.hasGateway() ? Design.GIVE_UP : 0));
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
        boolean undecided = ask.verdict == null && outcome.decision().isEmpty();
        return switch (outcome.kind()) {
            case APPROVED, REJECTED ->
                outcome.decision().map(Decision::allows).equals(Optional.of(outcome.isApproved()))
                        && isDecided(ask, outcome);
            case UNCONFIRMED -> carriesVerdict(ask, outcome) && isCutShort(ask, cause, at);
            case CANCELLED ->
                undecided && (cause == Cause.CANCELLED || cause == Cause.SHUTDOWN) && isCutShort(ask, cause, at);
            case RUN_ENDED -> undecided && ask.run.closedAt <= at;
            case EXPIRED ->
                undecided && cause == Cause.EXPIRED && ask.deadline.hadPassed(at, WallClock.of(outcome.at()));
            case UNDELIVERABLE -> undecided && ask.run.writes.stream().anyMatch(write -> dooms(write, ask));
            case NOT_ACCEPTED ->
                undecided && cause == Cause.OVER_LIMIT && pendingBefore(ask) >= world.conditions.maxPending();
        };
    }

    private boolean isDecided(Ask ask, Outcome outcome) {
        boolean saidElsewhere = ask.elsewhere != null && ask.elsewhere.allows() == outcome.isApproved();
        return switch (outcome.cause()) {
            case DECIDED ->
                carriesVerdict(ask, outcome)
                        && (!world.conditions.hasGateway()
                                || saidElsewhere
                                || ask.repliedAt(Gateway.Reply.ACCEPTED) <= ask.endedAt());
            case GRANTED ->
                outcome.isApproved() && (ask.coveredAt == ask.endedAt() || ask.coverableAt.contains(ask.endedAt()));
            case DECIDED_ELSEWHERE -> saidElsewhere;
            default -> false;
        };
    }

    private static boolean carriesVerdict(Ask ask, Outcome outcome) {
        return ask.verdict != null
                && outcome.decision().equals(Optional.of(ask.verdict.decision))
                && outcome.decidedBy().equals(ask.voters)
                && outcome.comment().equals(ask.verdict.decision.allows() ? "" : ask.verdict.comment);
    }

    private static boolean isCutShort(Ask ask, Cause cause, long at) {
        return switch (cause) {
            case CANCELLED -> ask.withdrawnAt <= at;
            case RUN_ENDED -> ask.run.closedAt <= at;
            case SHUTDOWN -> ask.run.node.closingAt <= at;
            case GATEWAY_REFUSED -> ask.repliedAt(Gateway.Reply.REFUSED) <= at;
            case GATEWAY_SILENT -> ask.verdict.at + Design.GIVE_UP <= at;
            default -> false;
        };
    }

    private static boolean dooms(Write write, Ask ask) {
        return write.answeredAt == ask.endedAt()
                && (write.failure == MessengerException.Kind.PERMANENT
                        || write.refusedBlindly
                        || (write.buttons == ask && ask.request.target().startsWith(Platform.BANNED)));
    }

    private static long pendingBefore(Ask ask) {
        return ask.run.asks.stream()
                .takeWhile(other -> other != ask)
                .filter(other -> other.endedAt() >= ask.askedAt)
                .count();
    }
}
