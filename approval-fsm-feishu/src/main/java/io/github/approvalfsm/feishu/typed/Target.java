package io.github.approvalfsm.feishu.typed;

import static io.github.approvalfsm.feishu.common.Inputs.fold;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunSnapshot;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The request of one run that a command names.
 *
 * @param askedAt when the request was asked; empty once it has ended
 * @param statesDecision false if the message names the request, but as part of a question, a condition or a remark
 */
public record Target(
        ApprovalRun run, String requestId, String comment, Optional<Instant> askedAt, boolean statesDecision) {
    /**
     * The longest reading that names a request wins. An id that the run has seen is taken exactly. Any other may stand
     * for one that differs only in letter case or width; if several do, it stays as typed and so decides nothing.
     */
    public static Optional<Target> of(Command command, ApprovalRun run) {
        RunSnapshot snapshot = run.snapshot();
        List<String> listed = listedIds(snapshot);
        for (Command.Reading reading : command.readings()) {
            String folded = fold(reading.id());
            List<String> matches = run.stateOf(reading.id()).isPresent()
                    ? List.of(reading.id())
                    : listed.stream()
                            .filter(id -> id.length() == folded.length() && fold(id).equals(folded))
                            .toList();
            if (!matches.isEmpty()) {
                String id = matches.size() == 1 ? matches.get(0) : reading.id();
                Optional<Instant> askedAt = pending(snapshot)
                        .filter(request -> request.id().equals(id))
                        .map(RunSnapshot.Pending::createdAt)
                        .findFirst();
                return Optional.of(new Target(run, id, reading.comment(), askedAt, command.isStatedBy(reading)));
            }
        }
        return Optional.empty();
    }

    /** Returns whether one wrong, missing or extra key parts a typed word from an id that is long enough to tell. */
    public static boolean isSlipOf(String word, String requestId) {
        String typed = fold(word);
        String id = fold(requestId);
        int shorter = Math.min(typed.length(), id.length());
        int head = 0;
        while (head < shorter && typed.charAt(head) == id.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && typed.charAt(typed.length() - 1 - tail) == id.charAt(id.length() - 1 - tail)) {
            tail++;
        }
        return id.length() >= 4 && head + tail + 1 >= Math.max(typed.length(), id.length());
    }

    /** Recent outcomes count too: an id that could mean one of them must not decide a pending request. */
    private static List<String> listedIds(RunSnapshot run) {
        return Stream.concat(
                        pending(run).map(RunSnapshot.Pending::id),
                        run.recent().stream().map(Outcome::requestId))
                .distinct()
                .toList();
    }

    private static Stream<RunSnapshot.Pending> pending(RunSnapshot run) {
        return Stream.concat(run.active().stream(), run.queued().stream());
    }
}
