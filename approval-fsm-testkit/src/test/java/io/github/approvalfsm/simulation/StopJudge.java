package io.github.approvalfsm.simulation;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.MessagePlace;
import java.util.Collections;
import java.util.List;

/** P3: a stop ends the runs that its author may stop and meant, and no other, and their outcomes name that person. */
final class StopJudge {
    /** Longer than a message waits for a card that is on its way, for the other replica, and for the executor. */
    private static final long LONGEST_HANDLING = 3_000;

    private final World world;

    StopJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        Message stop = run.stop;
        if (stop != null) {
            judgeStop(run, stop);
        } else if (run.handle.stoppedBy().isPresent()) {
            world.breach("P3", run, run.closedAt, "was stopped, but its trail names no message's author");
        }
        world.deliveredAt.forEach((message, at) -> {
            if (mustStop(message, at, run) && run.closedAt > at + LONGEST_HANDLING) {
                world.breach("P3", run, at + LONGEST_HANDLING, message + " did not stop its author's run");
            }
        });
    }

    private void judgeStop(RunLife run, Message stop) {
        world.reached.add(stop.form().name());
        boolean openedInTime = run.opened.at() <= stop.sent().at()
                || world.wall.hasJumpedBetween(stop.sent().at(), run.closedAt);
        if (!stop.form().stops() || !((isOwnAndBeside(stop, run) && openedInTime) || mayStopByCard(stop, run))) {
            world.breach("P3", run, run.closedAt, "was stopped by " + stop);
        }
        for (Ask ask : run.asks) {
            Outcome outcome = ask.outcome();
            if (ask.endedAs(Outcome.Kind.CANCELLED)
                    && outcome.cause() == Cause.STOPPED
                    && !outcome.decidedBy().equals(List.of(stop.typed().sender()))) {
                world.breach("P3", run, run.closedAt, ask + " does not name who stopped it");
            }
        }
    }

    /** A reply to a card means that card's run, except in a thread, where nothing shows what was replied to. */
    private boolean isOwnAndBeside(Message stop, RunLife run) {
        ChatMessage typed = stop.typed();
        MessagePlace place = world.chats.placeOf(run.chat).orElseThrow();
        Card parent = world.chats.card(typed.repliesTo().orElse(""));
        boolean plainlyMeansCard =
                typed.thread().isEmpty() && parent != null && parent.knownAt < world.deliveredAt.get(stop);
        return isRequester(stop, run)
                && place.chat().equals(typed.chatId())
                && place.thread().equals(typed.thread())
                && !plainlyMeansCard;
    }

    private boolean mayStopByCard(Message stop, RunLife run) {
        Card card = world.chats.card(stop.typed().repliesTo().orElse(""));
        if (card == null || card.run != run) {
            return false;
        }
        Operator person = stop.typed().sender();
        return isRequester(stop, run)
                || run.rights.panel().includes(person)
                || run.rights.mayReject(card.ask, person, card.ask.escalatedAt <= run.closedAt)
                || run.approverChanges.contains(run.closedAt);
    }

    private boolean mustStop(Message message, long deliveredAt, RunLife run) {
        boolean replicaMayBeUnheard = world.nodes.size() > 1 && world.conditions.writeFaults() > 0;
        return message.form() == Message.Form.STOP
                && isOwnAndBeside(message, run)
                && run.opened.at() < message.sent().at()
                && !world.wall.hasJumpedBetween(message.sent().at(), deliveredAt + LONGEST_HANDLING)
                && !replicaMayBeUnheard;
    }

    private static boolean isRequester(Message message, RunLife run) {
        List<String> ids = run.origin.requester().map(Operator::ids).orElse(List.of());
        return !Collections.disjoint(ids, message.typed().sender().ids());
    }
}
