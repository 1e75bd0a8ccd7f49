package io.github.approvalfsm.gatesuite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RunStoppedException;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.BotThread;
import io.github.approvalfsm.testkit.SeenCard;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every gate does with annotated tools, under its framework's default settings. */
public abstract class GateContract<T extends Toolbox> extends ArgumentsContract<T> {
    protected GateContract(T tools) {
        super(tools);
    }

    @Test
    void anApprovedCallRunsOnceAndIsReported() {
        script.calls("shell", CLEAN);
        BotThread<String> agent = startAgent();

        SeenCard card = pending();
        assertThat(pendingRequest().tool()).isEqualTo("shell");
        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("command", "rm -rf build"));
        assertThat(tools.calls).isEmpty();
        card.approve("ou_alice");
        card.approve("ou_alice");

        assertThat(agent.await()).contains("ran rm -rf build");
        assertThat(tools.calls).containsExactly("rm -rf build");
        assertThat(reports()).containsExactly(Execution.Status.SUCCEEDED);
    }

    @Test
    void theModelHearsOfARejectionAndOfSilence() {
        script.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = startAgent();

        pending().reject("ou_alice", "keep the build");
        pending();
        kit.advance(Duration.ofMinutes(10));

        assertThat(agent.await()).containsSubsequence("A person rejected", "keep the build", "Nobody answered");
        assertThat(tools.calls).isEmpty();
        assertThat(reports()).isEmpty();
    }

    @Test
    void thePolicySettlesCallsWithoutACardAndEachIsAudited() {
        script.calls("shell", LIST).calls("reboot", "{}").calls("lock", "{\"on\":true}");
        ToolPolicy policy = ToolPolicy.askAlways()
                .allowIf("shell", call -> call.argument("command").equals("ls"))
                .deny("reboot")
                .allowIf("lock", call -> {
                    throw new AssertionError("a fault in the policy");
                });

        assertThat(startAgent(policy).await()).containsSubsequence("ran ls", "not permitted", "A fault");

        assertThat(tools.calls).containsExactly("ls");
        assertThat(kit.chat("oc_team").cards()).isEmpty();
        assertThat(kit.events(AuditEvent.NotAsked.class))
                .extracting(event -> event.request().tool() + event.request().arguments() + event.allowed())
                .containsExactly("shell{command=ls}true", "reboot{}false", "lock{on=true}false");
    }

    @Test
    void theModelAndTheTrailAreToldWhyARuleDenies() {
        script.calls("reboot", "{}");
        ToolPolicy policy = ToolPolicy.askAlways().allow("shell").deny("reboot").because("It is a trading day.");

        assertThat(startAgent(policy).await()).containsSubsequence("not permitted", "It is a trading day.");

        assertThat(tools.calls).isEmpty();
        assertThat(kit.awaitEvent(AuditEvent.NotAsked.class).reason())
                .isEqualTo("the policy denies it by rule 2, deny(\"reboot\"): It is a trading day.");
    }

    @Test
    void thePolicyChoosesWhoDecides() {
        script.calls("shell", CLEAN);
        Approvers two = Approvers.of("ou_bob", "ou_carol").requiring(2);
        ToolPolicy policy = ToolPolicy.askAlways()
                .allow("read_file", "search")
                .deny("drop_database")
                .allowIf("shell", call -> call.argument("command").equals("ls"))
                .ask("shell", (call, request) -> request.approvers(two));
        BotThread<String> agent = startAgent(policy);

        assertThat(pending().approve("ou_alice").isAccepted()).isFalse();
        pending().approve("ou_bob");
        assertThat(tools.calls).isEmpty();
        pending().approve("ou_carol");

        assertThat(agent.await()).contains("ran rm -rf build");
    }

    @Test
    void aStepThatNamesApproversKeepsTheCountOfAnEarlierOne() {
        script.calls("shell", CLEAN);
        ToolPolicy policy = ToolPolicy.askAlways(
                        (call, request) -> request.approvers(Approvers.anyone().requiring(2)))
                .ask("shell", (call, request) -> request.approvers(Approvers.of("ou_bob", "ou_carol")));
        BotThread<String> agent = startAgent(policy);

        pending().approve("ou_bob");
        kit.settle();
        assertThat(kit.events(AuditEvent.Ended.class)).isEmpty();
        pending().approve("ou_carol");

        assertThat(agent.await()).contains("ran rm -rf build");
    }

    @Test
    void thePolicySeesTheRunsChatAndOrigin() {
        script.calls("shell", LIST);
        Origin origin = Origin.of("Release").requestedBy(Operator.of("ou_dave"));
        ApprovalRun run = kit.approvals().open("release", "oc_ops", Approvers.of("ou_alice"), origin);
        ToolPolicy policy = ToolPolicy.askAlways()
                .denyIf(call -> call.chat().equals("oc_ops") && call.origin().equals(origin));

        assertThat(kit.start(() -> runAgent(policy, script, run)).await()).contains("not permitted");
    }

    @Test
    void aRuleForAChatHoldsInItsThreads() {
        script.calls("shell", LIST);
        String task = kit.chat("oc_ops").sayInNewThread("ou_dave", "Tidy up").id();
        ApprovalRun run = kit.approvals().open(task, task, Approvers.of("ou_alice"));
        ToolPolicy policy =
                ToolPolicy.askAlways().allow("shell").denyIf(call -> call.chat().equals("oc_ops"));

        assertThat(kit.start(() -> runAgent(policy, script, run)).await()).contains("not permitted");

        assertThat(tools.calls).isEmpty();
        assertThat(kit.approvals().runsIn("oc_ops")).containsExactly(run);
        assertThat(kit.awaitEvent(AuditEvent.RunOpened.class).chat()).isEqualTo("oc_ops");
    }

    @Test
    void aRuleThatReadsAnUnknownChatDenies() {
        script.calls("shell", LIST);
        ApprovalRun run = kit.approvals().open("task", "om_unseen", Approvers.of("ou_alice"));
        ToolPolicy policy =
                ToolPolicy.askAlways().allow("shell").denyIf(call -> call.chat().equals("oc_ops"));

        assertThat(kit.start(() -> runAgent(policy, script, run)).await()).contains("A fault");

        assertThat(tools.calls).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Shell", "ops_shell"})
    void aToolIsRefusedIfARuleNearlyNamesIt(String name) {
        script.calls("shell", CLEAN);

        assertThat(startAgent(ToolPolicy.askAlways().deny(name)).await()).contains("A fault");

        assertThat(kit.awaitEvent(AuditEvent.NotAsked.class).reason()).contains("a rule names " + name);
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aRuleThatReadsAnArgumentWhichItsToolLacksDenies() {
        script.calls("shell", CLEAN);
        ToolPolicy policy = ToolPolicy.askAlways()
                .allow("shell")
                .denyIf("shell", call -> call.argument("cmd").startsWith("rm"));

        assertThat(startAgent(policy).await()).contains("A fault");
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aSubAgentThatIsHandedItsToolsContextAsksInTheSameRun() {
        script.calls("delegate", "{\"task\":\"clean\"}").calls("reboot", "{}");
        tools.subAgent.calls("shell", CLEAN);
        BotThread<String> agent = startAgent(ToolPolicy.askAlways().allow("delegate"));

        assertThat(pendingRequest().tool()).isEqualTo("shell");
        pending().approve("ou_alice");
        assertThat(pendingRequest().tool()).isEqualTo("reboot");
        pending().approve("ou_alice");

        assertThat(agent.await()).containsSubsequence("ran rm -rf build", "ran reboot");
    }

    @Test
    void aToolThatThrowsIsReportedWithoutItsMessage() {
        script.calls("shell", "{\"command\":\"" + Toolbox.CRASH + "\"}");
        BotThread<String> agent = startAgent();

        pending().approve("ou_alice");

        assertThat(agent.await()).contains("the disk is full");
        assertThat(kit.awaitEvent(AuditEvent.Reported.class).execution()).isEqualTo(Execution.failed(""));
    }

    @Test
    void aRejectedCallIsAskedAgainOnlyAfterAnotherCall() {
        script.calls("shell", CLEAN)
                .calls("shell", "{ \"command\": \"rm -rf build\" }")
                .calls("reboot", "{}")
                .calls("shell", CLEAN);
        BotThread<String> agent = startAgent(ToolPolicy.askAlways().allow("reboot"));

        pending().reject("ou_alice");
        pending().approve("ou_alice");

        assertThat(agent.await()).containsSubsequence("A person rejected", "just rejected", "ran reboot", "ran rm");
        assertThat(kit.events(AuditEvent.Asked.class)).hasSize(2);
    }

    @Test
    void closingTheRunStopsTheAgent() {
        script.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = startAgent();

        assertWithdrawnBy(run()::close);

        awaitEnd(agent);
        assertThat(script.turnsLeft()).isEqualTo(1);
    }

    @Test
    void aCallThatIsAllowedJustBeforeTheRunClosesIsReportedAsSkipped() {
        script.calls("shell", CLEAN);
        ApprovalRun run = closingAtTheFirstOutcome(run());
        BotThread<String> agent = kit.start(() -> runAgent(ToolPolicy.askAlways(), script, run));

        pending().approve("ou_alice");

        awaitEnd(agent);
        assertThat(kit.awaitEvent(AuditEvent.Ended.class).outcome().isApproved())
                .isTrue();
        assertThat(kit.awaitEvent(AuditEvent.Reported.class).execution())
                .isEqualTo(Execution.skipped("the run was closed"));
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aTypedStopEndsTheAgentBeforeAnyFurtherToolAndIsNoFailure() {
        script.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = startAgent();

        assertWithdrawnBy(() -> pending().reply("ou_alice", "stop"));

        assertEndedByAStop(agent);
        assertThat(script.turnsLeft()).isPositive();
    }

    @Test
    void afterAStopNotEvenAnAllowedToolStarts() {
        script.calls("shell", LIST);
        run().stop(Operator.of("ou_alice"));

        assertEndedByAStop(startAgent(ToolPolicy.askAlways().allow("shell")));
    }

    private void assertEndedByAStop(BotThread<String> agent) {
        kit.awaitUntil("the agent has ended", agent::isDone);
        Throwable thrown = catchThrowable(agent::await);
        assertThat(thrown == null || RunStoppedException.caused(thrown))
                .as("%s", thrown)
                .isTrue();
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void anInterruptWithdrawsTheRequestAndStopsTheAgent() {
        script.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = startAgent();

        assertWithdrawnBy(agent::interrupt);

        assertThat(catchThrowable(agent::await)).isInstanceOf(RuntimeException.class);
        assertThat(script.turnsLeft()).isEqualTo(1);
        assertThat(run().isOpen()).isTrue();
    }

    @Test
    void withoutARunNoToolRunsAndTheAgentFails() {
        script.calls("shell", LIST).calls("shell", LIST);

        assertThat(catchThrowable(() -> runAgent(ToolPolicy.askAlways().allow("shell"), script, null)))
                .hasMessageContaining("ApprovalGate.RUN");

        assertThat(tools.calls).isEmpty();
        assertThat(script.turnsLeft()).isPositive();
    }

    @Test
    void manyRunsAtOnceEachGetTheirOwnAnswer() {
        List<BotThread<String>> agents = IntStream.range(0, 8)
                .mapToObj(i -> {
                    ApprovalRun own = kit.approvals().open("run-" + i, "oc_" + i, Approvers.of("ou_alice"));
                    Script turns = new Script().calls("shell", CLEAN).calls("shell", CLEAN);
                    return kit.start(() -> runAgent(ToolPolicy.askAlways(), turns, own));
                })
                .toList();

        for (int i = 0; i < agents.size(); i += 2) {
            kit.chat("oc_" + i).awaitPending().reject("ou_alice");
            kit.chat("oc_" + (i + 1)).awaitPending().approve("ou_alice");
            kit.chat("oc_" + (i + 1)).awaitPending().approve("ou_alice");
            assertThat(agents.get(i).await()).contains("just rejected").doesNotContain("ran rm");
            assertThat(agents.get(i + 1).await()).doesNotContain("rejected");
        }
        assertThat(tools.calls).hasSize(agents.size());
    }

    /** An agent that is stopped throws in some frameworks, and returns in others. */
    private void awaitEnd(BotThread<String> agent) {
        kit.awaitUntil("the agent has ended", agent::isDone);
        Throwable ending = catchThrowable(agent::await);
        assertThat(ending == null || ending instanceof CancellationException)
                .as("%s", ending)
                .isTrue();
    }

    /** Returns a view of the run that closes it after a request has ended, and before the gate hears of that. */
    private static ApprovalRun closingAtTheFirstOutcome(ApprovalRun run) {
        InvocationHandler handler =
                (proxy, method, arguments) -> method.getName().equals("ask")
                        ? run.ask((ApprovalRequest) arguments[0]).whenComplete((outcome, error) -> run.close())
                        : method.invoke(run, arguments);
        return (ApprovalRun)
                Proxy.newProxyInstance(ApprovalRun.class.getClassLoader(), new Class<?>[] {ApprovalRun.class}, handler);
    }
}
