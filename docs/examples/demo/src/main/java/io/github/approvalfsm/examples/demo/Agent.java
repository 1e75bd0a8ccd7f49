package io.github.approvalfsm.examples.demo;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Question;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Stands in for a model that makes three tool calls in one turn, then asks a question, and makes a fourth call. */
record Agent(ApprovalRun run, Duration escalateAfter, Consumer<String> say) {
    static final String RISKY_REQUEST = "perm-3";
    static final String ESCALATING_REQUEST = "perm-4";

    static final String QUESTION = "ask-1";

    private static final String OLD_CODE = """
            package release

            import "log/slog"

            func publish(build Build) error {
                err := upload(build)
                if err != nil {
                    return nil
                }
                return announce(build)
            }
            """;
    private static final String NEW_CODE =
            OLD_CODE.replace("return nil", "slog.Error(\"发布失败\", \"err\", err)\n        return err");

    /** The result completes when the agent has said what became of each call. */
    CompletableFuture<Void> start() {
        var clean = bash("perm-1", "rm -rf build", "Clear stale output before the release");
        var edit = ApprovalRequest.builder("edit_file")
                .id("perm-2")
                .change("release/publish.go", OLD_CODE, NEW_CODE)
                .reason("Stop hiding a failed upload");
        var push = bash(RISKY_REQUEST, "git push --force origin main", "Publish the release");

        return CompletableFuture.allOf(
                        call(clean.build(), Execution.failed("rm: build/cache: Permission denied")),
                        call(edit.build(), Execution.succeeded()),
                        call(push.build(), Execution.succeeded()))
                .thenCompose(firstTurn -> run.isOpen() ? askForRegion() : CompletableFuture.completedFuture(null));
    }

    private CompletableFuture<Void> askForRegion() {
        run.progress("Choosing where to start the rollout");
        say.accept("agent: asks a question");
        Question region = Question.builder("Which region gets the release first?")
                .id(QUESTION)
                .option("East")
                .option("West", "Fewer users, so a safer start")
                .build();
        return run.askQuestion(region).thenCompose(answer -> {
            say.accept("agent: hears " + answer.messageForModel());
            if (!answer.isAnswered()) {
                return CompletableFuture.completedFuture(null);
            }
            String chosen = answer.choices().isEmpty()
                    ? answer.text()
                    : answer.choices().get(0);
            var deploy = bash(ESCALATING_REQUEST, "./deploy.sh production", "Roll the release out")
                    .argument("region", chosen)
                    .escalateAfter(escalateAfter, Approvers.of(Command.ON_CALL), Demo.ON_CALL_CHAT);
            run.progress("Rolling the release out");
            return call(deploy.build(), Execution.succeeded());
        });
    }

    /** No tool is really run, so the script says how it would go. */
    private CompletableFuture<Void> call(ApprovalRequest request, Execution result) {
        String call = request.tool() + " "
                + (request.changes().isEmpty()
                        ? request.target()
                        : request.changes().get(0).path());
        say.accept("agent: asks " + request.id() + ", " + call);
        return run.ask(request).thenAccept(outcome -> {
            String action = outcome.isApproved() ? "runs " : "skips ";
            say.accept("agent: " + request.id() + " is " + outcome.kind() + ", so it " + action + call);
            if (outcome.isApproved()) {
                run.report(request.id(), result);
            }
        });
    }

    private static ApprovalRequest.Builder bash(String id, String command, String reason) {
        return ApprovalRequest.builder("bash").id(id).target(command).reason(reason);
    }
}
