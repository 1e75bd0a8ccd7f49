package io.github.approvalfsm.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.search.simple.SimpleToolSearchStrategy;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateContract;
import io.github.approvalfsm.gatesuite.Script;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.BotThread;
import io.github.approvalfsm.testkit.SeenCard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApprovalGateTest extends GateContract<Tools> {
    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways());
    private final ChatModel model = new ScriptedModel(script);

    ApprovalGateTest() {
        super(new Tools());
    }

    static final class Bookings {
        final List<String> log = new ArrayList<>();

        @Tool
        void book(String room) {
            log.add("booked " + room);
        }

        @CompensateFor("book")
        void release(String room) {
            log.add("released " + room);
        }
    }

    @Override
    protected String runAgent(ToolPolicy policy, Script turns, ApprovalRun run) {
        return assistantOf(new ScriptedModel(turns), policy)
                .chat(
                        "Go",
                        run == null ? new InvocationParameters() : InvocationParameters.from(ApprovalGate.RUN, run));
    }

    private Assistant assistantOf(ChatModel model, ToolPolicy policy) {
        Assistant assistant = ApprovalGate.of(policy)
                .around(Assistant.class)
                .chatModel(model)
                .tools(tools)
                .build();
        return assistant;
    }

    @Test
    void aParametersDefaultIsShown() {
        script.calls("push", "{\"branch\":\"main\"}");
        BotThread<String> agent = startAgent();

        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("branch", "main"));
        assertThat(pendingRequest().details()).isEqualTo("Left out: force (default: true)");
        pending().approve("ou_alice");

        assertThat(agent.await()).contains("main force=true");
    }

    @Test
    void aRejectionRollsBackWhatRanBeforeIt() {
        Bookings bookings = new Bookings();
        script.calls("book", "{\"room\":\"7\"}").calls("shell", CLEAN);
        BotThread<String> agent = start(service().tools(bookings, tools).compensateOnToolErrors(true));

        pending().approve("ou_alice");
        pending().reject("ou_alice");

        assertThat(agent.await()).contains("rolled back");
        assertThat(bookings.log).containsExactly("booked 7", "released 7");
    }

    @Test
    void aListThatWouldSwitchOffARollbackIsRefused() {
        assertThatThrownBy(() -> gate.around(new Bookings())).hasMessageContaining("@CompensateFor");
    }

    @Test
    void aClosedRunStopsTheAgentWhateverItsErrorHandlers() {
        assertStopsWhenTheRunCloses(service()
                .tools(tools)
                .toolArgumentsErrorHandler(ToolArgumentsErrorHandler.sendExceptionMessageToLlm())
                .toolExecutionErrorHandler(ToolExecutionErrorHandler.sendExceptionMessageToLlm()));
    }

    @Test
    void aClosedRunStopsAPlainServiceUnderItsDefaultHandlers() {
        assertStopsWhenTheRunCloses(
                AiServices.builder(Assistant.class).chatModel(model).tools(gate.around(tools)));
    }

    @Test
    void aToolThatAProviderAddsLaterIsGatedToo() {
        script.calls("reboot", "{}").calls("shell", CLEAN);
        ToolProvider growing = new ToolProvider() {
            @Override
            public ToolProviderResult provideTools(ToolProviderRequest request) {
                return new ToolProviderResult(ToolService.findTools(tools).stream()
                        .filter(tool -> tool.name().equals("reboot") || !tools.calls.isEmpty())
                        .toList());
            }

            @Override
            public boolean isDynamic() {
                return true;
            }
        };
        BotThread<String> agent = start(service().toolProvider(growing));

        pending().approve("ou_alice");
        pending().reject("ou_alice");

        assertThat(agent.await()).containsSubsequence("ran reboot", "A person rejected");
    }

    @Test
    void aToolThatASearchFindsIsGatedToo() {
        script.calls("tool_search_tool", "{\"terms\":[\"shell\"]}").calls("shell", CLEAN);
        BotThread<String> agent = start(ApprovalGate.of(ToolPolicy.askAlways().allow("tool_search_tool"))
                .around(Assistant.class)
                .chatModel(model)
                .tools(tools)
                .toolSearchStrategy(new SimpleToolSearchStrategy()));

        assertThat(pendingRequest().tool()).isEqualTo("shell");
        pending().reject("ou_alice");

        assertThat(agent.await()).contains("A person rejected").doesNotContain("arguments are wrong");
    }

    @Test
    void oneGateAsksOnceAndASecondGateAppliesToo() {
        script.calls("shell", LIST).calls("reboot", "{}");
        ApprovalGate inner =
                ApprovalGate.of(ToolPolicy.askAlways().allow("shell").deny("reboot"));
        BotThread<String> agent = start(service().tools(gate.around(inner.around(tools))));

        pending().approve("ou_alice");
        pending().approve("ou_alice");

        assertThat(agent.await()).containsSubsequence("ran ls", "not permitted");
    }

    @Test
    void theRefusalOfAToolThatReturnsImmediatelyGoesToTheModel() {
        script.calls("receipt", "{}");
        BotThread<Result<String>> agent =
                kit.start(() -> service().tools(tools).build().result("Go", parameters()));

        pending().reject("ou_alice");

        assertThat(agent.await().content()).startsWith("The model heard: A person rejected");
    }

    @Test
    void aToolSharesTheHostsParametersInWhichTheRunIsNotListed() {
        script.calls("whoami", "{}");
        InvocationParameters parameters = parameters();
        parameters.put("tenant", "acme");

        assistantOf(model, ToolPolicy.askAlways().allow("whoami")).chat("Go", parameters);

        assertThat(tools.calls).containsExactly("[tenant] true");
        assertThat(parameters.asMap()).containsOnlyKeys(ApprovalGate.RUN, "tenant", "seen");
    }

    @Test
    void aSubAgentDoesNotCloseTheRunThatItsParentWasHanded() {
        script.calls("delegate", "{\"task\":\"clean\"}").calls("reboot", "{}");
        Assistant assistant = assistantOf(model, ToolPolicy.askAlways().allow("delegate", "reboot"));

        assertThat(assistant.chat("Go", ApprovalGate.closing(run()))).contains("ran reboot");
        assertThat(run().isOpen()).isFalse();
    }

    @Test
    void cancellingAnAgentWithdrawsTheRequestOfItsSubAgent() {
        script.calls("delegate", "{\"task\":\"clean\"}");
        tools.subAgent.calls("shell", CLEAN);
        var answer =
                assistantOf(model, ToolPolicy.askAlways().allow("delegate")).later("Go", parameters());

        assertWithdrawnBy(() -> answer.cancel(true));
    }

    @Test
    void concurrentCallsStackAndEachGetsItsOwnAnswer() {
        script.calls("shell", CLEAN, LIST, "{\"command\":\"pwd\"}");
        BotThread<String> agent = start(service().tools(tools).executeToolsConcurrently());

        kit.chat("oc_team").awaitCard("two waiting", card -> card.waiting() == 2);
        for (int i = 0; i < 3; i++) {
            SeenCard card = pending();
            boolean harmless = pendingRequest().arguments().containsValue("ls");
            kit.assertThat(harmless ? card.approve("ou_alice") : card.reject("ou_alice"))
                    .isAccepted();
        }

        assertThat(agent.await()).containsSubsequence("A person rejected", "ran ls", "A person rejected");
        assertThat(tools.calls).containsExactly("ls");
    }

    @Test
    void anInterruptReachesCallsThatWaitOnOtherThreads() {
        script.calls("shell", CLEAN, LIST);
        BotThread<String> agent = start(service().tools(tools).executeToolsConcurrently());
        kit.chat("oc_team").awaitCard("one waiting", card -> card.waiting() == 1);

        assertWithdrawnBy(agent::interrupt);

        assertThatThrownBy(agent::await).hasCauseInstanceOf(InterruptedException.class);

        kit.awaitUntil(
                "both have ended", () -> kit.events(AuditEvent.Ended.class).size() == 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"command\":\"rm\",}", "null", "[]"})
    void whatIsNoJsonObjectGoesBackToTheModel(String sent) {
        script.calls("shell", sent);

        assertThat(startAgent().await()).contains("The arguments are wrong");
    }

    private void assertStopsWhenTheRunCloses(AiServices<Assistant> service) {
        script.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = start(service);

        assertWithdrawnBy(run()::close);

        assertThatThrownBy(agent::await).isInstanceOf(CancellationException.class);
        assertThat(script.turnsLeft()).isEqualTo(1);
    }

    private AiServices<Assistant> service() {
        return gate.around(Assistant.class).chatModel(model);
    }

    private BotThread<String> start(AiServices<Assistant> service) {
        InvocationParameters parameters = parameters();
        return kit.start(() -> service.build().chat("Go", parameters));
    }

    private InvocationParameters parameters() {
        return InvocationParameters.from(ApprovalGate.RUN, run());
    }
}
