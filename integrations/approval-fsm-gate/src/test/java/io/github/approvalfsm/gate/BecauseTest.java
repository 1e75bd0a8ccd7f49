package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.ApprovalKit;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the trail, the model and the card are told about the rule that applied. */
class BecauseTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private ApprovalRun run;

    @BeforeEach
    void openRun() {
        run = kit.approvals().open("run", "oc_team", Approvers.of("ou_alice"));
    }

    private Passage enter(ToolPolicy policy, String tool, String env) {
        return new Gate(policy).forTool(tool).enter(run, "{\"env\":\"" + env + "\"}");
    }

    private List<String> reasons() {
        kit.settle();
        return kit.events(AuditEvent.NotAsked.class).stream()
                .map(event -> String.valueOf(event.toMap().get("reason")))
                .toList();
    }

    @Test
    void theTrailNamesTheRuleWhetherOrNotItIsExplained() {
        ToolPolicy policy = ToolPolicy.askAlways()
                .allow("read", "search")
                .because(" They change nothing. ")
                .allowIf("deploy", call -> call.argument("env").equals("test"))
                .allowIf("deploy", call -> call.argument("env").equals("staging"))
                .denyIf("deploy", call -> call.argument("env").equals("vault"))
                .because("It is frozen.")
                .deny("drop");

        List.of("read", "search", "drop").forEach(tool -> enter(policy, tool, ""));
        List.of("test", "staging", "vault").forEach(env -> enter(policy, "deploy", env));

        assertThat(reasons())
                .containsExactly(
                        "the policy allows it by rule 1, allow(\"read\", \"search\"): They change nothing.",
                        "the policy allows it by rule 1, allow(\"read\", \"search\"): They change nothing.",
                        "the policy denies it by rule 5, deny(\"drop\")",
                        "the policy allows it by rule 2, allowIf(\"deploy\", ...)",
                        "the policy allows it by rule 3, allowIf(\"deploy\", ...)",
                        "the policy denies it by rule 4, denyIf(\"deploy\", ...): It is frozen.");
    }

    @Test
    void theTrailNamesARuleThatThrew() {
        ToolPolicy policy = ToolPolicy.askAlways()
                .denyIf(call -> false)
                .allowIf("scale", call -> Integer.parseInt(call.argument("env")) < 3)
                .ask("deploy", (call, request) -> Integer.parseInt(call.argument("env")));

        enter(policy, "scale", "x");
        enter(policy, "deploy", "x");

        assertThat(reasons())
                .containsExactly(
                        "the policy threw java.lang.NumberFormatException, in rule 2, allowIf(\"scale\", ...)",
                        "the policy threw java.lang.NumberFormatException, in rule 3, ask(\"deploy\")");
    }

    @Test
    void aLongRuleDoesNotCrowdOutItsExplanation() {
        String[] tools = IntStream.range(0, 300).mapToObj(i -> "tool" + i).toArray(String[]::new);
        String longest = "x".repeat(499) + ".";

        enter(ToolPolicy.askAlways().deny(tools).because(longest), "tool299", "");

        assertThat(reasons())
                .singleElement()
                .asString()
                .contains("rule 1, deny(")
                .endsWith(longest);
    }

    @Test
    void aDenialCarriesOnlyItsOwnExplanation() {
        ToolPolicy plain = ToolPolicy.askAlways().deny("drop").deny("fetch");
        ToolPolicy explained = plain.because("No network.");

        Refusal refusal = enter(explained, "fetch", "").begin().orElseThrow();

        assertThat(List.of(refusal.forModel(), refusal.forUser())).allMatch(text -> text.contains("\"No network.\""));
        assertThat(refusal.hasReason()).isTrue();
        assertThat(enter(explained, "drop", "").begin()).contains(Refusal.DENIED);
        assertThat(enter(plain, "fetch", "").begin()).contains(Refusal.DENIED);
    }

    @Test
    void theCardShowsWhyARuleAsks() {
        ToolPolicy policy = ToolPolicy.askAlways()
                .ask("deploy", (call, request) -> request.details("Version 2"))
                .because("Customers see it.");

        enter(policy, "deploy", "prod");

        kit.assertThat(kit.chat("oc_team").awaitPending()).shows("Customers see it.");
        assertThat(kit.awaitEvent(AuditEvent.Asked.class).request().details())
                .isEqualTo("Customers see it.\nVersion 2");
    }

    @Test
    void anExplanationThatIsMisplacedBlankOrTooLongIsRefused() {
        ToolPolicy policy = ToolPolicy.askAlways().deny("drop");

        assertThatIllegalStateException()
                .isThrownBy(() -> ToolPolicy.askAlways().because("Why"))
                .withMessageContaining("there is none");
        assertThatIllegalStateException()
                .isThrownBy(() -> policy.because("One").because("Two"))
                .withMessage("rule 1, deny(\"drop\"), is explained already");
        assertThatIllegalArgumentException().isThrownBy(() -> policy.because(" "));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> policy.because("x".repeat(501)))
                .withMessageContaining("500");
    }
}
