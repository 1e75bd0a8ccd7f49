package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.gate.ToolPolicy.Effect;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Origin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolPolicyTest {
    private static final Duration HOUR = Duration.ofHours(1);

    private static ToolCall call(String tool, String env) {
        return ToolCall.of(tool, "{\"env\":\"" + env + "\"}");
    }

    @Test
    void theOrderOfTheRulesChangesNothing() {
        List<UnaryOperator<ToolPolicy>> rules = new ArrayList<>(List.of(
                policy -> policy.allow("read", "deploy", "drop"),
                policy -> policy.allowIf(call -> call.tool().startsWith("get_")),
                policy -> policy.ask("get_secret", (call, request) -> {}),
                policy -> policy.ask("deploy", (call, request) -> {}),
                policy -> policy.allowIf("deploy", call -> call.argument("env").startsWith("test")),
                policy -> policy.denyIf("deploy", call -> call.argument("env").equals("test-frozen")),
                policy -> policy.denyIf(call -> call.argument("env").equals("vault")),
                policy -> policy.deny(" drop ")));
        Random random = new Random(15);
        for (int i = 0; i < 50; i++) {
            Collections.shuffle(rules, random);
            ToolPolicy policy = ToolPolicy.askAlways();
            for (UnaryOperator<ToolPolicy> rule : rules) {
                policy = rule.apply(policy);
            }

            assertThat(List.of(call("read", "prod"), call("get_pods", "prod"), call("deploy", "test")))
                    .extracting(policy::effectOn)
                    .containsOnly(Effect.ALLOW);
            assertThat(List.of(
                            call("get_secret", "test"), call("deploy", "prod"), call("READ", ""), call("new", "test")))
                    .extracting(policy::effectOn)
                    .containsOnly(Effect.ASK);
            assertThat(List.of(call("drop", "test"), call("deploy", "test-frozen"), call("read", "vault")))
                    .extracting(policy::effectOn)
                    .containsOnly(Effect.DENY);
        }
    }

    @Test
    void theStepForEveryRequestRunsFirstAndThenThoseOfTheTool() {
        ToolPolicy policy = ToolPolicy.askAlways(
                        (call, request) -> request.reason("any").operation("run"))
                .ask("deploy", (call, request) -> request.reason("to " + call.argument("env")))
                .ask("other", (call, request) -> request.reason("wrong"));

        ApprovalRequest request = policy.requestFor(call("deploy", "prod"));

        assertThat(List.of(request.operation(), request.reason())).containsExactly("run", "to prod");
        assertThat(request.arguments()).isEqualTo(Map.of("env", "prod"));
    }

    @Test
    void theFirstOfferThatMatchesSetsTheGrantAndKeepsTheApprovers() {
        Approvers two = Approvers.anyone().requiring(2);
        ToolPolicy policy = ToolPolicy.askAlways()
                .offerGrant("deploy", call -> call.argument("env").equals("test"), "to test", HOUR)
                .because("Nobody depends on it.")
                .offerGrant("deploy", call -> !call.argument("env").equals("prod"), "outside prod", HOUR.dividedBy(2))
                .ask("deploy", (call, request) -> request.approvers(two));

        ApprovalRequest request = policy.requestFor(call("deploy", "test"));

        assertThat(request.grantScope()).contains("to test");
        assertThat(request.grantDuration()).contains(HOUR);
        assertThat(request.approvers()).contains(two);
        assertThat(request.details()).isEqualTo("Nobody depends on it.");
        assertThat(policy.requestFor(call("deploy", "staging")).grantScope()).contains("outside prod");
        assertThat(List.of(call("deploy", "prod"), call("drop", "test")))
                .allSatisfy(
                        call -> assertThat(policy.requestFor(call).grantScope()).isEmpty());
    }

    @Test
    void anOfferChangesNoEffect() {
        ToolPolicy offering = ToolPolicy.askAlways().offerGrant("deploy", call -> true, "deploys", HOUR);

        assertThat(List.of(offering, offering.allow("deploy"), offering.deny("deploy")))
                .extracting(policy -> policy.effectOn(call("deploy", "test")))
                .containsExactly(Effect.ASK, Effect.ALLOW, Effect.DENY);
    }

    @Test
    void noGrantIsOfferedOnAValueThatCannotBeKnown() {
        String schema = "{\"x-defaults-unknown\":true,\"properties\":{\"env\":{}}}";
        ToolPolicy policy = ToolPolicy.askAlways()
                .offerGrant("deploy", call -> !call.argument("env").equals("prod"), "outside prod", HOUR);

        assertThat(policy.requestFor(ToolCall.of("deploy", schema, "{}")).grantScope())
                .isEmpty();
    }

    @Test
    void aWrongOfferIsRefusedWhenItIsWritten() {
        ToolPolicy policy = ToolPolicy.askAlways();

        assertThatThrownBy(() -> policy.offerGrant("deploy", call -> true, " ", HOUR))
                .hasMessageContaining("blank");
        assertThatThrownBy(() -> policy.offerGrant("deploy", call -> true, "deploys", Duration.ofDays(365)))
                .hasMessageContaining("grant duration");
    }

    @Test
    void aRuleLeavesThePolicyThatItCameFromAsItWas() {
        ToolPolicy strict = ToolPolicy.askAlways();

        assertThat(strict.allow("read").effectOn(call("read", ""))).isEqualTo(Effect.ALLOW);
        assertThat(strict.effectOn(call("read", ""))).isEqualTo(Effect.ASK);
    }

    @Test
    void aPolicyCanBeTestedWithoutAFramework() {
        ToolPolicy policy =
                ToolPolicy.askAlways().denyIf("deploy", call -> !call.chat().equals("oc_ops"));
        ToolCall call = ToolCall.of("deploy", "{\"env\": \"prod\"}");

        assertThat(policy.effectOn(call.in("oc_ops", Origin.unknown()))).isEqualTo(ToolPolicy.Effect.ASK);
        assertThat(policy.effectOn(call.in("oc_team", Origin.unknown()))).isEqualTo(ToolPolicy.Effect.DENY);
    }

    @Test
    void aBlankNameIsRefused() {
        assertThatThrownBy(() -> ToolPolicy.askAlways().deny("drop", " ")).hasMessage("tool is blank");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"kube*", "*", "kube.*", "kube?", "kube＊", "a,b", "a b", "a|b", "^a", "Bash(git:*)", "a\u200b"})
    void aNameThatCanNeverMatchIsRefusedByEveryRule(String name) {
        ToolPolicy policy = ToolPolicy.askAlways();
        List<ThrowingCallable> rules = List.of(
                () -> policy.deny(name),
                () -> policy.allow(name),
                () -> policy.denyIf(name, call -> true),
                () -> policy.allowIf(name, call -> true),
                () -> policy.offerGrant(name, call -> true, "all", HOUR),
                () -> policy.ask(name, (call, request) -> {}));

        assertThat(rules)
                .allSatisfy(rule -> assertThatThrownBy(rule)
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContainingAll(name, "call.tool().startsWith"));
    }

    @Test
    void aPolicyTellsTheNamesInItsRules() {
        ToolPolicy policy = ToolPolicy.askAlways()
                .allow("API-get-page", "github/search.code")
                .deny(" 删除集群 ", "ops:drop")
                .denyIf(call -> false);

        assertThat(policy.namedTools()).containsOnly("API-get-page", "github/search.code", "删除集群", "ops:drop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dropTable", "DROP-TABLE", "ｄｒｏｐ_ｔａｂｌｅ", "db.ops_drop_table"})
    void aNameThatMissesByCaseSeparatorsOrAPrefixIsNoticed(String name) {
        ToolPolicy policy = ToolPolicy.askAlways().deny(name);

        assertThat(policy.nearMissOf("ops_drop_table", Set.of())).contains(name);
        assertThat(policy.nearMissOf("airdrop_table", Set.of())).isEmpty();
    }

    @Test
    void noStepLowersTheCountOrLetsTheRequesterIn() {
        Approvers strict = Approvers.anyone().requiring(2).exceptRequester();
        ToolPolicy policy = ToolPolicy.askAlways((call, request) -> request.approvers(strict))
                .ask("deploy", (call, request) -> request.approvers(Approvers.of("a", "b", "c")))
                .ask("deploy", (call, request) -> request.reason("why"))
                .ask(
                        "drop",
                        (call, request) -> request.approvers(Approvers.anyone().requiring(3)))
                .ask("wipe", (call, request) -> request.approvers(Approvers.of("a")));

        assertThat(policy.requestFor(call("deploy", "")).approvers())
                .contains(Approvers.of("a", "b", "c").requiring(2).exceptRequester());
        assertThat(policy.requestFor(call("drop", "")).approvers()).contains(strict.requiring(3));
        assertThatThrownBy(() -> policy.requestFor(call("wipe", "")))
                .hasMessage("the run or a step for wipe requires 2 people, and the last step names only 1");
    }
}
