package io.github.approvalfsm.examples.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.BotThread;
import io.github.approvalfsm.testkit.SeenCard;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApprovalGateTest {
    private static final String CLEAN = "{\"command\":\"rm -rf build\"}";
    private static final String LIST = "{\"command\":\"ls\"}";

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create().withPatience(Duration.ofSeconds(30));

    private final ScriptedModel model = new ScriptedModel();
    private final Tools tools = new Tools();

    interface Assistant {
        String chat(@UserMessage String message, InvocationParameters parameters);
    }

    record Payment(String to, BigDecimal amount) {}

    enum Mode {
        SOFT,
        HARD
    }

    record Reset(Mode mode, Integer commits) {}

    static final class Tools {
        final List<Object> ran = new CopyOnWriteArrayList<>();

        @Tool
        String shell(@P(name = "command") String command) {
            ran.add(command);
            return "ran " + command;
        }

        @Tool
        void pay(@P(name = "payments") List<Payment> payments) {
            ran.addAll(payments);
        }

        @Tool
        void reset(@P(name = "how", required = false) Reset how) {
            ran.add(String.valueOf(how));
        }

        @Tool
        void reboot() {
            ran.add("reboot");
        }
    }

    @Test
    void anApprovedCallRunsOnceWithTheArgumentsShown() {
        model.calls("shell", CLEAN);
        BotThread<String> agent = startAgent();

        SeenCard card = pending();
        assertThat(card.text().tool()).isEqualTo("shell");
        assertThat(card.text().target()).isEqualTo(CLEAN);
        assertThat(tools.ran).isEmpty();
        card.approve("ou_alice");
        card.approve("ou_alice");

        assertThat(agent.await()).isEqualTo("ran rm -rf build");
        assertThat(tools.ran).containsExactly("rm -rf build");
    }

    @Test
    void theModelHearsOfARejectionAndOfSilence() {
        model.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = startAgent();

        pending().reject("ou_alice", "keep the build");
        pending();
        kit.advance(Duration.ofMinutes(10));

        assertThat(agent.await()).containsSubsequence("A person rejected", "keep the build", "Nobody answered");
        assertThat(tools.ran).isEmpty();
    }

    @Test
    void aRepeatedCallIdIsAskedAboutAgain() {
        model.calls("shell", CLEAN).calls("shell", CLEAN).calls("shell", CLEAN);
        BotThread<String> agent = startAgent();

        pending().approve("ou_alice");
        pending().reject("ou_alice");
        pending().approve("ou_alice");

        assertThat(agent.await()).hasLineCount(3);
        assertThat(tools.ran).containsExactly("rm -rf build", "rm -rf build");
    }

    @Test
    void byDefaultTheCallsOfOneTurnAreAskedOneByOne() {
        model.calls("shell", CLEAN, LIST);
        BotThread<String> agent = startAgent();

        for (String arguments : List.of(CLEAN, LIST)) {
            kit.assertThat(pending()).shows(arguments).hasWaiting(0);
            pending().approve("ou_alice");
        }

        assertThat(agent.await()).isEqualTo("ran rm -rf build\nran ls");
    }

    @Test
    void concurrentCallsStackAndEachGetsItsOwnAnswer() {
        model.calls("shell", CLEAN, LIST, "{\"command\":\"pwd\"}");
        BotThread<String> agent = start(assistant().executeToolsConcurrently().build());

        kit.chat("oc_team").awaitCard("two waiting", card -> card.waiting() == 2);
        for (int i = 0; i < 3; i++) {
            SeenCard card = pending();
            kit.assertThat(card.text().target().equals(LIST) ? card.approve("ou_alice") : card.reject("ou_alice"))
                    .isAccepted();
        }

        assertThat(agent.await()).containsSubsequence("A person rejected", "ran ls", "A person rejected");
        assertThat(tools.ran).containsExactly("ls");
    }

    @Test
    void anInterruptWithdrawsTheRequestAndStopsTheAgent() {
        model.calls("shell", CLEAN).calls("shell", LIST);
        ApprovalRun run = kit.approvals().open("run", "oc_team", Approvers.of("ou_alice"));
        BotThread<Boolean> agent = kit.start(() -> {
            assertThatThrownBy(() -> assistant().build().chat("Go", InvocationParameters.from(ApprovalGate.RUN, run)))
                    .isInstanceOf(CancellationException.class);
            return Thread.interrupted();
        });
        SeenCard card = pending();

        agent.interrupt();

        assertThat(agent.await()).as("the interrupt flag").isTrue();
        kit.assertThat(card.approve("ou_alice")).isRefused(ClickResult.Reason.WITHDRAWN);
        assertStopped();
    }

    @Test
    void anInterruptEndsConcurrentCallsByClosingTheRun() {
        model.calls("shell", CLEAN, LIST).calls("shell", LIST);
        BotThread<String> agent = start(assistant().executeToolsConcurrently().build());
        SeenCard card = kit.chat("oc_team").awaitCard("one waiting", seen -> seen.waiting() == 1);

        agent.interrupt();

        assertThatThrownBy(agent::await).isInstanceOf(RuntimeException.class);
        assertThat(card.approve("ou_alice").isAccepted()).isFalse();
        assertStopped();
    }

    @Test
    void closingTheRunStopsTheAgent() {
        model.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = startAgent();
        pending();

        kit.approvals().find("session-7").orElseThrow().close();

        assertThatThrownBy(agent::await).isInstanceOf(CancellationException.class);
        assertStopped();
    }

    @Test
    void underTheDefaultErrorHandlerTheModelGoesOnButNoToolRuns() {
        model.calls("shell", CLEAN).calls("shell", LIST);
        BotThread<String> agent = start(AiServices.builder(Assistant.class)
                .chatModel(model)
                .tools(ApprovalGate.around(tools))
                .build());
        pending();

        agent.interrupt();

        assertThat(agent.await()).isEqualTo("the agent was interrupted\nthe agent was interrupted");
        assertThat(tools.ran).isEmpty();
    }

    @Test
    void withoutARunNoToolRuns() {
        model.calls("shell", CLEAN).calls("shell", LIST);

        assertThatThrownBy(() -> assistant().build().chat("Go", new InvocationParameters()))
                .hasMessageContaining("no ApprovalRun");
        assertStopped();
    }

    @Test
    void anAsynchronousServiceFailsAndRunsNoTool() {
        interface Later {
            CompletableFuture<String> chat(@UserMessage String message, InvocationParameters parameters);
        }
        model.calls("shell", CLEAN).calls("shell", LIST);
        Later later = AiServices.builder(Later.class)
                .chatModel(model)
                .tools(ApprovalGate.around(tools))
                .build();
        ApprovalRun run = kit.approvals().open("run", "oc_team", Approvers.of("ou_alice"));

        CompletableFuture<String> answer = later.chat("Go", InvocationParameters.from(ApprovalGate.RUN, run));

        assertThatThrownBy(() -> kit.await(answer)).hasMessageContaining("ApprovalGate");
        assertStopped();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shell  | { "command" : "\\u0072m \\u6587" }           | {"command":"rm 文"}                        | rm 文
            shell  | {"command":"ls","comm\\u0061nd":"rm"}        | {"command":"rm"}                           | rm
            shell  | {"command":"ls"} {"command":"rm"}            | {"command":"ls"}                           | ls
            pay    | {"payments":[{"to":"bob","amount":100.50000000000000000001}]} | {"payments":[{"to":"bob","amount":100.5}]} | Payment[to=bob, amount=100.5]
            pay    | {"payments":[{"to":"bob","amount":12345678.90}]} | {"payments":[{"to":"bob","amount":12345678.9}]} | Payment[to=bob, amount=12345678.9]
            reset  | {"how":null}                                 | {"how":null}                               | null
            reset  | {"how":{"mode":"HARD","commits":2.0}}        | {"how":{"mode":"HARD","commits":2.0}}      | Reset[mode=HARD, commits=2]
            reset  | {"how":{"mode":null,"commits":"2"}}          | {"how":{"mode":null,"commits":"2"}}        | Reset[mode=null, commits=2]
            reboot |                                              | {}                                         | reboot
            """)
    void theCardShowsWhatTheToolGets(String tool, String sent, String shown, String received) {
        model.calls(tool, new String[] {sent});
        BotThread<String> agent = startAgent();

        assertThat(pending().text().target()).isEqualTo(shown);
        pending().approve("ou_alice");

        agent.await();
        assertThat(tools.ran).singleElement().hasToString(received);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shell  | {"command":"rm","dryRun":true}
            shell  | {"command":"rm",}
            shell  | "{\\"command\\":\\"rm\\"}"
            shell  | null
            shell  | {"command":{"rm":"build"}}
            reset  | {"how":{"mode":"SOFT","commits":1.9}}
            reset  | {"how":{"mode":1,"commits":1}}
            reset  | {"how":{"mode":"1","commits":1}}
            reboot | {"dryRun":true}
            pay    | {"payments":[{"to":"bob","amount":1,"dryRun":true}]}
            pay    | {"payments":"[{\\"to\\":\\"bob\\",\\"amount\\":1}]"}
            """)
    void argumentsThatCouldMisleadGoBackToTheModel(String tool, String sent) {
        model.calls(tool, sent);

        assertThat(startAgent().await()).startsWith("The arguments").contains("not run");
        assertThat(kit.chat("oc_team").cards()).isEmpty();
        assertThat(tools.ran).isEmpty();
    }

    private AiServices<Assistant> assistant() {
        return AiServices.builder(Assistant.class)
                .chatModel(model)
                .tools(ApprovalGate.around(tools))
                .toolArgumentsErrorHandler(ToolArgumentsErrorHandler.sendExceptionMessageToLlm())
                .toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocationUnlessVisibleToLlm());
    }

    private BotThread<String> startAgent() {
        return start(assistant().build());
    }

    private BotThread<String> start(Assistant assistant) {
        Approvals approvals = kit.approvals();
        return kit.start(() -> {
            try (ApprovalRun run = approvals.open("session-7", "oc_team", Approvers.of("ou_alice"))) {
                return assistant.chat("Clean up", InvocationParameters.from(ApprovalGate.RUN, run));
            }
        });
    }

    private SeenCard pending() {
        return kit.chat("oc_team").awaitPending();
    }

    private void assertStopped() {
        assertThat(model.turnsLeft()).as("turns that the model never took").isEqualTo(1);
        assertThat(tools.ran).isEmpty();
    }
}
