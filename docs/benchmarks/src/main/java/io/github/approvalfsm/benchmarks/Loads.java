package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import java.util.concurrent.CompletableFuture;

/** Fills an engine in each of the three ways that it has a limit for. */
final class Loads {
    /** What a host makes for one run. None of it is shared with another run, but for the tool's name. */
    record Input(String runKey, String chat, Approvers approvers, ApprovalRequest request) {
        static Input of(int number) {
            return new Input(
                    Sample.runKey(number),
                    Sample.chat(number),
                    Approvers.of(Sample.person(number)),
                    Sample.request(number));
        }

        /** Opens the run, and puts its request on a card. */
        void open(Approvals approvals) {
            askPending(approvals.open(runKey, chat, approvers), request);
        }
    }

    private Loads() {}

    static void openRuns(Approvals approvals, int count) {
        for (int i = 0; i < count; i++) {
            Input.of(i).open(approvals);
        }
    }

    static void pendingRequests(Approvals approvals, int runs, int each) {
        for (int number = 0; number < runs; number++) {
            ApprovalRun run = approvals.open(Sample.runKey(number), Sample.CHAT, Sample.APPROVERS);
            for (int i = 0; i < each; i++) {
                askPending(run, Sample.request(i));
            }
        }
    }

    /** Approves this many requests in one run, which stays open. The engine must have no pauses. */
    static void finishedRequests(Approvals approvals, InstantMessenger messenger, int count) {
        ApprovalRun run = approvals.open(Sample.runKey(0), Sample.CHAT, Sample.APPROVERS);
        for (int i = 0; i < count; i++) {
            CompletableFuture<Outcome> outcome = run.ask(Sample.request(i));
            approvals.click(messenger.allow());
            Checks.approved(outcome);
        }
    }

    private static void askPending(ApprovalRun run, ApprovalRequest request) {
        Checks.require(!run.ask(request).isDone(), "the request is pending");
    }
}
