package io.github.approvalfsm.acp;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.spi.Masker;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the log and the chat why an agent failed. An error that the agent sends is meant for people, so both get it. Its
 * standard error may hold anything, so only the log gets that.
 */
final class FailureReport {
    private static final Logger LOG = LoggerFactory.getLogger(AgentPool.class);
    private static final int LONGEST_QUOTE = 500;
    private static final int SHORTEST_SECRET = 6;

    private final Masker masker;

    /** A model's error may quote a key with no label before it, so the agent's own keys are masked wherever they stand. */
    FailureReport(Masker ofEngine, Map<String, String> variables) {
        List<String> keys = variables.entrySet().stream()
                .filter(variable -> !ofEngine.mask(variable.toString()).equals(variable.toString()))
                .map(variable -> variable.getValue().strip())
                .filter(value -> value.length() >= SHORTEST_SECRET)
                .toList();
        masker = ofEngine.withSecrets(keys);
    }

    /** Logs the failure, and returns the reply for the chat. */
    String of(AcpException failure, ApprovalRun run) {
        String output = masker.mask(failure.agentOutput()).strip();
        LOG.warn(
                "{}: {}{}",
                run.id(),
                failure.reason(),
                output.isEmpty() ? "" : ". It wrote: " + output,
                failure.getCause());
        String explanation =
                masker.mask(failure.explanation()).replaceAll("\\s+", " ").strip();
        if (explanation.isEmpty()) {
            return failure.text() + (output.isEmpty() ? "" : " The bot's log has its last output.");
        }
        // Indented text is code in Markdown, so it is shown as it is.
        return failure.text() + " It said:\n\n    " + shortened(explanation);
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_QUOTE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "…";
    }
}
