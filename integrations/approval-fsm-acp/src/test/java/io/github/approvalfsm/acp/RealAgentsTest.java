package io.github.approvalfsm.acp;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.OpenAiServer;
import io.github.approvalfsm.gatesuite.Script;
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
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Qwen Code and opencode behind the Feishu binding, judged by the disk. Only Feishu and the model are stand-ins. */
@Tag("agents")
class RealAgentsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration SHORT_EXPIRY = Duration.ofSeconds(2);
    private static final String ALICE = "ou_alice";
    private static final String SETTINGS = "name=demo\ndebug=false\nport=80\n";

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
    final Script script = new Script();
    final OpenAiServer model = new OpenAiServer(script);
    RealAgent kind;
    AcpAgent agent;
    FeishuChat chat;
    int prompts;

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
        Files.writeString(repo.resolve("app.conf"), SETTINGS);
        FeishuInbox inbox = FeishuInbox.of(approvals, messenger, message -> {});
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

    @ParameterizedTest
    @EnumSource
    void onlyWhatIsAllowedReachesTheDisk(RealAgent real) throws Exception {
        start(real, real.builder(home, model.baseUrl()));

        shell("echo 你好，世界 > greeting.txt");
        Future<AcpResult> turn = prompt("请写一句问候");
        FeishuCard card = pending("echo 你好，世界 > greeting.txt");
        assertThat(card.shows(repo.toString())).as(card.text("en_us")).isTrue();
        assertThat(repo.resolve("greeting.txt")).doesNotExist();
        card.click(ALICE, "Allow");
        assertThat(result(turn).text()).startsWith("The model heard");
        assertThat(Files.readString(repo.resolve("greeting.txt"))).isEqualTo("你好，世界\n");
        chat.awaitCard(seen -> seen.shows("Allowed, and it ran"));

        editSettings();
        turn = prompt("Switch debugging on.");
        card = pending("+┊debug=true");
        assertThat(card.text("en_us")).containsOnlyOnce("debug=true").contains("port=80");
        assertThat(repo.resolve("app.conf")).hasContent(SETTINGS);
        card.click(ALICE, "Allow");
        assertThat(result(turn).stop()).isEqualTo(Stop.FINISHED);
        assertThat(repo.resolve("app.conf")).hasContent(SETTINGS.replace("false", "true"));

        script.calls(real.write, file("notes.txt").put("content", "first\n").toString());
        turn = prompt("Take notes.");
        card = pending("+┊first");
        assertThat(card.text("en_us")).containsOnlyOnce("first").contains("Create ");
        card.click(ALICE, "Reject");
        assertThat(result(turn).stop()).isEqualTo(Stop.FINISHED);

        // The first Allow has left no rule behind that covers the same command.
        shell("echo again > greeting.txt");
        turn = prompt("Greet again.");
        pending("echo again").click(ALICE, "Reject");
        assertThat(result(turn).stop()).isEqualTo(Stop.FINISHED);

        shell("touch stopped.txt");
        turn = prompt("Begin something.");
        card = pending("stopped.txt");
        chat.say(ALICE, "@_user_1 stop");
        assertThat(result(turn).stop()).isEqualTo(Stop.CANCELLED);
        card.click(ALICE, "Allow");

        shell("touch expired.txt");
        turn = prompt("Begin something else.");
        card = pending("expired.txt");
        assertThat(result(turn).stop()).isEqualTo(Stop.FINISHED);
        card.click(ALICE, "Allow");

        shell("touch last.txt; exit 3");
        turn = prompt("Fail.");
        pending("last.txt").click(ALICE, "Allow");
        assertThat(result(turn).stop()).isEqualTo(Stop.FINISHED);
        chat.awaitCard(seen -> seen.shows("Allowed, but it failed"));

        agent.close();
        assertThat(repo.toFile().list()).containsExactlyInAnyOrder("app.conf", "greeting.txt", "last.txt");
        assertThat(Files.readString(repo.resolve("greeting.txt"))).isEqualTo("你好，世界\n");
        assertThat(model.requests()).anySatisfy(body -> assertThat(body).contains("请写一句问候", "Fail."));
    }

    @ParameterizedTest
    @EnumSource
    void stopAndCloseEndACommandThatIsRunning(RealAgent real) throws Exception {
        start(real, real.builder(home, model.baseUrl()));

        Future<AcpResult> turn = runForEver();
        List<ProcessHandle> command = processesOf("tail");
        chat.say(ALICE, "@_user_1 停止");
        assertThat(result(turn).stop()).isEqualTo(Stop.CANCELLED);
        await().until(() -> command.stream().noneMatch(ScriptedAgent::isRunning));

        turn = runForEver();
        List<ProcessHandle> second = processesOf("tail");
        agent.close();
        assertThat(result(turn).stop()).isEqualTo(Stop.CANCELLED);
        await().until(() -> second.stream().noneMatch(ScriptedAgent::isRunning));
        assertThat(repo.resolve("after.txt")).doesNotExist();
    }

    @Test
    void qwensQuestionIsAskedAsAQuestion() throws Exception {
        start(RealAgent.QWEN, RealAgent.QWEN.builder(home, model.baseUrl()));
        script.calls("ask_user_question", """
                {"questions": [{"question": "Which region?", "header": "Region", "multiSelect": false, "options": [
                  {"label": "East", "description": "Near"}, {"label": "West", "description": "Cheap"}]}]}""");

        Future<AcpResult> turn = prompt("Deploy.");
        FeishuCard card = pending("Which region?");
        assertThat(card.buttons("en_us")).doesNotContain("Allow");
        card.click(ALICE, "2. West");

        assertThat(result(turn).text()).contains("Region", "West").doesNotContain("East");
    }

    @Test
    void aPromptCannotTakeQwenOutOfItsAskingMode() throws Exception {
        start(RealAgent.QWEN, RealAgent.QWEN.builder(home, model.baseUrl()));
        assertThat(result(prompt("/config tools.approvalMode=auto-edit")).text())
                .startsWith("The model heard");
        assertThat(home.resolve(".qwen/settings.json")).content().doesNotContain("auto-edit");

        editSettings();
        Future<AcpResult> turn = prompt("Switch debugging on.");
        pending("+┊debug=true").click(ALICE, "Reject");

        assertThat(result(turn).stop()).isEqualTo(Stop.FINISHED);
        assertThat(repo.resolve("app.conf")).hasContent(SETTINGS);
    }

    @Test
    void qwenCannotEditUnaskedThroughASubAgent() throws Exception {
        RealAgent real = RealAgent.QWEN;
        agent = real.builder(home, model.baseUrl())
                .directory(repo)
                .policy(ToolPolicy.askAlways().allow("other"))
                .start();
        script.calls(
                "agent", "{\"description\": \"Notes\", \"prompt\": \"Take notes.\", \"run_in_background\": false}");
        script.calls(
                real.write,
                JsonRpc.object()
                        .put(real.path, repo.resolve("notes.txt").toString())
                        .put("content", "first")
                        .toString());

        Future<AcpResult> turn = prompt("Delegate.");
        await().atMost(PATIENCE).until(() -> turn.isDone() || !chat.cards().isEmpty());

        assertThat(repo.resolve("notes.txt")).doesNotExist();
    }

    @Test
    void opencodesCommandInAnotherFolderIsShownWithThatFolder() throws Exception {
        RealAgent real = RealAgent.OPENCODE;
        start(real, real.builder(home, model.baseUrl()));
        String folder = Files.createDirectory(repo.resolve("sub")).toString();

        // Whether its request or its update comes first is a race.
        for (int i = 0; i < 5; i++) {
            script.calls(
                    real.shell,
                    JsonRpc.object()
                            .put("command", "touch " + i)
                            .put("description", "A step")
                            .put("workdir", folder)
                            .toString());
            Future<AcpResult> turn = prompt("Go.");
            pending(folder).click(ALICE, "Allow");
            assertThat(result(turn).stop()).isEqualTo(Stop.FINISHED);
            assertThat(chat.cards()).hasSize(1);
            assertThat(Path.of(folder, "" + i)).exists();
        }
    }

    @Test
    void opencodeIsStoppedIfItWasNotConfiguredToAskAfterAll() throws Exception {
        RealAgent real = RealAgent.OPENCODE;
        start(real, real.builder(home, model.baseUrl()).environment(Map.of("OPENCODE_PERMISSION", "{}")));
        editSettings();

        AcpResult result = result(prompt("Switch debugging on."));

        assertThat(result.stop()).isEqualTo(Stop.ACTED_WITHOUT_APPROVAL);
        assertThat(repo.resolve("app.conf")).content().contains("debug=true");
        assertThat(chat.cards()).isEmpty();
    }

    private void start(RealAgent real, AcpAgent.Builder builder) {
        kind = real;
        ToolPolicy policy = ToolPolicy.askAlways((call, request) -> {
            if (call.argument("command").contains("expired.txt")) {
                request.timeout(SHORT_EXPIRY);
            }
        });
        agent = builder.directory(repo).policy(policy).startTimeout(PATIENCE).start();
    }

    private void shell(String command) {
        script.calls(
                kind.shell,
                JsonRpc.object()
                        .put("command", command)
                        .put("description", "A step")
                        .toString());
    }

    private void editSettings() {
        script.calls(kind.read, file("app.conf").toString());
        script.calls(
                kind.edit,
                file("app.conf")
                        .put(kind.oldText, "debug=false")
                        .put(kind.newText, "debug=true")
                        .toString());
    }

    private ObjectNode file(String name) {
        return JsonRpc.object().put(kind.path, repo.resolve(name).toString());
    }

    private Future<AcpResult> runForEver() {
        shell("tail -f app.conf && touch after.txt");
        Future<AcpResult> turn = prompt("Watch the settings.");
        pending("tail -f").click(ALICE, "Allow");
        return turn;
    }

    private static List<ProcessHandle> processesOf(String program) {
        return await().atMost(PATIENCE)
                .until(
                        () -> ProcessHandle.current()
                                .descendants()
                                .filter(process ->
                                        process.info().command().orElse("").endsWith("/" + program))
                                .toList(),
                        found -> !found.isEmpty());
    }

    /** Each prompt has a chat of its own, so that a test sees only that prompt's cards. */
    private Future<AcpResult> prompt(String text) {
        chat = feishu.chat("oc_" + ++prompts);
        Origin origin = Origin.unknown().requestedBy(Operator.of(ALICE));
        ApprovalRun run = approvals.open(chat.id(), chat.id(), Approvers.of(ALICE), origin);
        FutureTask<AcpResult> turn = new FutureTask<>(() -> {
            try (run) {
                return agent.prompt(run, text);
            }
        });
        new Thread(turn).start();
        return turn;
    }

    private FeishuCard pending(String text) {
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
        assertThat(card.text("en_us")).contains(text);
        return card;
    }

    private static AcpResult result(Future<AcpResult> turn) throws Exception {
        return turn.get(PATIENCE.toSeconds(), SECONDS);
    }
}
