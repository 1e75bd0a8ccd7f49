package io.github.approvalfsm.springboot;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Stops start-up because of one property. */
final class BadSettingException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    BadSettingException(String name, String problem) {
        super("approval-fsm." + name + " " + problem);
    }

    /** Makes Spring Boot print the one sentence in place of a stack trace. */
    static final class Analyzer extends AbstractFailureAnalyzer<BadSettingException> {
        @Override
        protected FailureAnalysis analyze(Throwable rootFailure, BadSettingException cause) {
            return new FailureAnalysis(cause.getMessage(), "Correct the application's configuration.", cause);
        }
    }
}
