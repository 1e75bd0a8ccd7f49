package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Outcome;

/** W3 and W4: a refused write earns no further write, and a send that may have landed is never forgotten. */
final class RefusalJudge {
    private final World world;

    RefusalJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (Card card : run.cards) {
            Write before = null;
            for (Write write : card.writes) {
                if (write.isSend() && write.buttons == null && !write.repeatsUnknownSend && !isNotice(card)) {
                    breach("W3", write, "sends a card that asks nothing, though no attempt can have landed");
                }
                if (before != null
                        && before.isConfirmed()
                        && before.view.equals(write.view)
                        && !isEarned(before, write)) {
                    breach("W4", write, "is a repaint that no click and no unknown write earned");
                }
                before = write;
            }
            if (card.knownAt == VirtualTime.NEVER) {
                judgeLastSend(card);
            }
        }
    }

    private boolean isNotice(Card card) {
        Ask ask = card.opener();
        return ask != null
                && (ask.isOverAMegabyte()
                        || ask.isUnmaskable()
                        || ask.mayHaveFileIn(card.chat)
                        || (ask.endedAs(Outcome.Kind.UNDELIVERABLE)
                                && new Failures(world, ask)
                                        .in(card.chat, ask.endedAt())
                                        .anyMatch(write -> write.isRefusedContent() || write.file != null)));
    }

    /** Any write serves as every repaint that is due, so this one's reason must have come due since the last. */
    private boolean isEarned(Write before, Write repaint) {
        for (Press press : repaint.run.presses) {
            if ((isBetween(press.at + Design.CLICK_PAUSE, before, repaint)
                            || isBetween(press.at + Design.CLICK_REPAINT, before, repaint))
                    && mayUndo(press, repaint.card)) {
                return true;
            }
        }
        for (Write write : repaint.card.writes) {
            if (!write.isUnknown()) {
                continue;
            }
            long afterReply = write.failure == null ? 0 : Design.FAILURE_REPAINT;
            if (isBetween(write.endedAt() + Design.FAILURE_REPAINT, before, repaint)
                    || (!write.refused && isBetween(write.answeredAt + afterReply, before, repaint))) {
                return true;
            }
        }
        return false;
    }

    /** A typed decision touches no card, and a refused {@code decide} costs no write (B6). */
    private static boolean mayUndo(Press press, Card card) {
        boolean offered = press.ask != null && press.ask.showingOn(card) != null;
        if (!press.isClick()) {
            return press.route == Press.Route.DECIDE && press.result.isAccepted() && offered;
        }
        return press.card == card || (offered && (press.card == null || card.knownAt >= press.at));
    }

    private boolean isBetween(long dueAt, Write before, Write repaint) {
        return before.startedAt - world.lag() <= dueAt && dueAt <= repaint.startedAt + world.lag();
    }

    private void judgeLastSend(Card card) {
        Write last = card.last();
        if ((last.isUnknown() || last.repeatsUnknownSend) && Bound.stoppedEarly(card, world) == null) {
            breach("W3", last, "was the last attempt of a send that may have landed");
        }
    }

    private void breach(String rule, Write write, String what) {
        world.breach(rule, write.run, write.startedAt, write + " " + what);
    }
}
