package io.github.approvalfsm.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.ApprovalKit;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shared suite tests the routine inside real frameworks. These are the cases that need none. */
class GateTest {
    private static final String SHELL = "{\"properties\":{\"command\":{\"type\":\"string\"}}}";
    private static final String DRAIN = """
            {"x-defaults-unknown": true, "properties": {
              "note": {}, "force": {"type": "boolean"}, "disks": {"items": {"properties": {"wipe": {}}}}}}""";
    private static final String CLEAN = "{\"command\":\"rm -rf build\"}";

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private ApprovalRun run;

    @BeforeEach
    void openRun() {
        run = kit.approvals().open("run", "oc_team", Approvers.of("ou_alice"), Origin.of("Release"));
    }

    private Passage enter(ToolPolicy policy, String json) {
        return new Gate(policy).forTool("shell", SHELL).enter(run, json);
    }

    @ParameterizedTest
    @CsvSource({
        "drop_table, ops_drop_table, true",
        "drop_table, ops.Drop_Table, true",
        "drop_table, DROP_TABLE, true",
        "ops__drop_table, drop_table, true",
        "drop-table, ops_drop_table, true",
        "drop_table, backdrop_table, false",
        "drop_table, drop_table_later, false"
    })
    void aRuleThatNearlyNamesAToolStopsIt(String named, String tool, boolean isStopped) {
        ToolPolicy lax = ToolPolicy.askAlways().allowIf(call -> true);

        for (ToolPolicy policy : new ToolPolicy[] {lax.deny(named), lax.ask(named, (call, request) -> {})}) {
            assertThat(new Gate(policy).forTool(tool).enter(run, "{}").begin())
                    .isEqualTo(isStopped ? Optional.of(Refusal.FAULT) : Optional.empty());
        }
    }

    @Test
    void aSimilarNameIsNoMissIfEitherIsMatchedExactly() {
        ToolPolicy policy = ToolPolicy.askAlways().allowIf(call -> true).deny("drop");
        Gate both = new Gate(policy);
        both.forTool("drop");

        assertThat(both.forTool("ops_drop").enter(run, "{}").begin()).isEmpty();
        assertThat(new Gate(policy.allow("ops_drop"))
                        .forTool("ops_drop")
                        .enter(run, "{}")
                        .begin())
                .isEmpty();
    }

    @Test
    void theLogSaysWhichRuleIsWrongAndHoldsNoArgument() {
        ToolPolicy policy = ToolPolicy.askAlways();

        assertThat(logOfRefusal(policy.deny("ops_shell"))).contains("a rule names ops_shell");
        assertThat(logOfRefusal(
                        policy.denyIf("shell", call -> call.argument("cmd").contains("rm"))))
                .contains("a rule for shell reads the argument \"cmd\"");
        assertThat(logOfRefusal(policy.denyIf("shell", call -> call.arguments().get("cmd") != null)))
                .contains("\"cmd\"");
        assertThat(logOfRefusal(policy.ask("shell", (call, request) -> request.grantScope("a" + call.argument("cmd")))))
                .contains("\"cmd\"");
        assertThat(logOfRefusal(policy.allowIf(call -> Integer.parseInt(call.argument("command")) < 3)))
                .contains("NumberFormatException", "GateTest");
    }

    @Test
    void aRuleForAllToolsMayLookForAnyArgumentAndSeesTheRun() {
        ToolPolicy policy = ToolPolicy.askAlways()
                .allowIf(call -> call.argument("path").isEmpty()
                        && call.chat().equals("oc_team")
                        && call.origin().title().equals("Release"));

        assertThat(enter(policy, CLEAN).begin()).isEmpty();
    }

    @Test
    void anAllowedCallIsUntouchedUnlessAnotherRuleCouldApply() {
        ToolPolicy allowing = ToolPolicy.askAlways().allow("shell").deny("wipe");
        String sloppy = "{ \"cmd\": 'ls', }";

        Passage untouched = enter(allowing, sloppy);
        assertThat(untouched.begin()).isEmpty();
        assertThat(untouched.arguments()).isSameAs(sloppy);
        assertThat(kit.awaitEvent(AuditEvent.NotAsked.class).request().target()).isEqualTo(sloppy);

        Passage checked = enter(allowing.denyIf(call -> false), sloppy);
        assertThat(checked.begin()).isPresent();
        assertThatThrownBy(checked::arguments).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void anAllowedCallThatCannotBeAuditedDoesNotRun() {
        ApprovalRun full = (ApprovalRun) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ApprovalRun.class},
                (proxy, method, arguments) ->
                        method.getName().equals("recordUnasked") ? false : method.invoke(run, arguments));
        ToolGate read = new Gate(ToolPolicy.askAlways().allow("read")).forTool("read");

        assertThat(read.enter(full, "{}").begin()).contains(Refusal.FAULT);
    }

    @Test
    void aStepThatNamesApproversKeepsTheRunsCount() {
        run.setApprovers(Approvers.anyone().requiring(2));
        ToolPolicy policy = ToolPolicy.askAlways()
                .ask("shell", (call, request) -> request.approvers(Approvers.of("ou_bob", "ou_carol")));
        Passage passage = enter(policy, CLEAN);

        kit.chat("oc_team").awaitPending().approve("ou_bob");
        kit.settle();
        assertThat(passage.decided()).isNotDone();

        kit.chat("oc_team").awaitPending().approve("ou_carol");
        kit.await(passage.decided());
        assertThat(passage.begin()).isEmpty();
    }

    @Test
    void aStepThatNamesTooFewForTheRunsCountDeniesTheCall() {
        run.setApprovers(Approvers.anyone().requiring(2));
        ToolPolicy policy = ToolPolicy.askAlways((call, request) -> request.approvers(Approvers.of("ou_bob")));

        assertThat(enter(policy, CLEAN).refusal()).contains(Refusal.FAULT);
    }

    @Test
    void aLongComplaintIsCut() {
        ToolGate sum = new Gate(ToolPolicy.askAlways())
                .forTool("sum", "{\"properties\":{\"numbers_to_be_added_up\":{\"items\":{\"type\":\"integer\"}}}}");

        Passage passage = sum.enter(run, "{\"numbers_to_be_added_up\":[" + "1.5,".repeat(1000) + "1]}");

        assertThat(passage.begin().orElseThrow().forModel()).endsWith("...").hasSizeLessThan(4100);
    }

    @Test
    void aLongKeyIsNotCutInsideAnEmoji() {
        Passage passage = enter(ToolPolicy.askAlways(), "{\"" + "😀".repeat(100) + "\":1}");

        assertThat(passage.begin().orElseThrow().forModel()).contains("😀...");
    }

    @Test
    void nothingThatAHostMightLogPrintsTheCall() {
        Passage passage = enter(ToolPolicy.askAlways(), "{\"hunter2\":1}");
        ToolCall call = ToolCall.of("shell", "{\"hunter2\":1}").in("oc_hunter2", Origin.of("hunter2"));

        assertThat(List.of(passage, passage.begin(), call, call.read()).toString())
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"disks":[]}                          | force must be given
            {"force":null,"disks":[]}             | force must be given
            {"force":false,"disks":[{}]}          | disks[].wipe must be given
            {"force":true}                        | not permitted
            {"force":false,"disks":[{"wipe":0}]}  |
            """)
    void aRuleDoesNotGuessADefaultThatTheSchemaHasLost(String sent, String refusal) {
        ToolPolicy policy = ToolPolicy.askAlways()
                .allow("drain")
                .denyIf(call -> call.argument("path").startsWith("/etc"))
                .denyIf(
                        "drain",
                        call -> call.argument("force").equals("true")
                                || ((List<?>) call.arguments().get("disks"))
                                        .stream()
                                                .anyMatch(disk -> ((Map<?, ?>) disk)
                                                        .get("wipe")
                                                        .equals(1)));

        Optional<Refusal> result =
                new Gate(policy).forTool("drain", DRAIN).enter(run, sent).begin();

        if (refusal == null) {
            assertThat(result).isEmpty();
        } else {
            assertThat(result.orElseThrow().forModel()).contains(refusal);
        }
    }

    @Test
    void aRuleThatAllowsDoesNotApplyIfItNeedsADefaultThatWasLost() {
        ToolPolicy policy = ToolPolicy.askAlways()
                .allowIf("drain", call -> !call.arguments().containsKey("force"));

        assertThat(policy.effectOn(ToolCall.of("drain", DRAIN, "{}"))).isEqualTo(ToolPolicy.Effect.ASK);
    }

    private String logOfRefusal(ToolPolicy policy) {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream original = System.err;
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            assertThat(enter(policy, CLEAN).begin()).contains(Refusal.FAULT);
        } finally {
            System.setErr(original);
        }
        assertThat(log.toString(UTF_8)).contains("WARN").doesNotContain("rm -rf", "oc_team");
        return log.toString(UTF_8);
    }
}
