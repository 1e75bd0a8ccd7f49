package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateContract;
import io.github.approvalfsm.gatesuite.Script;
import io.github.approvalfsm.gatesuite.Toolbox;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.BotThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.core.ParameterizedTypeReference;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

class ApprovalGateTest extends GateContract<Tools> {
    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways());
    private final ChatModel model = new ScriptedModel(script);

    ApprovalGateTest() {
        super(new Tools());
    }

    @Override
    protected String runAgent(ToolPolicy policy, Script turns, ApprovalRun run) {
        return clientOf(new ScriptedModel(turns), policy)
                .prompt("Tidy up")
                .toolContext(run == null ? Map.of() : Map.of(ApprovalGate.RUN, run))
                .call()
                .content();
    }

    private ChatClient clientOf(ChatModel model, ToolPolicy policy) {
        ChatClient client = ApprovalGate.of(policy)
                .around(ChatClient.builder(model))
                .defaultTools(tools)
                .build();
        return client;
    }

    record Folder(String name, List<Folder> children) {}

    static final class Folders {
        @Tool
        String create(Folder root) {
            return "made " + root.children().get(0).name();
        }
    }

    @Test
    void aParameterOfARecursiveTypeIsTaken() {
        ToolCallback create = ApprovalGate.of(ToolPolicy.askAlways().allowIf(call -> true))
                .around(new Folders())
                .getToolCallbacks()[0];
        String tree = "{'root':{'name':'a','children':[{'name':'b','children':[]}]}}";

        assertThat(create.call(tree.replace('\'', '"'), context())).contains("made b");
    }

    @Test
    void aToolThatIsAddedForOneRequestIsGatedToo() {
        script.calls("shell", CLEAN);
        ChatClient client = gate.around(ChatClient.builder(model))
                .build()
                .mutate()
                .defaultTools(tools)
                .build();
        script.calls("purge_all", "{\"queue\":\"mail\",\"force\":true}");
        ToolCallback late = FunctionToolCallback.builder("purge_all", (Function<Toolbox.Purge, String>) String::valueOf)
                .inputType(Toolbox.Purge.class)
                .build();
        BotThread<String> agent = kit.start(() -> add(client.prompt("Go"), late)
                .toolContext(Map.of(ApprovalGate.RUN, run()))
                .call()
                .content());

        pending().reject("ou_alice");
        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("queue", "mail", "force", "true"));
        pending().approve("ou_alice");

        assertThat(agent.await()).containsSubsequence("A person rejected", "mail force=true");
    }

    @Test
    void theRunClosesWithABlockingCall() {
        script.calls("shell", CLEAN);
        Approvals approvals = kit.approvals();
        ChatClient client = clientOf(model, ToolPolicy.askAlways());
        BotThread<String> agent = kit.start(() -> {
            try (ApprovalRun run = approvals.open("session-7", "oc_team", Approvers.of("ou_alice"))) {
                return client.prompt("Tidy up")
                        .toolContext(Map.of(ApprovalGate.RUN, run))
                        .call()
                        .content();
            }
        });

        pending().approve("ou_alice");

        assertThat(agent.await()).contains("ran rm -rf build");
        kit.assertNoOpenRuns();
    }

    @Test
    void aStreamKeepsItsRunOpenUntilItEnds() {
        script.calls("shell", CLEAN).calls("shell", LIST);
        Approvals approvals = kit.approvals();
        ChatClient client = clientOf(model, ToolPolicy.askAlways());

        Flux<String> answer = Flux.using(
                () -> approvals.open("session-7", "oc_team", Approvers.of("ou_alice")),
                run -> client.prompt("Tidy up").toolContext(Map.of(ApprovalGate.RUN, run)).stream()
                        .content(),
                ApprovalRun::close);

        assertAsksAndAnswers(answer.collect(Collectors.joining()).toFuture());
        kit.assertNoOpenRuns();
    }

    @Test
    void disposingAStreamWithdrawsTheRequest() {
        Disposable subscription = stream().subscribe();

        assertWithdrawnBy(subscription::dispose);
    }

    @Test
    void cancellingTheFutureOfAStreamWithdrawsTheRequest() {
        CompletableFuture<String> answer = stream().next().toFuture();

        assertWithdrawnBy(() -> answer.cancel(false));
    }

    @Test
    void aTimeoutOfAStreamWithdrawsTheRequest() {
        Sinks.One<Integer> timer = Sinks.one();
        CompletableFuture<String> answer =
                stream().timeout(timer.asMono()).next().toFuture();

        assertWithdrawnBy(() -> timer.tryEmitValue(1));
        assertThat(answer).isCompletedExceptionally();
    }

    @Test
    void theEndUserOfADirectToolGetsNoInstructionsForAModel() {
        script.calls("receipt", "{}").calls("receipt", "{}");

        BotThread<String> refused = startAgent();
        pending().reject("ou_alice");
        assertThat(refused.await()).isEqualTo("The action was not run, because it was rejected.");

        assertThat(runAgent(ToolPolicy.askAlways().allow("receipt"), script, run()))
                .isEqualTo("\"ran receipt\"");
    }

    @Test
    void aMethodGetsTheHostsWholeContext() {
        ToolCallback whoami =
                ApprovalGate.of(ToolPolicy.askAlways().allow("whoami")).around(tool("whoami"));

        whoami.call("{}", new ToolContext(Map.of(ApprovalGate.RUN, run(), "tenant", "acme")));

        assertThat(tools.calls).singleElement().asString().contains(ApprovalGate.RUN, "tenant");
    }

    @Test
    void aCallbackThatMightHideAnMcpToolGetsNoRunEvenBehindTwoGates() {
        ToolCallback whoami = tool("whoami");
        ToolCallback wrapper = new ToolCallback() {
            @Override
            public ToolDefinition getToolDefinition() {
                return whoami.getToolDefinition();
            }

            @Override
            public String call(String input) {
                return whoami.call(input);
            }

            @Override
            public String call(String input, ToolContext context) {
                return whoami.call(input, context);
            }
        };
        ToolPolicy policy = ToolPolicy.askAlways().allow("whoami");
        ToolCallback gated =
                ApprovalGate.of(policy).around(ApprovalGate.of(policy).around(wrapper));

        gated.call("{}", new ToolContext(Map.of(ApprovalGate.RUN, run(), "tenant", "acme")));

        assertThat(tools.calls).containsExactly("[tenant]");
    }

    @Test
    void twoGatesOnOneClientAskOnceEach() {
        script.calls("shell", CLEAN);
        ChatClient client = ApprovalGate.of(ToolPolicy.askAlways())
                .around(gate.around(ChatClient.builder(model)))
                .defaultTools(tools)
                .build();
        BotThread<String> agent = kit.start(() ->
                client.prompt("Go").toolContext(context().getContext()).call().content());

        pending().approve("ou_alice");
        assertThat(tools.calls).isEmpty();
        pending().approve("ou_alice");

        assertThat(agent.await()).contains("ran rm -rf build");
    }

    @Test
    void aFunctionThatTakesAMapGetsAnyKeyThatTheCardShows() {
        ToolCallback tag = FunctionToolCallback.builder("tag", (Function<Map<String, Object>, String>) String::valueOf)
                .inputType(new ParameterizedTypeReference<Map<String, Object>>() {})
                .build();
        BotThread<String> asked = kit.start(() -> gate.around(tag).call("{\"team\":\"web\"}", context()));

        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("team", "web"));
        pending().approve("ou_alice");

        assertThat(asked.await()).contains("{team=web}");
    }

    @Test
    void aFunctionsMapIsCheckedByItsType() {
        ToolCallback promote = FunctionToolCallback.builder("promote", (Function<Object, String>) String::valueOf)
                .inputType(new ParameterizedTypeReference<Map<String, Toolbox.Mode>>() {})
                .build();

        assertThat(gate.around(promote).call("{\"web\":\"1\"}", context())).contains("web must be one of");
    }

    @Test
    void aFunctionThatWouldIgnoreAKeyGetsNone() {
        record Nothing() {}
        var function = FunctionToolCallback.builder("wipe", (Function<Object, String>) String::valueOf);
        ToolCallback ofRecord = function.inputType(Nothing.class).build();
        ToolCallback ofMap = function.inputType(Map.class)
                .inputSchema("{\"type\":\"object\",\"properties\":{}}")
                .build();

        assertThat(List.of(ofRecord, ofMap))
                .allSatisfy(tool -> assertThat(gate.around(tool).call("{\"dryRun\":true}", context()))
                        .contains("no argument \"dryRun\""));
    }

    @Test
    void aProviderIsAskedAnewAndOneGateAsksOnce() {
        List<ToolCallback> offered = new ArrayList<>();
        ToolCallbackProvider changing = () -> offered.toArray(ToolCallback[]::new);
        ToolCallbackProvider gated = gate.around(gate.around(changing), List.of(tool("reboot")));
        offered.add(tool("shell"));
        BotThread<String> call = kit.start(() -> gated.getToolCallbacks()[0].call(LIST, context()));

        pending().approve("ou_alice");

        assertThat(call.await()).contains("ran ls");
        assertThat(gated.getToolCallbacks()).hasSize(2);
    }

    @Test
    void aToolBehindTwoGatesMustPassBoth() {
        ToolCallback inner =
                ApprovalGate.of(ToolPolicy.askAlways().deny("shell")).around(tool("shell"));
        ToolCallback outer =
                ApprovalGate.of(ToolPolicy.askAlways().allow("shell")).around(inner);

        assertThat(outer.call(LIST, context())).contains("not permitted");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"day\":\"20270102\",\"length\":\"PT5M\",\"fee\":1}",
                "{\"day\":\"2027-01-02\",\"length\":\"5\",\"fee\":1}"
            })
    void digitsForATimeAreRefusedThoughSpringAiPublishesNoFormat(String sent) {
        assertThat(gate.around(tool("schedule")).call(sent, context())).contains("ISO 8601");
    }

    @Test
    void timesAndDecimalsStayReadable() {
        script.calls("schedule", "{\"day\":\"2027-01-02\",\"length\":\"PT5M\",\"fee\":12.25}");
        BotThread<String> agent = startAgent();

        assertThat(pendingRequest().arguments())
                .isEqualTo(Map.of("day", "2027-01-02", "length", "PT5M", "fee", "12.25"));
        pending().approve("ou_alice");

        assertThat(agent.await()).contains("2027-01-02 PT5M 12.25");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"command\":\"rm\",}", "null", "[]", "\"rm\""})
    void whatIsNoJsonObjectGoesBackToTheModel(String sent) {
        assertThat(gate.around(tool("shell")).call(sent, context())).startsWith("The arguments are wrong");
    }

    private Flux<String> stream() {
        script.calls("shell", CLEAN);
        return clientOf(model, ToolPolicy.askAlways())
                .prompt("Go")
                .toolContext(context().getContext())
                .stream()
                .content();
    }

    @SuppressWarnings({"deprecation", "removal"}) // Only 2.0 takes a ToolCallback in tools(...).
    private static ChatClient.ChatClientRequestSpec add(ChatClient.ChatClientRequestSpec request, ToolCallback tool) {
        return request.toolCallbacks(tool);
    }

    private ToolContext context() {
        return new ToolContext(Map.of(ApprovalGate.RUN, run()));
    }

    private ToolCallback tool(String name) {
        return Stream.of(ToolCallbacks.from(tools))
                .filter(tool -> tool.getToolDefinition().name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
