package io.github.approvalfsm.engine;

import io.github.approvalfsm.chat.binding.Failures;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's log. Host code may quote a request or an id in an exception's message, so no message gets in. */
final class EngineLog {
    static final Logger LOG = LoggerFactory.getLogger("io.github.approvalfsm.Approvals");

    private EngineLog() {}

    /** Runs a task whose caller would swallow its failure. */
    static void runLogged(Runnable task) {
        try {
            task.run();
        } catch (Throwable thrown) {
            LOG.error("An engine task failed", Failures.withoutMessages(thrown));
        }
    }
}
