package io.github.approvalfsm.examples.remoteruntime;

import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunSnapshot;
import java.util.Locale;
import java.util.StringJoiner;

/** A run in one line of plain text, for the host's own status card. */
final class StatusLine {
    static final String ENDED = "ended";

    private StatusLine() {}

    static String of(RunSnapshot run) {
        if (!run.isOpen()) {
            return ENDED;
        }
        StringJoiner line = new StringJoiner(" | ");
        line.add(run.active().map(active -> describe(active, run)).orElse("working"));
        if (!run.queued().isEmpty()) {
            line.add(run.queued().size() + " queued");
        }
        run.recent().stream().findFirst().ifPresent(last -> line.add("last: " + describe(last)));
        return line.toString();
    }

    private static String describe(RunSnapshot.Pending active, RunSnapshot run) {
        // text() is masked and shows hidden characters; request() is raw. A line break would still fake a second line.
        String tool = active.text().tool().replace('\n', ' ');
        if (active.decision().isEmpty()) {
            return tool + ": waiting for an approver";
        }
        return tool + (run.lastError().isPresent() ? ": decided, retrying" : ": decided, confirming");
    }

    private static String describe(Outcome outcome) {
        return outcome.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
