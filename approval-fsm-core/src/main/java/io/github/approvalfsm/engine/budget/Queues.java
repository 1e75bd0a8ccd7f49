package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.spi.WriteKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The turns that wait. Each chat has a line for each rank and kind of write, and the lines of one rank and kind take
 * turns in a ring. A line that its chat's limit holds back is parked outside the ring until its time, so that finding the
 * next turn costs the same however many chats wait.
 */
final class Queues {
    /** The lines of one rank and kind. The app's limits treat them all alike. */
    static final class Ring {
        final Urgency rank;
        final WriteKind kind;
        private final Set<Line> ready = new LinkedHashSet<>();
        private final Map<ChatBudget, Line> byChat = new HashMap<>();

        private Ring(Urgency rank, WriteKind kind) {
            this.rank = rank;
            this.kind = kind;
        }

        /** Returns the first turn of the chat that is next, if any is ready. */
        @Nullable
        Turn next() {
            return ready.isEmpty() ? null : ready.iterator().next().first();
        }
    }

    private static final class Line {
        final Ring ring;
        final long number;
        final Set<Turn> turns = new LinkedHashSet<>(2);
        Alarm parkedUntil = Alarm.NONE;

        Line(Ring ring, long number) {
            this.ring = ring;
            this.number = number;
        }

        Turn first() {
            return turns.iterator().next();
        }
    }

    /** Most urgent first, and within a rank the one that was served longest ago. */
    private final List<Ring> rings = Arrays.stream(Urgency.values())
            .flatMap(rank -> Arrays.stream(WriteKind.values()).map(kind -> new Ring(rank, kind)))
            .collect(Collectors.toCollection(ArrayList::new));

    private final NavigableSet<Line> parked = new TreeSet<>(
            Comparator.<Line>comparingLong(line -> line.parkedUntil.at()).thenComparingLong(line -> line.number));

    /** Oldest first. */
    private final Set<Turn> all = new LinkedHashSet<>();

    private long lines;

    List<Ring> rings() {
        return rings;
    }

    int size() {
        return all.size();
    }

    Optional<Turn> oldest() {
        return all.isEmpty() ? Optional.empty() : Optional.of(all.iterator().next());
    }

    List<Turn> of(ChatBudget chat) {
        return linesOf(chat).flatMap(line -> line.turns.stream()).toList();
    }

    /** Returns the first ready turn of this kind whose chat passes the test. It searches, so it is only for probes. */
    Optional<Turn> firstReady(WriteKind kind, Predicate<ChatBudget> test) {
        return rings.stream()
                .filter(ring -> ring.kind == kind)
                .flatMap(ring -> ring.ready.stream())
                .map(Line::first)
                .filter(turn -> test.test(turn.chat))
                .findFirst();
    }

    private Stream<Line> linesOf(ChatBudget chat) {
        return rings.stream().map(ring -> ring.byChat.get(chat)).filter(Objects::nonNull);
    }

    private Ring ringOf(Turn turn) {
        for (Ring ring : rings) {
            if (ring.rank == turn.rank() && ring.kind == turn.kind()) {
                return ring;
            }
        }
        throw new IllegalStateException("every rank and kind has a ring");
    }

    void add(Turn turn) {
        all.add(turn);
        Ring ring = ringOf(turn);
        Line line = ring.byChat.computeIfAbsent(turn.chat, chat -> new Line(ring, ++lines));
        if (line.turns.isEmpty()) {
            ring.ready.add(line);
        }
        line.turns.add(turn);
    }

    void remove(Turn turn) {
        all.remove(turn);
        Ring ring = ringOf(turn);
        Line line = Objects.requireNonNull(ring.byChat.get(turn.chat));
        line.turns.remove(turn);
        if (line.turns.isEmpty()) {
            ring.byChat.remove(turn.chat);
            if (!ring.ready.remove(line)) {
                parked.remove(line);
            }
        }
    }

    /** Removes a turn that was granted. Its chat goes to the back, and so does its kind, which may share a limit. */
    void served(Turn turn) {
        remove(turn);
        Ring ring = ringOf(turn);
        Line line = ring.byChat.get(turn.chat);
        if (line != null && ring.ready.remove(line)) {
            ring.ready.add(line);
        }
        for (int i = rings.indexOf(ring); i + 1 < rings.size() && rings.get(i + 1).rank == ring.rank; i++) {
            Collections.swap(rings, i, i + 1);
        }
    }

    void park(Turn turn, Alarm until) {
        Line line = Objects.requireNonNull(ringOf(turn).byChat.get(turn.chat));
        line.ring.ready.remove(line);
        line.parkedUntil = until;
        parked.add(line);
    }

    void unparkDue(long now) {
        while (!parked.isEmpty() && parked.first().parkedUntil.at() <= now) {
            unpark(parked.first());
        }
    }

    /** Something has changed in the chat, so its lines are worth another look. */
    void unpark(ChatBudget chat) {
        if (!parked.isEmpty()) {
            linesOf(chat).forEach(this::unpark);
        }
    }

    private void unpark(Line line) {
        if (parked.remove(line)) {
            line.ring.ready.add(line);
        }
    }

    Alarm nextUnparking() {
        return parked.isEmpty() ? Alarm.NONE : parked.first().parkedUntil;
    }
}
