package io.github.approvalfsm.gatesuite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.testkit.BotThread;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What every gate does under its framework's real OpenAI client. A scripted model skips the client's own tool loop,
 * its options and its joining of streamed pieces, and a gate can go wrong in each of them.
 */
public abstract class OpenAiContract<T extends Toolbox> extends GateFixture<T> {
    protected final OpenAiServer server = new OpenAiServer(script);

    protected OpenAiContract(T tools) {
        super(tools);
    }

    /** Runs an agent that has {@link #tools} behind a gate and a model at {@code baseUrl}, and returns its answer. */
    protected abstract String runBlocking(ToolPolicy policy, String baseUrl, ApprovalRun run);

    /** Does the same with a streaming client, and waits for the whole answer. */
    protected abstract String runStreaming(ToolPolicy policy, String baseUrl, ApprovalRun run);

    @AfterEach
    void stopServer() {
        server.close();
    }

    private BotThread<String> startAgent(ToolPolicy policy, boolean streaming) {
        ApprovalRun run = run();
        return kit.start(() ->
                streaming ? runStreaming(policy, server.baseUrl(), run) : runBlocking(policy, server.baseUrl(), run));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheApprovedCallRuns(boolean streaming) {
        script.calls("shell", CLEAN).calls("shell", "{\"command\":\"ls \\u6587\"}");
        BotThread<String> agent = startAgent(ToolPolicy.askAlways(), streaming);

        pending().reject("ou_alice", "keep the build");
        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("command", "ls 文"));
        assertThat(tools.calls).isEmpty();
        pending().approve("ou_alice");

        assertThat(agent.await()).containsSubsequence("A person rejected", "keep the build", "ran ls 文");
        assertThat(tools.calls).containsExactly("ls 文");
        assertThat(server.requests()).hasSize(3).noneMatch(body -> body.contains(Gate.RUN));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePolicySettlesEachCallOfATurn(boolean streaming) {
        script.calls("shell", CLEAN, LIST, "{\"command\":\"ls\",\"dryRun\":true}")
                .calls("lock", "{\"on\":true}")
                .calls("reboot", "{\"\":{}}");
        ToolPolicy policy = ToolPolicy.askAlways()
                .allow("shell", "reboot")
                .denyIf("shell", call -> call.argument("command").startsWith("rm"))
                .deny("lock");

        assertThat(startAgent(policy, streaming).await())
                .containsSubsequence("not permitted", "ran ls", "dryRun", "not permitted", "ran reboot");
        assertThat(tools.calls).containsExactly("ls", "reboot");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closingTheRunStopsTheAgent(boolean streaming) {
        script.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = startAgent(ToolPolicy.askAlways(), streaming);

        assertWithdrawnBy(run()::close);

        kit.awaitUntil("the agent has ended", agent::isDone);
        // An agent that is stopped throws in some frameworks, and returns in others.
        assertThat(catchThrowable(agent::await) instanceof Error).isFalse();
        assertThat(server.requests()).hasSize(1);
    }
}
