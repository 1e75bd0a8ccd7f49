package io.github.approvalfsm.springai;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the calls that Spring AI Alibaba hands to another thread, as its parallel and async modes do. At its tool
 * timeout it tells the model that such a call failed, and tells the call nothing. If the model tried again, a person
 * could allow both calls. Nothing in a tool's context shows the mode, so this reads the stack.
 */
final class Alibaba {
    private static final String TOOL_NODE = "com.alibaba.cloud.ai.graph.agent.node.AgentToolNode";
    private static final String ASYNC_ADAPTER = "com.alibaba.cloud.ai.graph.agent.tool.AsyncToolCallbackAdapter";
    private static final String REASON = "a gated tool cannot run under Spring AI Alibaba's parallelToolExecution or"
            + " wrapSyncToolsAsAsync, since their timeout does not stop it";

    private Alibaba() {}

    /** Alibaba logs the exception, and gives its message to the model. */
    static void requireWaitingAgent(String tool, String input, @Nullable Object found) {
        List<String> methods = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().equals(TOOL_NODE)
                                || frame.getClassName().equals(ASYNC_ADAPTER))
                        .map(StackWalker.StackFrame::getMethodName)
                        .toList());
        // The node starts in "apply", so that is on the stack only if the agent itself waits for this call.
        if (methods.isEmpty() || methods.contains("apply")) {
            return;
        }
        if (found instanceof ApprovalRun run) {
            run.recordUnasked(ApprovalRequest.builder(tool).target(input).build(), false, REASON);
        }
        throw new IllegalStateException(tool + " was not run: " + REASON + ". Its host must switch those off.");
    }
}
