package io.github.approvalfsm.springai;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.model.ApprovalRequest;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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

    private Alibaba() {}

    static <T> Flux<T> closing(ApprovalRun run, Flux<T> stream) {
        return Flux.using(() -> CLOSED_BY_A_STREAM.add(run), added -> stream, added -> {
            run.close();
            CLOSED_BY_A_STREAM.remove(run);
        });
    }

    /** Alibaba logs the exception, and gives its message to the model. */
    static void requireWaitingCaller(String tool, String input, Map<String, Object> context) {
        if (context.get(Gate.RUN) instanceof ApprovalRun run && run.isOpen()) {
            String reason = whyUnsafe(run, context.containsKey(AGENT));
            if (reason != null) {
                run.recordUnasked(ApprovalRequest.builder(tool).target(input).build(), false, reason);
                throw new IllegalStateException(tool + " was not run: " + reason);
            }
        }
    }

    private static @Nullable String whyUnsafe(ApprovalRun run, boolean namesAnAgent) {
        List<StackFrame> frames = StackWalker.getInstance()
                .walk(all -> all.filter(frame -> runsTools(frame) || blocksCaller(frame))
                        .toList());
        if (!namesAnAgent && frames.stream().noneMatch(Alibaba::runsTools)) {
            return null;
        }
        // The outermost agent counts, since a sub-agent that waits for its own tools may itself be under a timeout.
        boolean agentWaits = frames.stream()
                .filter(Alibaba::runsTools)
                .reduce((inner, outer) -> outer)
                .filter(frame -> frame.getMethodName().equals("apply"))
                .isPresent();
        if (!agentWaits) {
            return "Spring AI Alibaba has handed it to another thread, which its timeout does not stop. The host must"
                    + " switch off parallelToolExecution and wrapSyncToolsAsAsync, and use no asynchronous tool there";
        }
        if (!blocksCaller(frames.get(frames.size() - 1)) && !CLOSED_BY_A_STREAM.contains(run)) {
            return "Spring AI Alibaba would not stop it if its caller gave up. The host must stream the agent through"
                    + " ApprovalGate.closing(run, stream)";
        }
        return null;
    }

    private static boolean runsTools(StackFrame frame) {
        return frame.getClassName().equals(TOOL_NODE) || frame.getClassName().equals(ASYNC_ADAPTER);
    }

    /** The caller of a blocking method can give up only by interrupting this very thread. */
    private static boolean blocksCaller(StackFrame frame) {
        return frame.getClassName().equals(GRAPH) && frame.getMethodName().startsWith("invoke");
    }
}
