package io.github.approvalfsm.springai;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.model.ApprovalRequest;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * Refuses the calls that Spring AI Alibaba could give up without telling them, since a later Allow would run the tool
 * for nobody. It does so at its tool timeout, and when its stream is disposed. Nothing in a tool's context shows who
 * waits for the call, so this reads the stack. A stack that it does not know is refused.
 */
final class Alibaba {
    /** Alibaba puts its agent's name into a tool's context under this key, except in a sub-agent. */
    private static final String AGENT = "_AGENT_";

    private static final String GRAPH = "com.alibaba.cloud.ai.graph.CompiledGraph";
    private static final String TOOL_NODE = "com.alibaba.cloud.ai.graph.agent.node.AgentToolNode";
    private static final String ASYNC_ADAPTER = "com.alibaba.cloud.ai.graph.agent.tool.AsyncToolCallbackAdapter";

    private static final Set<ApprovalRun> CLOSED_BY_A_STREAM = ConcurrentHashMap.newKeySet();

    /** Holds a run once for each of its calls that is under way, any of which may be a sub-agent. */
    private static final Queue<ApprovalRun> IN_A_SAFE_CALL = new ConcurrentLinkedQueue<>();

    private Alibaba() {}

    static <T> Flux<T> closing(ApprovalRun run, Flux<T> stream) {
        return Flux.using(() -> CLOSED_BY_A_STREAM.add(run), added -> stream, added -> {
            run.close();
            CLOSED_BY_A_STREAM.remove(run);
        });
    }

    /** Runs {@code call} unless it is unsafe. Alibaba logs the exception, and gives its message to the model. */
    static String guard(String tool, String input, Map<String, Object> context, Supplier<String> call) {
        List<StackFrame> frames = StackWalker.getInstance()
                .walk(all -> all.filter(frame -> runsTools(frame) || blocksCaller(frame))
                        .toList());
        boolean isAlibaba = context.containsKey(AGENT) || frames.stream().anyMatch(Alibaba::runsTools);
        if (!isAlibaba || !(context.get(Gate.RUN) instanceof ApprovalRun run) || !run.isOpen()) {
            return call.get();
        }
        String reason = whyUnsafe(run, frames, !context.containsKey(AGENT));
        if (reason != null) {
            run.recordUnasked(ApprovalRequest.builder(tool).target(input).build(), false, reason);
            throw new IllegalStateException(tool + " was not run: " + reason);
        }
        IN_A_SAFE_CALL.add(run);
        try {
            return call.get();
        } finally {
            // A sub-agent's tools wait on other threads, which only the end of the run reaches.
            if (Thread.currentThread().isInterrupted()) {
                run.close("the agent was interrupted");
            }
            IN_A_SAFE_CALL.remove(run);
        }
    }

    private static @Nullable String whyUnsafe(ApprovalRun run, List<StackFrame> frames, boolean isSubAgent) {
        // The node starts in "apply", so that is its outermost frame only if the agent itself waits for this call.
        boolean agentWaits = frames.stream()
                .filter(Alibaba::runsTools)
                .reduce((inner, outer) -> outer)
                .filter(frame -> frame.getMethodName().equals("apply"))
                .isPresent();
        if (!agentWaits) {
            return "Spring AI Alibaba has handed it to another thread, which its timeout does not stop. The host must"
                    + " switch off parallelToolExecution and wrapSyncToolsAsAsync, and use no asynchronous tool there";
        }
        if (isSubAgent) {
            return IN_A_SAFE_CALL.contains(run)
                    ? null
                    : "the gate cannot see who waits for this sub-agent. The host must wrap its AgentTool too";
        }
        return blocksCaller(frames.get(frames.size() - 1)) || CLOSED_BY_A_STREAM.contains(run)
                ? null
                : "Spring AI Alibaba would not stop it if its caller gave up. The host must stream the agent through"
                        + " ApprovalGate.closing(run, stream)";
    }

    private static boolean runsTools(StackFrame frame) {
        return frame.getClassName().equals(TOOL_NODE) || frame.getClassName().equals(ASYNC_ADAPTER);
    }

    /** The caller of a blocking method can give up only by interrupting this very thread. */
    private static boolean blocksCaller(StackFrame frame) {
        return frame.getClassName().equals(GRAPH) && frame.getMethodName().startsWith("invoke");
    }
}
