package io.github.approvalfsm.acp;

import org.jspecify.annotations.Nullable;

/**
 * An agent could not be started, reported an error, broke the protocol or exited. The message is safe to log. What the
 * agent itself said is kept apart, in {@link #agentOutput()}.
 */
public final class AcpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String agentOutput;

    AcpException(String message) {
        this(message, "", null);
    }

    AcpException(String message, String agentOutput, @Nullable Throwable cause) {
        super(agentOutput.isBlank() ? message : message + "; agentOutput() has its own words", cause);
        this.agentOutput = agentOutput;
    }

    /** Returns the agent's error, or the end of its standard error. It may be empty, and may hold secrets. */
    public String agentOutput() {
        return agentOutput;
    }
}
