package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.CardView.Task.State;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows each card through a stored trail, from its posting until it is settled, and finds those that never are. */
final class TrailReader {
    /**
     * A send that was under way, or is retried, can bring a card after its request has ended, so this many ended requests
     * are kept. Their times would be no guide, since a clock can jump and replicas' clocks differ.
     */
    private static final int KEPT_ENDINGS = 10_000;

    private record Key(RunId run, String requestId) {}

    private record Ending(Key key, Asked asked) {}

    /** The events of one request that its cards need. They are read in full only for a card that is left. */
    private static final class Asked {
        final StoredEvent first;
        final @Nullable StoredEvent opening;

        /** The event that posted each card which is not settled. */
        final Map<PostedCard, StoredEvent> cards = new LinkedHashMap<>();

        Optional<StoredEvent> decision = Optional.empty();
        Optional<StoredEvent> end = Optional.empty();
        Optional<StoredEvent> report = Optional.empty();
        boolean mayGetCard;

        /** A repeated id is turned away with events of its own, whose end is not that of the first request. */
        int unended;

        Asked(StoredEvent first, @Nullable StoredEvent opening) {
            this.first = first;
            this.opening = opening;
        }

        boolean isDone() {
            return unended == 0 && cards.isEmpty() && !mayGetCard;
        }

        LeftCard left(PostedCard card, StoredEvent posted) {
            return new LeftCard(
                    posted.text("instance"),
                    posted.run(),
                    card,
                    opening == null ? Origin.unknown() : opening.origin(),
                    Optional.of(first.prompt()),
                    decision.map(StoredEvent::decision),
                    end.map(StoredEvent::ending),
                    report.map(StoredEvent::execution),
                    Optional.empty());
        }
    }

    /** A task card that is not settled, and how its run stands. */
    private record Task(StoredEvent posted, Origin origin, State state, List<String> stoppedBy) {
        Task ended(State how, List<String> by) {
            return state == State.INTERRUPTED ? new Task(posted, origin, how, by) : this;
        }

        LeftCard left() {
            return new LeftCard(
                    posted.text("instance"),
                    posted.run(),
                    posted.card(),
                    origin,
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.of(new CardView.Task(state, Optional.empty(), Excerpt.of(""), 0, 0, stoppedBy)));
        }
    }

    private final Map<RunId, Task> tasks = new LinkedHashMap<>();
    private final Map<RunId, StoredEvent> openings = new HashMap<>();
    private final Map<Key, Asked> requests = new LinkedHashMap<>();
    private final Queue<Ending> recentEndings = new ArrayDeque<>();

    private TrailReader() {}

    static List<LeftCard> read(Stream<? extends Map<String, ?>> trail) {
        TrailReader reader = new TrailReader();
        long number = 0;
        for (var events = trail.iterator(); events.hasNext(); ) {
            reader.take(new StoredEvent(++number, events.next()));
        }
        Stream<LeftCard> ofRequests = reader.requests.values().stream()
                .flatMap(asked ->
                        asked.cards.entrySet().stream().map(card -> asked.left(card.getKey(), card.getValue())));
        return Stream.concat(ofRequests, reader.tasks.values().stream().map(Task::left))
                .toList();
    }

    private void take(StoredEvent event) {
        RunId run = event.run();
        switch (event.text("type")) {
            case "RunOpened" -> openings.put(run, event);
            case "RunEnded" -> {
                openings.remove(run);
                tasks.computeIfPresent(run, (same, task) -> task.ended(State.ENDED, List.of()));
            }
            case "Stopped" ->
                tasks.computeIfPresent(run, (same, task) -> task.ended(State.STOPPED, event.shownOperator()));
            case "TaskCardPosted" -> {
                StoredEvent opening = openings.get(run);
                State state = event.isTrue("runIsOpen") ? State.INTERRUPTED : State.ENDED;
                tasks.put(
                        run, new Task(event, opening == null ? Origin.unknown() : opening.origin(), state, List.of()));
            }
            case "TaskCardSettled" -> tasks.remove(run);
            case "Asked", "QuestionAsked" -> {
                Key key = new Key(run, event.text("requestId"));
                requests.computeIfAbsent(key, absent -> new Asked(event, openings.get(run))).unended++;
            }
            default -> {
                if (event.has("requestId")) {
                    follow(new Key(run, event.text("requestId")), event);
                }
            }
        }
    }

    private void follow(Key key, StoredEvent event) {
        Asked asked = requests.get(key);
        if (asked == null) {
            return;
        }
        switch (event.text("type")) {
            case "Activated" -> asked.mayGetCard = true;
            case "CardPosted" -> {
                if (event.has("tracked") || asked.end.isEmpty()) {
                    asked.cards.put(event.card(), event);
                }
            }
            case "CardSettled", "CardCleared" -> asked.cards.remove(event.card());
            case "ClickAccepted" -> {
                if (!event.text("progress").equals("VOTE_COUNTED")) {
                    asked.decision = Optional.of(event);
                }
            }
            case "Ended", "QuestionEnded" -> {
                if (--asked.unended == 0 && asked.end.isEmpty()) {
                    end(key, asked, event);
                }
            }
            case "Corrected" -> asked.end = Optional.of(event);
            case "Reported" -> asked.report = Optional.of(event);
            default -> {}
        }
        forgetIfDone(key, asked);
    }

    private void end(Key key, Asked asked, StoredEvent event) {
        asked.end = Optional.of(event);
        // Version 0.3.0 did not record that a card was settled, so its cards are taken to end with their request.
        asked.cards.values().removeIf(posted -> !posted.has("tracked"));
        if (!asked.mayGetCard) {
            return;
        }
        recentEndings.add(new Ending(key, asked));
        if (recentEndings.size() > KEPT_ENDINGS) {
            Ending old = recentEndings.remove();
            old.asked().mayGetCard = false;
            forgetIfDone(old.key(), old.asked());
        }
    }

    private void forgetIfDone(Key key, Asked asked) {
        if (asked.isDone()) {
            requests.remove(key, asked);
        }
    }
}
