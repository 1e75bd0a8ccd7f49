package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Outcome;

/** A card's writes come one at a time, none repeats a refusal, and a send is dropped only if it cannot have landed. */
final class WriteJudge {
    private final World world;

    WriteJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (Card card : run.cards) {
            for (int i = 1; i < card.writes.size(); i++) {
                judgeOrder(card.writes.get(i - 1), card.writes.get(i));
            }
            card.writes.forEach(this::judgeNeed);
            Write last = card.last();
            if (card.knownAt == VirtualTime.NEVER
                    && (last.isUnknown() || last.repeatsUnknownSend)
                    && Bound.stoppedEarly(card, world) == null) {
                breach("W3", last, "was the last attempt of a send that may have landed");
            }
        }
        long givenUpAt = Math.min(run.closedAt + world.conditions.cardGiveUp(), run.node.closedAt);
        for (Write write : run.writes) {
            if (write.startedAt > givenUpAt + world.lag()) {
                breach("P7", write, "came after its run was given up");
            }
        }
    }

    private void judgeOrder(Write before, Write write) {
        // The engine's clock for a write starts when it is handed to the executor.
        long handedOverAt = before.startedAt - world.lag();
        if (write.startedAt < Math.min(before.resultAt, handedOverAt + Design.WRITE_TIMEOUT)) {
            breach("W1", write, "started while " + before + " was in flight");
        } else if (write.startedAt < handedOverAt + Design.WRITE_SPACING) {
            breach("W1", write, "started too soon after " + before);
        } else if (before.retryAfter > 0 && write.startedAt < before.resultAt + before.retryAfter) {
            breach("W7", write, "ignored the platform's retry-after");
        }
    }

    private void judgeNeed(Write write) {
        if (write.isSend() && !write.hasButtons && !write.repeatsUnknownSend && !isNotice(write.card)) {
            breach("W3", write, "sends a card that asks nothing, though no attempt can have landed");
        }
        if (write.isRefusedContent()
                && !write.refusedBlindly
                && write.card.writes.stream()
                        .anyMatch(later -> later.number > write.number && later.view.equals(write.view))) {
            breach("W7", write, "was refused for its content, and then repeated");
        }
    }

    /** Only a request whose text could not be shown, or whose file may be in the chat, gets a card without buttons. */
    private boolean isNotice(Card card) {
        Ask ask = card.ask;
        return ask.isOverAMegabyte()
                || ask.isUnmaskable()
                || ask.mayHaveFileIn(card.chat)
                || (ask.endedAs(Outcome.Kind.UNDELIVERABLE)
                        && new Failures(world, ask)
                                .in(card.chat, ask.endedAt())
                                .anyMatch(write -> write.isRefusedContent() || write.file != null));
    }

    private void breach(String rule, Write write, String what) {
        world.breach(rule, write.run, write.startedAt, write + " " + what);
    }
}
