package io.github.approvalfsm.check.slack;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.check.Finding;
import io.github.approvalfsm.check.Terminal;
import io.github.approvalfsm.check.TestChat;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Question;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Trials that go through a real engine, since they depend on how it judges a click. */
record EngineTrials(Approvals approvals, TestChat chat, Terminal terminal) {
    private static final List<String> TO_TICK = List.of("One", "Three");

    /** Only the bot may decide this request, so the person's click is refused. */
    Finding privateMessage(String botUserId) throws IOException {
        try (ApprovalRun run = approvals.open("private-message", chat.id(), Approvers.of(botUserId))) {
            var unused = run.ask(ApprovalRequest.builder("tenant-check")
                    .target("not-yours")
                    .reason("A test. Nothing is executed.")
                    .build());
            return terminal.confirm(
                    "Press Allow on the new card \"not-yours\". Does a message that only you can see refuse it?");
        }
    }

    Finding tickBoxes() throws InterruptedException {
        Question question = Question.builder("A test. Tick One and Three.")
                .option("One")
                .option("Two")
                .option("Three")
                .severalChoices()
                .build();
        try (ApprovalRun run = approvals.open("tick-boxes", chat.id(), Approvers.of(chat.person()))) {
            CompletableFuture<Answer> answer = run.askQuestion(question);
            terminal.print("On the new question, tick the first and the third box, and send the answer.");
            List<String> ticked = answer.get(terminal.patience().toNanos(), TimeUnit.NANOSECONDS)
                    .choices();
            return Finding.holdsIf(ticked.equals(TO_TICK), "The answer was " + ticked + ".");
        } catch (TimeoutException | ExecutionException none) {
            return Finding.fails("No answer arrived.");
        }
    }
}
