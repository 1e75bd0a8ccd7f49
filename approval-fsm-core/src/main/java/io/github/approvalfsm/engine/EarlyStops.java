package io.github.approvalfsm.engine;

import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Lets a stop reach a task whose run is not open yet. Every stop is noted under the places that it reaches, and a run
 * that is opened on an earlier message there starts stopped. A place is a chat, a conversation or a message. Thread-safe.
 */
public final class EarlyStops {
    private static final int STOPS_PER_PLACE = 16;

    /** What a stop found: no task that is about to open its run, only other people's, or one of its sender's own. */
    public enum Found {
        NONE,
        OF_OTHERS,
        OWN
    }

    private record Stop(Operator by, boolean mayBeApprover, Instant sentAt, long number) {}

    private final RecentMap<String, List<Stop>> stops = new RecentMap<>();

    /** The messages whose handler is at work and has opened no run, by place, and their entries by message id. */
    private final Index<String, Said> starting = new Index<>();

    private final Map<String, List<Index<String, Said>.Entry>> entries = new HashMap<>();
    private long count;

    EarlyStops() {}

    synchronized long count() {
        return count;
    }

    /** The message is on its way to the handler. */
    public synchronized void starting(Said task) {
        entries.computeIfAbsent(
                task.id(),
                id -> task.places().map(place -> starting.add(place, task)).toList());
    }

    /** The message has a run, or its handler has returned. */
    public synchronized void noLongerStarting(String messageId) {
        entries.getOrDefault(messageId, List.of()).forEach(Index.Entry::remove);
        entries.remove(messageId);
    }

    /** Call it before looking for open runs, so that a run which opens meanwhile is found by one of the two. */
    public synchronized Found note(List<String> places, Operator by, boolean mayBeApprover, Instant sentAt) {
        Stop stop = new Stop(by, mayBeApprover, sentAt, ++count);
        Found found = Found.NONE;
        for (String place : places) {
            List<Stop> kept = new ArrayList<>(List.of(stop));
            stops.get(place).orElse(List.of()).stream()
                    .limit(STOPS_PER_PLACE - 1)
                    .forEach(kept::add);
            stops.put(place, kept);
            for (Said task : starting.all(place)) {
                if (reaches(stop, task, person -> false)) {
                    noLongerStarting(task.id());
                    found = Found.OWN;
                } else if (found == Found.NONE && reaches(stop, task, person -> true)) {
                    found = Found.OF_OTHERS;
                }
            }
        }
        return found;
    }

    Optional<Operator> whoStopped(Said task, Predicate<Operator> isApprover) {
        return task.places()
                .flatMap(place -> stops.get(place).orElse(List.of()).stream())
                .filter(stop -> reaches(stop, task, isApprover))
                .map(Stop::by)
                .findFirst();
    }

    /** A stop may overtake its task on the way here, so the platform's times decide, and arrival only breaks a tie. */
    private static boolean reaches(Stop stop, Said task, Predicate<Operator> isApprover) {
        boolean isLater = stop.sentAt().equals(task.at())
                ? stop.number() > task.stopsBefore()
                : stop.sentAt().isAfter(task.at());
        return isLater
                && (!Collections.disjoint(stop.by().ids(), task.sender().ids())
                        || (stop.mayBeApprover() && isApprover.test(stop.by())));
    }
}
