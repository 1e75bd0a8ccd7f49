package io.github.approvalfsm.redis;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunSnapshot;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one replica knows of a typed id in one chat. Times are epoch milliseconds.
 *
 * @param waiting the request with that id of each run in which one waits
 * @param endedAt when such a request last ended, or {@link #NEVER} if none did in the last 10 minutes
 * @param isKnown whether this replica can answer the command, if only to say that it comes too late
 */
record Sighting(List<Waiting> waiting, long endedAt, boolean isKnown) {
    private static final long NEVER = Long.MIN_VALUE;

    record Waiting(String id, long askedAt) {}

    /** It may see a request that the inbox would not take the command for, but it misses none that the inbox would. */
    static Sighting of(Approvals approvals, String chat, List<String> ids) {
        Set<String> folded = ids.stream().map(Sighting::fold).collect(Collectors.toSet());
        List<Waiting> waiting = new ArrayList<>();
        boolean isKnown = false;
        for (ApprovalRun run : ids.isEmpty() ? List.<ApprovalRun>of() : approvals.runsIn(chat)) {
            RunSnapshot snapshot = run.snapshot();
            Stream.concat(snapshot.active().stream(), snapshot.queued().stream())
                    .filter(request -> folded.contains(fold(request.id())))
                    .findFirst()
                    .ifPresent(request -> waiting.add(
                            new Waiting(request.id(), request.createdAt().toEpochMilli())));
            isKnown |= ids.stream().anyMatch(id -> run.stateOf(id).isPresent())
                    || snapshot.recent().stream()
                            .map(Outcome::requestId)
                            .map(Sighting::fold)
                            .anyMatch(folded::contains);
        }
        // Endings are read after the runs, so that a request which ends meanwhile is in one or the other.
        long endedAt = ids.stream()
                .flatMap(id -> approvals.recentEnding(chat, id).stream())
                .mapToLong(ending -> ending.at().toEpochMilli())
                .max()
                .orElse(NEVER);
        return new Sighting(waiting, endedAt, isKnown || !waiting.isEmpty() || endedAt != NEVER);
    }

    /** The inbox's rule for one engine: two requests wait, or one does and another ended after it was asked. */
    static boolean areAmbiguous(List<Sighting> all) {
        List<Waiting> waiting = all.stream().flatMap(it -> it.waiting.stream()).toList();
        return waiting.size() > 1
                || (waiting.size() == 1
                        && all.stream()
                                .anyMatch(it -> it.endedAt >= waiting.get(0).askedAt()));
    }

    private static String fold(String id) {
        StringBuilder lower = new StringBuilder();
        id.codePoints().map(Character::toLowerCase).forEach(lower::appendCodePoint);
        return Normalizer.normalize(lower, Normalizer.Form.NFKD);
    }
}
