package io.github.approvalfsm.testkit.time;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Records the audit events of every engine in a test, and what follows from them. */
public final class AuditTrail implements ApprovalListener {
    private final Timeline timeline;
    private final List<AuditEvent> events = new ArrayList<>();
    private final Set<RunId> openRuns = new LinkedHashSet<>();

    private final Set<Request> active = new HashSet<>();
    private final Set<Request> decided = new HashSet<>();

    private record Request(RunId run, String id) {}

    AuditTrail(Timeline timeline) {
        this.timeline = timeline;
    }

    @Override
    public synchronized void onEvent(AuditEvent event) {
        events.add(event);
        if (event instanceof AuditEvent.Asked asked) {
            note(event, "asks \"" + asked.request().id() + "\"");
        } else if (event instanceof AuditEvent.Activated activated) {
            openRuns.add(event.run());
            active.add(new Request(event.run(), activated.requestId()));
        } else if (event instanceof AuditEvent.ClickAccepted click) {
            note(event, "takes " + click.decision() + " for \"" + click.requestId() + "\": " + click.progress());
            if (click.progress() != ClickResult.Progress.VOTE_COUNTED) {
                decided.add(new Request(event.run(), click.requestId()));
            }
        } else if (event instanceof AuditEvent.Ended ended) {
            Outcome outcome = ended.outcome();
            note(event, "ends \"" + outcome.requestId() + "\" " + outcome.kind() + ": " + outcome.reason());
            if (outcome.kind() != Outcome.Kind.NOT_ACCEPTED) {
                markOver(new Request(event.run(), outcome.requestId()));
            }
        } else if (event instanceof AuditEvent.QuestionAsked asked) {
            note(event, "asks the question \"" + asked.question().id() + "\"");
        } else if (event instanceof AuditEvent.QuestionEnded ended) {
            Answer answer = ended.answer();
            note(event, "ends \"" + answer.questionId() + "\" " + answer.kind() + ": " + answer.reason());
            if (answer.kind() != Answer.Kind.NOT_ACCEPTED) {
                markOver(new Request(event.run(), answer.questionId()));
            }
        } else if (event instanceof AuditEvent.Escalated escalated) {
            note(event, "escalates \"" + escalated.requestId() + "\"");
        } else if (event instanceof AuditEvent.Reported reported) {
            note(
                    event,
                    "reports \"" + reported.requestId() + "\" "
                            + reported.execution().status());
        } else if (event instanceof AuditEvent.NotAsked call) {
            note(
                    event,
                    (call.allowed() ? "allows \"" : "refuses \"")
                            + call.request().id() + "\" without asking");
        } else if (event instanceof AuditEvent.WriteFailed failed) {
            note(event, "sees a write fail: " + failed.error());
        } else if (event instanceof AuditEvent.GatewayFailed failed) {
            note(event, "sees a gateway call fail: " + failed.error());
        } else if (event instanceof AuditEvent.VerdictGivenUp givenUp) {
            note(event, "gives up its resolution for \"" + givenUp.resolution().requestId() + "\"");
        } else if (event instanceof AuditEvent.RunEnded) {
            note(event, "is closed");
            openRuns.remove(event.run());
        }
    }

    private void markOver(Request request) {
        active.remove(request);
        decided.add(request);
    }

    public synchronized List<AuditEvent> events() {
        return List.copyOf(events);
    }

    /** Returns the keys of the runs that have asked something and not ended. */
    public synchronized List<String> openRunKeys() {
        return openRuns.stream().map(RunId::key).toList();
    }

    synchronized int activeRequests() {
        return active.size();
    }

    /** Runs may share request ids, so the run is found by its generation, which a ticket holds. */
    public synchronized boolean isOver(String requestId, String ticket) {
        return decided.stream()
                .anyMatch(request -> request.id().equals(requestId)
                        && ticket.contains(request.run().generation()));
    }

    private void note(AuditEvent event, String what) {
        timeline.add("run", "\"" + event.run().key() + "\" " + what);
    }
}
