package io.github.approvalfsm.agentscope;

import static org.assertj.core.api.Assertions.assertThat;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.Agent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.event.AgentEvent;
import io.agentscope.core.message.GenerateReason;
import io.agentscope.core.message.Msg;
import io.agentscope.core.middleware.ActingInput;
import io.agentscope.core.middleware.MiddlewareBase;
import io.agentscope.core.model.GenerateOptions;
import io.agentscope.core.model.ToolSchema;
import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.SimpleExtendedModel;
import io.agentscope.core.tool.Tool;
import io.agentscope.core.tool.Toolkit;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

/** The ways in which a tool gets into an agent's toolkit. */
class ToolkitTest extends GateFixture<Tools> {
    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways().deny("reboot"));
    private final Toolkit toolkit = new Toolkit();
    private final ReActAgent.Builder builder = gate.around(ReActAgent.builder())
            .name("ops")
            .model(new ScriptedModel(script))
            .toolkit(toolkit);

    ToolkitTest() {
        super(new Tools());
    }

    @Test
    void aCopyOfAnAgentThatHasNotActedIsGated() {
        toolkit.registerTool(tools);

        assertDeniesReboot(ReActAgent.Builder.fromAgent(builder.build()).build());
    }

    @Test
    void aCopyKeepsTheGateOnToolsThatTheOriginalGainedAfterItWasBuilt() {
        ReActAgent original = builder.build();
        original.getToolkit().registerTool(tools);

        assertDeniesReboot(ReActAgent.Builder.fromAgent(original).build());
    }

    @Test
    void aCopyOfACopyGatesAToolThatItGains() {
        ReActAgent copy = ReActAgent.Builder.fromAgent(builder.build()).build();
        ReActAgent second = ReActAgent.Builder.fromAgent(copy).build();
        second.getToolkit().registerTool(tools);

        assertDeniesReboot(second);
    }

    @Test
    void aCopyWhoseToolkitIsTheOriginalsWithMoreToolsGatesThem() {
        ReActAgent original = builder.build();
        Toolkit more = original.getToolkit().copy();
        more.registerTool(tools);

        assertDeniesReboot(ReActAgent.Builder.fromAgent(original).toolkit(more).build());
    }

    @Test
    void aCopyThatIsGivenANewToolkitGatesIt() {
        Toolkit fresh = new Toolkit();
        fresh.registerTool(tools);
        builder.generateOptions(GenerateOptions.builder().temperature(0.2).build());
        ReActAgent copy = ReActAgent.Builder.fromAgent(builder.build())
                .name("copy")
                .toolkit(fresh)
                .build();

        assertDeniesReboot(copy);
        assertThat(copy.getGenerateOptions().getTemperature()).isEqualTo(0.2);
    }

    @Test
    void aCopyThatIsGivenNewOptionsGatesAToolThatItGains() {
        ReActAgent copy = ReActAgent.Builder.fromAgent(builder.build())
                .generateOptions(GenerateOptions.builder().build())
                .build();
        copy.getToolkit().registerTool(tools);

        assertDeniesReboot(copy);
    }

    @Test
    void anotherAgentWithTheHostsToolkitAndOptionsStaysUngated() {
        GenerateOptions options = GenerateOptions.builder().build();
        toolkit.registerTool(tools);
        builder.generateOptions(options).build();
        script.calls("reboot", "{}");
        ReActAgent other = ReActAgent.builder()
                .name("other")
                .generateOptions(options)
                .model(new ScriptedModel(script))
                .toolkit(toolkit)
                .build();

        assertThat(kit.await(call(other))).contains("ran reboot");
    }

    @Test
    void aToolThatALaterMiddlewareRegistersJustBeforeItRunsIsGated() {
        builder.middleware(new MiddlewareBase() {
            @Override
            public Flux<AgentEvent> onActing(
                    Agent agent,
                    RuntimeContext context,
                    ActingInput input,
                    Function<ActingInput, Flux<AgentEvent>> next) {
                ((ReActAgent) agent).getToolkit().registerTool(tools);
                return next.apply(input);
            }
        });

        assertDeniesReboot(builder.build());
    }

    @Test
    void aSecondGateLeavesTheFirstInPlace() {
        ReActAgent agent = ApprovalGate.of(ToolPolicy.askAlways().allow("reboot"))
                .around(builder)
                .build();
        agent.getToolkit().registerTool(tools);

        assertDeniesReboot(agent);
    }

    @Test
    void theHostsOwnToolkitIsLeftAlone() {
        toolkit.registerTool(tools);
        AgentTool reboot = toolkit.getTool("reboot");

        builder.build();

        assertThat(toolkit.getTool("reboot")).isSameAs(reboot);
    }

    @Test
    void whoeverRegisteredAToolCanRemoveIt() {
        Toolkit own = builder.build().getToolkit();
        toolkit.registerTool(tools);
        AgentTool reboot = toolkit.getTool("reboot");
        own.registerAgentTool(reboot);

        assertThat(own.removeToolIfSame("reboot", toolkit.getTool("shell"))).isFalse();
        assertThat(own.removeToolIfSame("reboot", reboot)).isTrue();
        assertThat(own.getToolNames()).isEmpty();
    }

    @Test
    void aParameterThatTheToolkitAddsToTheSchemaIsDeclared() {
        script.calls("shell", "{\"command\":\"ls\",\"why\":\"to look\"}");
        toolkit.registration()
                .tool(tools)
                .extendedModel(new SimpleExtendedModel(Map.of("why", Map.of("type", "string")), List.of()))
                .apply();
        CompletableFuture<String> answer = call(builder.build());

        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("command", "ls", "why", "to look"));
        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("ran ls");
    }

    @Test
    void aPresetThatTheModelAlsoWritesIsShownAsItRuns() {
        script.calls("deploy", "{\"app\":\"web\",\"env\":\"staging\"}");
        toolkit.registerTool(tools);
        toolkit.updateToolPresetParameters("deploy", Map.of("env", "prod"));
        CompletableFuture<String> answer = call(builder.build());

        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("app", "web", "env", "prod"));
        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("ran web prod");
    }

    @Test
    void anExternalToolThatIsDeniedIsNotHandedToTheHost() {
        toolkit.registerSchema(
                ToolSchema.builder().name("reboot").description("").build());
        script.calls("reboot", "{}");

        Msg reply = kit.await(reply(builder.build()));

        assertThat(reply.getGenerateReason()).isNotEqualTo(GenerateReason.TOOL_SUSPENDED);
        assertThat(reply.getTextContent()).contains("not permitted");
    }

    @Test
    void anExternalToolIsHandedToTheHostOnceItIsApproved() {
        toolkit.registerTool(new Remote());
        script.calls("restart", "{}");
        CompletableFuture<Msg> reply = reply(builder.build());

        pending().approve("ou_alice");

        assertThat(kit.await(reply).getGenerateReason()).isEqualTo(GenerateReason.TOOL_SUSPENDED);
        assertThat(tools.calls).isEmpty();
        assertThat(reports()).isEmpty();
    }

    public final class Remote {
        @Tool(externalTool = true)
        public String restart() {
            tools.calls.add("restart");
            return "ran here";
        }
    }

    private void assertDeniesReboot(ReActAgent agent) {
        script.calls("reboot", "{}");

        assertThat(kit.await(call(agent))).contains("not permitted");
        assertThat(tools.calls).isEmpty();
    }

    private CompletableFuture<String> call(ReActAgent agent) {
        return reply(agent).thenApply(Msg::getTextContent);
    }

    private CompletableFuture<Msg> reply(ReActAgent agent) {
        return agent.call(
                        "Go",
                        RuntimeContext.builder().put(ApprovalGate.RUN, run()).build())
                .toFuture();
    }
}
