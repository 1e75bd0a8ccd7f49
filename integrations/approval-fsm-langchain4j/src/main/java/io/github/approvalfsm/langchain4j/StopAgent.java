package io.github.approvalfsm.langchain4j;

import dev.langchain4j.exception.ToolArgumentsException;

/**
 * Ends an invocation with its cause. A blocking service hands any other exception of a tool to the model and goes on,
 * but by default it throws the cause of this kind.
 */
final class StopAgent extends ToolArgumentsException {
    private static final long serialVersionUID = 1L;

    StopAgent(RuntimeException cause) {
        super(cause);
    }
}
