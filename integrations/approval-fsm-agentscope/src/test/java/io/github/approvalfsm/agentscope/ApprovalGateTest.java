package io.github.approvalfsm.agentscope;

import static org.assertj.core.api.Assertions.assertThat;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.event.AgentEvent;
import io.agentscope.core.message.Msg;
import io.agentscope.core.model.ExecutionConfig;
import io.agentscope.core.model.Model;
import io.agentscope.core.permission.PermissionBehavior;
import io.agentscope.core.permission.PermissionContextState;
import io.agentscope.core.permission.PermissionRule;
import io.agentscope.core.tool.Toolkit;
import io.agentscope.core.tool.ToolkitConfig;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateContract;
import io.github.approvalfsm.gatesuite.Script;
import io.github.approvalfsm.gatesuite.Toolbox;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class ApprovalGateTest extends GateContract<Tools> {
    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways());
    private final Model model = new ScriptedModel(script);

    ApprovalGateTest() {
        super(new Tools());
    }

    @Override
    protected String runAgent(ToolPolicy policy, Script turns, ApprovalRun run) {
        return agentOf(new ScriptedModel(turns), policy)
                .call("Go", run == null ? RuntimeContext.empty() : contextOf(run))
                .block()
                .getTextContent();
    }

    @Override
    protected boolean checksTypesFirst() {
        return true;
    }

    private ReActAgent agentOf(Model model, ToolPolicy policy) {
        Toolkit toolkit = new Toolkit();
        toolkit.registerTool(tools);
        ExecutionConfig patient =
                ExecutionConfig.builder().timeout(Duration.ofMinutes(15)).build();
        ReActAgent agent = ApprovalGate.of(policy)
                .around(ReActAgent.builder())
                .name("ops")
                .model(model)
                .toolkit(toolkit)
                .toolExecutionConfig(patient)
                .build();
        return agent;
    }

    @Test
    void aCallKeepsItsRunOpenUntilItEnds() {
        script.calls("shell", CLEAN).calls("shell", LIST);
        Approvals approvals = kit.approvals();
        ReActAgent agent = agentOf(model, ToolPolicy.askAlways());

        Mono<Msg> answer = Mono.using(
                () -> approvals.open("session-7", "oc_team", Approvers.of("ou_alice")),
                run -> agent.call(
                        "Clean up",
                        RuntimeContext.builder().put(ApprovalGate.RUN, run).build()),
                ApprovalRun::close);

        assertAsksAndAnswers(answer.map(Msg::getTextContent).toFuture());
        kit.assertNoOpenRuns();
    }

    @Test
    void aNullIsOnTheCard() {
        script.calls("query", "{\"table\":\"users\",\"where\":null}");
        CompletableFuture<String> answer = call(builder().build());

        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("table", "users", "where", "null"));
        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("ran users where null");
    }

    @Test
    void aStreamOfEventsAsksToo() {
        script.calls("shell", CLEAN);
        CompletableFuture<List<AgentEvent>> events = builder()
                .build()
                .streamEvents("Go", contextOf(run()))
                .collectList()
                .toFuture();

        pending().approve("ou_alice");

        assertThat(kit.await(events)).isNotEmpty();
        assertThat(tools.calls).containsExactly("rm -rf build");
    }

    @Test
    void disposingAStreamWithdrawsTheRequestAndAsksNoMore() {
        script.calls("shell", CLEAN, LIST);
        Disposable subscription =
                builder().build().streamEvents("Go", contextOf(run())).subscribe();

        assertWithdrawnBy(subscription::dispose);
        assertThat(kit.events(AuditEvent.Asked.class)).hasSize(1);
    }

    @Test
    void cancellingACallWithdrawsTheRequest() {
        script.calls("shell", CLEAN);
        CompletableFuture<String> answer = call(builder().build());

        assertWithdrawnBy(() -> answer.cancel(false));
    }

    @Test
    void interruptingTheAgentWithdrawsTheRequest() {
        script.calls("shell", CLEAN).calls("shell", LIST);
        ReActAgent agent = builder().build();
        CompletableFuture<String> answer = call(agent);

        assertWithdrawnBy(() -> agent.interrupt(contextOf(run())));

        assertThat(kit.await(answer)).contains("interrupted");
        assertThat(script.turnsLeft()).isEqualTo(1);
    }

    @Test
    void aClickJustAfterAnInterruptRunsNothing() {
        script.calls("shell", CLEAN);
        ReActAgent agent = builder().build();
        CompletableFuture<String> answer = call(agent);
        SeenCard card = pending();

        agent.interrupt(contextOf(run()));
        card.approve("ou_alice");

        kit.await(answer);
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void theToolTimeoutWithdrawsTheRequest() {
        script.calls("shell", CLEAN);
        ExecutionConfig brief =
                ExecutionConfig.builder().timeout(Duration.ofMillis(1)).build();
        // Reactor's timers are held back until the card is there.
        CompletableFuture<Boolean> timeIsUp = new CompletableFuture<>();
        Schedulers.onScheduleHook("hold", task -> () -> {
            if (Schedulers.isInNonBlockingThread()) {
                timeIsUp.join();
            }
            task.run();
        });
        try {
            CompletableFuture<String> answer =
                    call(builder().toolExecutionConfig(brief).build());

            assertWithdrawnBy(() -> timeIsUp.complete(true));
            assertThat(kit.await(answer)).contains("timeout");
        } finally {
            timeIsUp.complete(true);
            Schedulers.resetOnScheduleHook("hold");
        }
    }

    @Test
    void aDenyRuleOfAgentScopeStillHolds() {
        script.calls("shell", CLEAN);
        PermissionContextState rules = PermissionContextState.builder()
                .addDenyRule("shell", new PermissionRule("shell", null, PermissionBehavior.DENY, "test"))
                .build();

        assertThat(kit.await(call(builder().permissionContext(rules).build()))).containsIgnoringCase("denied");

        assertThat(kit.events(AuditEvent.Asked.class)).isEmpty();
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aToolThatIsRegisteredLaterIsGatedWithItsPresets() {
        script.calls("deploy", "{\"app\":\"web\"}");
        ReActAgent agent =
                gate.around(ReActAgent.builder()).name("ops").model(model).build();
        agent.getToolkit()
                .registration()
                .tool(tools)
                .presetParameters(Map.of("deploy", Map.of("env", "prod")))
                .apply();
        CompletableFuture<String> answer = call(agent);

        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("app", "web", "env", "prod"));
        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("ran web prod");
    }

    @Test
    void theCallsOfAParallelToolkitStack() {
        script.calls("shell", CLEAN, LIST);
        Toolkit toolkit = new Toolkit(ToolkitConfig.builder().parallel(true).build());
        toolkit.registerTool(tools);
        CompletableFuture<String> answer =
                call(gate.around(builder()).toolkit(gate.around(toolkit)).build());

        kit.chat("oc_team")
                .awaitCard("one waiting", card -> card.waiting() == 1)
                .approve("ou_alice");
        pending().approve("ou_alice");

        assertThat(kit.await(answer)).containsSubsequence("ran rm -rf build", "ran ls");
    }

    @Test
    void aToolSharesTheHostsContext() {
        script.calls("whoami", "{}");
        RuntimeContext context = contextOf(run());
        context.put("tenant", "acme");

        agentOf(model, ToolPolicy.askAlways().allow("whoami"))
                .call("Go", context)
                .block();

        assertThat(tools.calls).singleElement().asString().contains(ApprovalGate.RUN, "tenant");
        assertThat(context.getExtra()).containsOnlyKeys(ApprovalGate.RUN, "tenant", "seen");
        assertThat(context.get(Toolbox.Mode.class)).isEqualTo(Toolbox.Mode.SOFT);
    }

    @Test
    void aSubAgentAsksInTheSameRun() {
        script.calls("call_ops", "{\"message\":\"Go\"}").calls("shell", CLEAN);
        Toolkit toolkit = new Toolkit();
        toolkit.registration().subAgent(() -> builder().build()).apply();
        ApprovalGate outer = ApprovalGate.of(ToolPolicy.askAlways().allow("call_ops"));
        CompletableFuture<String> answer = call(outer.around(ReActAgent.builder())
                .name("boss")
                .model(model)
                .toolkit(toolkit)
                .build());

        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("ran rm -rf build");
    }

    private ReActAgent.Builder builder() {
        return ReActAgent.builder().name("ops").model(model).toolkit(gate.around(tools));
    }

    private CompletableFuture<String> call(ReActAgent agent) {
        return agent.call("Go", contextOf(run())).map(Msg::getTextContent).toFuture();
    }

    private static RuntimeContext contextOf(ApprovalRun run) {
        return RuntimeContext.builder().put(ApprovalGate.RUN, run).build();
    }
}
