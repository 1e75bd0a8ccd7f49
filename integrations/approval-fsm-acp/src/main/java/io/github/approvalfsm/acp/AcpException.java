package io.github.approvalfsm.acp;

import org.jspecify.annotations.Nullable;

/**
 * An agent could not be started, reported an error, broke the protocol or exited. The message is safe to log. What the
 * agent itself said is kept apart, in {@link #agentOutput()}.
 */
public final class AcpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String agentOutput;
    private final String failure;
    private String explanation = "";
    private String earlierText = "";

    AcpException(String message) {
        this(message, "", null);
    }

    AcpException(String message, String agentOutput, @Nullable Throwable cause) {
        super(agentOutput.isBlank() ? message : message + "; agentOutput() has its own words", cause);
        this.agentOutput = agentOutput;
        failure = message;
    }

    /**
     * Returns the reply for the chat: what {@link AcpResult#text()} would have had up to the failure, and then a sentence
     * in English that says what failed. It has nothing of {@link #agentOutput()}.
     */
    public String text() {
        return (earlierText + "\n\nThe task ended, because " + failure + ".").strip();
    }

    /** Returns what failed, as a clause. */
    String reason() {
        return failure;
    }

    /** Returns the words of the error that the agent sent, if it sent one. They may hold secrets. */
    String explanation() {
        return explanation;
    }

    AcpException explainedBy(String words) {
        explanation = words;
        return this;
    }

    void setEarlierText(String text) {
        earlierText = text;
    }

    /** Returns the agent's error, or the end of its standard error. It may be empty, and may hold secrets. */
    public String agentOutput() {
        return agentOutput;
    }
}
