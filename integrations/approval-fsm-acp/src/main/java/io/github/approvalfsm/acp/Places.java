package io.github.approvalfsm.acp;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Knows which conversations have a place in a pool, and whose turn it is in each. Any thread may use it.
 *
 * <p>Starting and ending an agent are slow, so they happen outside this lock. Whoever wants a conversation's agent, for a
 * task or to end it, takes a ticket in that conversation's line, and acts once the ticket is first. So a task that comes
 * just as its conversation loses its place waits until the old folder has been released.
 */
final class Places {
    private static final long MILLIS_BETWEEN_LOOKS = 100;

    private final int mostPlaces;
    private final int mostFollowUps;
    private final LongSupplier clock;
    private final Map<String, Line> lines = new HashMap<>();
    private volatile boolean isClosed;

    /** A task that is not taken. The message is a sentence for its sender. */
    static final class Refused extends Exception {
        private static final long serialVersionUID = 1L;

        Refused(String sentence) {
            super(sentence);
        }
    }

    /** The right to use one conversation's agent once. It must be given back with {@link #leave}. */
    static final class Ticket {
        private final Line line;
        private final boolean isForTask;

        private Ticket(Line line, boolean isForTask) {
            this.line = line;
            this.isForTask = isForTask;
        }

        Desk desk() {
            return line.desk;
        }
    }

    /** @param evicted the first ticket of the conversation that lost its place to this one, whose agent must be ended */
    record Admission(Ticket ticket, boolean isFollowUp, Optional<Ticket> evicted) {}

    private static final class Line {
        final Desk desk;
        final Deque<Ticket> tickets = new ArrayDeque<>();
        boolean hasPlace;
        long lastUsed;

        Line(Desk desk) {
            this.desk = desk;
        }

        Ticket add(boolean isForTask) {
            Ticket ticket = new Ticket(this, isForTask);
            tickets.add(ticket);
            return ticket;
        }

        Ticket evict() {
            hasPlace = false;
            return add(false);
        }
    }

    Places(int mostPlaces, int mostFollowUps, LongSupplier clock) {
        this.mostPlaces = mostPlaces;
        this.mostFollowUps = mostFollowUps;
        this.clock = clock;
    }

    /** Puts a task in line. If no place is free, the conversation that has been idle for longest loses its own. */
    synchronized Admission admit(String conversation) throws Refused {
        if (isClosed) {
            throw new Refused("I am shutting down, so I did not take this task. Please send it again later.");
        }
        Line line = lines.getOrDefault(conversation, new Line(new Desk(conversation)));
        long ahead = line.tickets.stream().filter(ticket -> ticket.isForTask).count();
        if (ahead > mostFollowUps) {
            throw new Refused("I have too much to do in this conversation, so I did not take this task."
                    + " Please send it again once I have answered.");
        }
        Ticket evicted = line.hasPlace ? null : makeRoom();
        line.hasPlace = true;
        lines.put(conversation, line);
        return new Admission(line.add(true), ahead > 0, Optional.ofNullable(evicted));
    }

    private @Nullable Ticket makeRoom() throws Refused {
        if (lines.values().stream().filter(line -> line.hasPlace).count() < mostPlaces) {
            return null;
        }
        long now = clock.getAsLong();
        return lines.values().stream()
                .filter(line -> line.tickets.isEmpty())
                .max(Comparator.comparingLong(line -> now - line.lastUsed))
                .orElseThrow(
                        () -> new Refused(
                                "All my agents are busy in other conversations, so I did not take this task. Please send it again later."))
                .evict();
    }

    /** Blocks until the ticket is first. It returns false if the task is no longer wanted, or the pool is closed. */
    boolean awaitTurn(Ticket ticket, BooleanSupplier isWanted) throws InterruptedException {
        while (isWanted.getAsBoolean() && !isClosed) {
            synchronized (this) {
                if (ticket.equals(ticket.line.tickets.peek())) {
                    return true;
                }
                wait(MILLIS_BETWEEN_LOOKS);
            }
        }
        return false;
    }

    synchronized void leave(Ticket ticket) {
        Line line = ticket.line;
        line.tickets.remove(ticket);
        line.lastUsed = clock.getAsLong();
        if (line.tickets.isEmpty() && line.desk.isEmpty()) {
            lines.remove(line.desk.conversation());
        }
        notifyAll();
    }

    /** Takes the places of the idle conversations whose agent has exited, or has had no task for this long. */
    synchronized List<Ticket> evictIdle(long nanos) {
        long now = clock.getAsLong();
        return lines.values().stream()
                .filter(line -> line.tickets.isEmpty() && (!line.desk.hasOpenAgent() || now - line.lastUsed >= nanos))
                .map(Line::evict)
                .toList();
    }

    /** Admits no more tasks, and returns a last ticket for each conversation. */
    synchronized List<Ticket> close() {
        isClosed = true;
        notifyAll();
        return lines.values().stream().map(Line::evict).toList();
    }

    /** Blocks until a ticket from {@link #close} is first. An interrupt is kept for later, or agents would be left running. */
    synchronized void awaitLastTurn(Ticket ticket) {
        boolean wasInterrupted = false;
        while (!ticket.equals(ticket.line.tickets.peek())) {
            try {
                wait();
            } catch (InterruptedException e) {
                wasInterrupted = true;
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    boolean isClosed() {
        return isClosed;
    }
}
