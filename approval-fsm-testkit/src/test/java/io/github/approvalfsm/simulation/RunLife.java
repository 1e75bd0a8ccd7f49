package io.github.approvalfsm.simulation;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.MessengerException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Everything that was done to one run and seen of it, from its opening on. */
final class RunLife {
    /** An audit event, with the virtual time at which it happened. */
    record Entry(AuditEvent event, long at) {}

    final String name;
    final String chat;
    final Node node;
    final ApprovalRun handle;
    final List<Ask> asks = new ArrayList<>();
    final List<Press> presses = new ArrayList<>();
    final List<Write> writes = new ArrayList<>();
    final List<Card> cards = new ArrayList<>();
    final List<Entry> audit = new ArrayList<>();

    /** The first ask under each id. */
    final Map<String, Ask> byId = new HashMap<>();

    /** The ids that the run has to remember: those asked or decided elsewhere, up to its limit. */
    final Set<String> seenIds = new HashSet<>();

    Panel panel;
    Ask active;
    long closedAt = VirtualTime.NEVER;

    RunLife(String name, String chat, Node node, ApprovalRun handle, Panel panel) {
        this.name = name;
        this.chat = chat;
        this.node = node;
        this.handle = handle;
        this.panel = panel;
    }

    static RunLife withId(List<RunLife> runs, RunId id) {
        for (RunLife run : runs) {
            if (run.handle.id().equals(id)) {
                return run;
            }
        }
        throw new IllegalStateException("the engine named a run that was never opened");
    }

    boolean isOpen() {
        return closedAt == VirtualTime.NEVER;
    }

    /** Called with each event that reaches the run, since the engine then reads both clocks. */
    void clockWasRead() {
        asks.forEach(ask -> ask.deadline.clockWasRead());
    }

    /** Finds an ask by its target, which no other ask has. */
    Ask askOf(ApprovalRequest request) {
        for (Ask ask : asks) {
            if (ask.request.target().equals(request.target())) {
                return ask;
            }
        }
        throw new IllegalStateException("the engine gave " + name + " a request that it never asked");
    }

    /** Returns the card that the engine certainly took for this run's at a time, or null if that is in doubt. */
    Card cardKnownAt(long at) {
        Card known = null;
        for (Write write : writes) {
            if (write.isSend() && write.startedAt <= at) {
                known = write.succeeded() && write.endedAt() < at ? write.card : null;
            } else if (write.failure == MessengerException.Kind.CARD_GONE && write.endedAt() <= at) {
                known = null;
            }
        }
        return known == null || hadLeft(known, at) ? null : known;
    }

    /** Returns whether, by a time, a request had come that no write took to this card, as W9 allows. */
    boolean hadLeft(Card card, long at) {
        int lastWrite = 0;
        for (Write write : writes) {
            lastWrite = write.isTo(card) ? write.number : lastWrite;
        }
        for (Ask ask : asks) {
            if (ask.writesBefore >= lastWrite && ask.activatedAt == ask.askedAt && ask.askedAt <= at) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return name;
    }
}
