package io.github.approvalfsm.engine;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's log. Host code may quote a request or an id in an exception's message, so no message gets in. */
final class EngineLog {
    static final Logger LOG = LoggerFactory.getLogger("io.github.approvalfsm.Approvals");

    private static final int LOGGED_FRAMES = 5;

    private EngineLog() {}

    static String withoutMessage(Throwable error) {
        return Arrays.stream(error.getStackTrace())
                .limit(LOGGED_FRAMES)
                .map(frame -> " at " + frame)
                .collect(Collectors.joining("", error.getClass().getName(), ""));
    }

    /** Runs a task whose caller would swallow its failure. */
    static void runLogged(Runnable task) {
        try {
            task.run();
        } catch (Throwable thrown) {
            LOG.error("An engine task failed with {}", withoutMessage(thrown));
        }
    }
}
