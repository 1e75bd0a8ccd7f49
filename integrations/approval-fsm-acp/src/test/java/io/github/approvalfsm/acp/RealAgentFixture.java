package io.github.approvalfsm.acp;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.acp.ScriptedModel.Step;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.gate.ToolCall;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** A real agent behind the Feishu binding. Only Feishu and the model are stand-ins. */
@Tag("agents")
abstract class RealAgentFixture {
    static final Duration PATIENCE = Duration.ofMinutes(1);
    static final String ALICE = "ou_alice";
    static final String SETTINGS = "name=demo\ndebug=false\nport=80\ntrace=false\n";

    @TempDir
    Path home;

    @TempDir
    Path repo;

    final FakeFeishu feishu =
            FakeFeishu.builder().patience(PATIENCE).callbackTimeout(PATIENCE).start();
    final FeishuMessenger messenger = FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
            .baseUrl(feishu.baseUrl())
            .build();
    final Approvals approvals = Approvals.builder(messenger).build();
    final ScriptedModel model = new ScriptedModel();

    /** The calls that people were asked about, as the policy saw them. */
    final List<ToolCall> asked = new CopyOnWriteArrayList<>();

    /** The messages that reached the bot's own code. */
    final Queue<ChatMessage> tasks = new ConcurrentLinkedQueue<>();

    final ToolPolicy askAlways = ToolPolicy.askAlways((call, request) -> asked.add(call));
    Path settings;
    AcpAgent agent;
    FeishuChat chat;
    FutureTask<AcpResult> turn;
    private int prompts;

    @BeforeAll
    static void thereIsNoNetwork() throws IOException {
        for (NetworkInterface device : NetworkInterface.networkInterfaces().toList()) {
            assertThat(device.isLoopback() || !device.isUp())
                    .as(device + " is loopback or down")
                    .isTrue();
        }
    }

    @BeforeEach
    void connect() throws IOException {
        settings = Files.writeString(repo.resolve("app.conf"), SETTINGS);
        FeishuInbox inbox = FeishuInbox.of(approvals, messenger, tasks::add);
        FeishuCallbacks callbacks = FeishuCallbacks.builder(approvals::click)
                .verificationToken(feishu.verificationToken())
                .build();
        feishu.sendCallbacksTo((headers, body) -> {
            FeishuCallbacks.Response response = callbacks.handle(headers, body);
            response.unhandled().ifPresent(inbox);
            return FeishuAnswer.of(response.status(), response.body());
        });
    }

    @AfterEach
    void nothingIsLeft() {
        List<ProcessHandle> started = ProcessHandle.current().descendants().toList();
        if (agent != null) {
            agent.close();
        }
        approvals.close();
        model.close();
        feishu.close();
        await().until(() -> started.stream().noneMatch(ScriptedAgent::isRunning));
        assertThat(feishu.refusals()).isEmpty();
    }

    /** The property {@code agents.only}, such as {@code CLAUDE|QWEN}, skips the other agents. */
    static RealAgent chosen(RealAgent real) {
        assumeTrue(real.name().matches(System.getProperty("agents.only", ".*")));
        return real;
    }

    AcpAgent.Builder builder(RealAgent real) throws IOException {
        return chosen(real).builder(home, model.url());
    }

    void start(RealAgent real) throws IOException {
        start(builder(real), askAlways);
    }

    void start(AcpAgent.Builder builder, ToolPolicy policy) {
        agent = builder.directory(repo)
                .environment(Map.of("HOME", home.toString()))
                .policy(policy)
                .start();
    }

    void prompt(String text, Step... steps) {
        prompt(text, List.of(steps));
    }

    /** Each prompt has a chat of its own, so that a test sees only that prompt's cards. */
    void prompt(String text, List<Step> steps) {
        model.add(steps);
        chat = feishu.chat("oc_" + ++prompts);
        Origin origin = Origin.unknown().requestedBy(Operator.of(ALICE));
        ApprovalRun run = approvals.open(chat.id(), chat.id(), Approvers.of(ALICE), origin);
        turn = new FutureTask<>(() -> {
            try (run) {
                return agent.prompt(run, text);
            }
        });
        new Thread(turn).start();
    }

    /** Waits for a card that has buttons and shows the text. */
    FeishuCard pending(String text) throws Exception {
        await().atMost(PATIENCE)
                .until(() -> turn.isDone() || chat.cards().stream().anyMatch(card -> waits(card, text)));
        assertThat(turn.isDone() ? result().text() : null)
                .as("the reply, in place of a card with " + text)
                .isNull();
        return chat.awaitCard(card -> waits(card, text));
    }

    AcpResult result() throws Exception {
        return turn.get(PATIENCE.toSeconds(), SECONDS);
    }

    AcpResult finished() throws Exception {
        assertThat(result().stop()).as(result().text()).isEqualTo(Stop.FINISHED);
        return result();
    }

    static List<ProcessHandle> awaitTails() {
        return await().atMost(PATIENCE)
                .until(
                        () -> ProcessHandle.current()
                                .descendants()
                                .filter(process ->
                                        process.info().command().orElse("").endsWith("/tail"))
                                .toList(),
                        found -> !found.isEmpty());
    }

    ToolCall lastAsked() {
        return asked.get(asked.size() - 1);
    }

    private static boolean waits(FeishuCard card, String text) {
        return card.hasButtons() && card.shows(text);
    }
}
