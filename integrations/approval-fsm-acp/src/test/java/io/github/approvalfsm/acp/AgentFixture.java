package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedAgent.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.SeenCard;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** An engine, a run, and a client whose agent and clock the test plays. */
@Timeout(120)
abstract class AgentFixture {
    static final String ALICE = "ou_alice";
    static final String CLAUDE = "@agentclientprotocol/claude-agent-acp";
    static final String CODEX = "@agentclientprotocol/codex-acp";
    static final String GEMINI = "gemini-cli";
    static final String QWEN = "qwen-code";
    static final String OPENCODE = "OpenCode";
    static final Duration DEFAULT_TURN_TIMEOUT = Duration.ofHours(1);
    static final String TOUCH = "'kind':'execute','title':'touch a (harmless)','rawInput':{'command':'touch a'}";
    static final String OPTIONS = """
            [{'optionId':'for-ever','kind':'allow_always'}, {'optionId':'never','kind':'reject_always'},
             {'optionId':'once','kind':'allow_once'}, {'optionId':'once-and-switch-mode','kind':'allow_once'},
             {'optionId':'no','kind':'reject_once'}]""";
    static final JsonNode ALLOWED = json("{'outcome':{'outcome':'selected','optionId':'once'}}");
    static final JsonNode REJECTED = json("{'outcome':{'outcome':'selected','optionId':'no'}}");
    static final JsonNode CANCELLED = json("{'outcome':{'outcome':'cancelled'}}");

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create().withPatience(Duration.ofSeconds(30));

    @TempDir
    Path pipes;

    @TempDir
    Path repo;

    final AtomicLong nanos = new AtomicLong();
    ScriptedAgent wire;
    ApprovalRun run;
    AcpAgent agent;
    Future<AcpResult> turn;
    JsonNode openPrompt;
    /** Empty if the agent has no modes. */
    String askingMode = "";

    @BeforeEach
    void prepare() throws Exception {
        wire = new ScriptedAgent(pipes);
        run = kit.approvals().open("run", "oc_team", Approvers.of(ALICE));
    }

    @AfterEach
    void end() throws IOException {
        if (agent != null) {
            agent.close();
        }
        wire.close();
    }

    AcpAgent.Builder builder(String firstInShell) {
        return AcpAgent.builder(wire.command(firstInShell)).directory(repo).clock(nanos::get);
    }

    Future<AcpAgent> launch(AcpAgent.Builder builder) throws IOException {
        Future<AcpAgent> starting = inBackground(builder::start);
        wire.connect();
        wire.listen();
        return starting;
    }

    void start(AcpAgent.Builder builder) throws Exception {
        Future<AcpAgent> starting = launch(builder.configuredToAsk());
        wire.serve("initialize", "{'protocolVersion':1}");
        wire.serve("session/new", "{'sessionId':'s'}");
        agent = get(starting);
    }

    /** Starts an agent, and a turn that is waiting for it. */
    void begin() throws Exception {
        begin(ToolPolicy.askAlways());
    }

    void begin(ToolPolicy policy) throws Exception {
        start(builder("").policy(policy));
        prompt("Do the task.");
    }

    /** Starts an agent that the client knows, and a turn that is waiting for it. */
    void beginAs(String name, ToolPolicy policy) throws Exception {
        Future<AcpAgent> starting = launch(builder("").policy(policy));
        wire.serve("initialize", "{'protocolVersion':1,'agentInfo':{'name':'" + name + "'}}");
        wire.serve("session/new", "{'sessionId':'s','configOptions':[{'options':[{'value':'approval-fsm'}]}]}");
        askingMode = Map.of(CODEX, "read-only", OPENCODE, "approval-fsm").getOrDefault(name, "default");
        serveAskingMode();
        agent = get(starting);
        prompt("Do the task.");
    }

    void serveAskingMode() throws Exception {
        assertThat(wire.serve("session/set_mode", "{}"))
                .isEqualTo(json("{'sessionId':'s','modeId':'" + askingMode + "'}"));
    }

    /** Plays the agent's part when the client cancels the turn at a request, and returns the prompt that follows. */
    String promptAfterCancelling(int id) throws Exception {
        kit.awaitUntil("a cancellation", wire::hasMessage);
        wire.expect("session/cancel");
        assertThat(resultOf(id)).isEqualTo(CANCELLED);
        wire.respond(openPrompt, "{'stopReason':'cancelled'}");
        openPrompt = wire.expect("session/prompt");
        return openPrompt.at("/params/prompt/0/text").asText();
    }

    /** Shows that the model, the chat and the trail are each told why, and that nobody was asked. */
    void assertIsRefusedUnasked(int id, String why) throws Exception {
        assertThat(promptAfterCancelling(id)).contains(why);
        assertThat(finish("end_turn").text()).contains(why);
        assertThat(unasked()).singleElement().satisfies(event -> {
            assertThat(event.allowed()).isFalse();
            assertThat(event.reason()).contains(why);
        });
        assertThat(kit.events(AuditEvent.Asked.class)).isEmpty();
    }

    void prompt(String text) throws Exception {
        turn = inBackground(() -> agent.prompt(run, text));
        if (!askingMode.isEmpty()) {
            serveAskingMode();
        }
        openPrompt = wire.expect("session/prompt");
    }

    AcpResult finish(String stopReason) throws Exception {
        wire.respond(openPrompt, "{'stopReason':'" + stopReason + "'}");
        return get(turn);
    }

    /** Sends a permission request for the call {@code c<id>}. */
    void ask(int id, String fields) throws IOException {
        ask(id, "c" + id, fields, OPTIONS);
    }

    void ask(int id, String callId, String fields, String options) throws IOException {
        String call = "{'toolCallId':'" + callId + "'" + (fields.isEmpty() ? "" : "," + fields) + "}";
        wire.request(
                id,
                "session/request_permission",
                "{'sessionId':'s','toolCall':" + call + ",'options':" + options + "}");
    }

    void updateCall(String callId, String fields) throws IOException {
        wire.update("tool_call_update", "'toolCallId':'" + callId + "'," + fields);
    }

    JsonNode resultOf(int id) throws Exception {
        kit.awaitUntil("a response", wire::hasMessage);
        JsonNode response = wire.next();
        assertThat(response.path("id").asInt(-1)).as(response.toString()).isEqualTo(id);
        return response.path("result");
    }

    /** Shows that the client has handled all that was sent so far, and has sent nothing else. */
    void roundTrip() throws Exception {
        wire.request(999, "fs/write_text_file", "{}");
        assertThat(wire.next())
                .isEqualTo(json("{'jsonrpc':'2.0','id':999,'error':{'code':-32601,'message':'Method not found'}}"));
    }

    SeenCard pending() {
        return kit.chat("oc_team").awaitPending();
    }

    ApprovalRequest pendingRequest() {
        String id = pending().requestId();
        return kit.events(AuditEvent.Asked.class).stream()
                .map(AuditEvent.Asked::request)
                .filter(request -> request.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    List<AuditEvent.NotAsked> unasked() {
        kit.settle();
        return kit.events(AuditEvent.NotAsked.class);
    }

    List<Execution.Status> reports() {
        kit.settle();
        return kit.events(AuditEvent.Reported.class).stream()
                .map(event -> event.execution().status())
                .toList();
    }

    void assertIsWithdrawn(SeenCard card) {
        assertThat(card.approve(ALICE).isAccepted()).as("a late click counts").isFalse();
    }

    void pass(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    static AcpException failureOf(Future<?> future) {
        Throwable thrown = catchThrowable(() -> get(future));
        assertThat(thrown).hasCauseInstanceOf(AcpException.class);
        return (AcpException) thrown.getCause();
    }

    static <T> T get(Future<T> future) throws Exception {
        return future.get(30, TimeUnit.SECONDS);
    }

    static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        AgentProcess.daemon("host", task).start();
        return task;
    }
}
