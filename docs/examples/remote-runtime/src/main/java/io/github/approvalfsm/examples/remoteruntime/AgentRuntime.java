package io.github.approvalfsm.examples.remoteruntime;

import io.github.approvalfsm.spi.Gateway;
import java.io.IOException;

/** The service that runs the agent, as the bot sees it: it takes verdicts, and it knows which runs are over. */
interface AgentRuntime extends Gateway {
    /** Must be true before the first event of a run goes out, and false before its {@code run_ended} does. */
    boolean isRunning(String runId) throws IOException, InterruptedException;
}
