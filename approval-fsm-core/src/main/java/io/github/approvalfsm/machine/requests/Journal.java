package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.AuditEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what the current event changes, and counts the run's version. */
final class Journal {
    private final RunId run;
    private List<Change> changes = Collections.emptyList();
    private long version;
    private boolean hasAcceptedRequest;

    Journal(RunId run) {
        this.run = run;
    }

    RunId run() {
        return run;
    }

    boolean hasAcceptedRequest() {
        return hasAcceptedRequest;
    }

    long version() {
        return version;
    }

    /** The one place where the version rises. */
    void raiseVersion() {
        version++;
    }

    void add(Change change) {
        if (changes.isEmpty()) {
            changes = new ArrayList<>();
        }
        changes.add(change);
    }

    void audit(AuditEvent event) {
        add(new Change.Audited(event, hasAcceptedRequest));
    }

    /** Records the first event of something that the run has taken on. */
    void auditAccepted(AuditEvent event) {
        hasAcceptedRequest = true;
        audit(event);
    }

    void auditTurnedAway(ApprovalRequest asked, Outcome outcome) {
        add(new Change.Audited(asked(outcome.at(), asked), false));
        add(new Change.Audited(ended(asked, outcome, null), false));
    }

    /** A question has events of its own, so that no reader of the trail can take it for an approval. */
    AuditEvent asked(Instant at, ApprovalRequest asked) {
        return asked.question()
                .<AuditEvent>map(question -> new AuditEvent.QuestionAsked(run, at, question))
                .orElseGet(() -> new AuditEvent.Asked(run, at, asked));
    }

    AuditEvent ended(ApprovalRequest asked, Outcome outcome, Click.@Nullable Response response) {
        return asked.question()
                .<AuditEvent>map(question -> new AuditEvent.QuestionEnded(
                        run, outcome.at(), question, Answers.of(outcome, question, response)))
                .orElseGet(() -> new AuditEvent.Ended(run, outcome.at(), asked, outcome));
    }

    List<Change> take() {
        List<Change> taken = changes;
        changes = Collections.emptyList();
        return taken;
    }
}
