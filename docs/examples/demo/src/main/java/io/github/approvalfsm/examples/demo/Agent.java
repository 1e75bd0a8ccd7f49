package io.github.approvalfsm.examples.demo;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Stands in for a model that makes three tool calls in one turn. */
final class Agent {
    static final String RISKY_REQUEST = "perm-3";

    private static final List<ApprovalRequest> TOOL_CALLS = List.of(
            toolCall("perm-1", "bash", "rm -rf build", "Clear stale output before the release"),
            toolCall("perm-2", "write_file", "docs/发布说明.md", "Write the release notes"),
            toolCall(RISKY_REQUEST, "bash", "git push --force origin main", "Publish the release"));

    private Agent() {}

    /** Asks for every tool at once. The result completes when the agent has said what became of each. */
    static CompletableFuture<Void> start(ApprovalRun run, Consumer<String> say) {
        return CompletableFuture.allOf(TOOL_CALLS.stream()
                .map(call -> {
                    say.accept("agent: asks " + call.id() + ", " + call.tool() + " " + call.target());
                    return run.ask(call).thenAccept(outcome -> say.accept(reaction(call, outcome)));
                })
                .toArray(CompletableFuture<?>[]::new));
    }

    private static String reaction(ApprovalRequest call, Outcome outcome) {
        String action = outcome.isApproved() ? "runs " : "skips ";
        return "agent: " + call.id() + " is " + outcome.kind() + ", so it " + action + call.tool() + " "
                + call.target();
    }

    private static ApprovalRequest toolCall(String id, String tool, String target, String reason) {
        return ApprovalRequest.builder(tool)
                .id(id)
                .target(target)
                .reason(reason)
                .build();
    }
}
