package io.github.approvalfsm.gatesuite;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.BotThread;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What every gate's {@code ask_user} tool does. */
public abstract class QuestionsContract<T extends Toolbox> extends GateFixture<T> {
    protected static final String REGION = """
            {"question":"Which region?","options":[{"label":"East"},{"label":"West","description":"Cheaper"}]}""";

    protected QuestionsContract(T tools) {
        super(tools);
    }

    /** Runs an agent that follows {@link #script}, with the gated {@link #tools} and {@code ask_user}, to its last words. */
    protected abstract String runAgent(ToolPolicy policy, ApprovalRun run);

    @Test
    void theModelGetsTheAnswerAndNobodyIsAskedToApproveTheQuestion() {
        script.calls("ask_user", REGION);
        BotThread<String> agent = start(ToolPolicy.askAlways());

        SeenCard card = pending();
        assertThat(card.options()).containsExactly("East", "West");
        kit.assertThat(card).shows("Cheaper");
        card.choose("ou_alice", "West");

        assertThat(agent.await())
                .containsSubsequence("A person answered", "West")
                .doesNotContain("Error");
        assertThat(kit.events(AuditEvent.Asked.class)).isEmpty();
    }

    @Test
    void itTakesSeveralChoicesOrOnlyWords() {
        script.calls("ask_user", REGION.replace("]}", "],\"several\":true}"))
                .calls("ask_user", "{\"question\":\"Why?\"}");
        BotThread<String> agent = start(ToolPolicy.askAlways().allow("ask_user"));

        pending().choose("ou_alice", "East", "West");
        pending().answer("ou_alice", "latency");

        assertThat(agent.await()).containsSubsequence("East", "West", "They wrote", "latency");
    }

    @Test
    void aYesApprovesNoTool() {
        script.calls("ask_user", "{\"question\":\"May I clean up?\",\"options\":[{\"label\":\"Allow\"}]}")
                .calls("shell", CLEAN);
        BotThread<String> agent = start(ToolPolicy.askAlways());

        pending().choose("ou_alice", "Allow");
        pending().reject("ou_alice");

        assertThat(agent.await()).containsSubsequence("not an approval", "A person rejected");
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void theModelHearsOfADeclineAndOfSilence() {
        script.calls("ask_user", REGION).calls("ask_user", REGION);
        BotThread<String> agent = start(ToolPolicy.askAlways());

        pending().decline("ou_alice");
        pending();
        kit.advance(Duration.ofMinutes(10));

        assertThat(agent.await()).containsSubsequence("declined to answer", "Nobody answered");
    }

    @Test
    void aQuestionThatCannotBeAskedGoesBackToTheModel() {
        script.calls("ask_user", REGION.replace("West", "East")).calls("ask_user", "{\"question\":\" \"}");

        assertThat(start(ToolPolicy.askAlways()).await()).containsSubsequence("label is repeated", "question is blank");
        assertThat(kit.chat("oc_team").cards()).isEmpty();
    }

    @Test
    void aPolicyCanDenyIt() {
        script.calls("ask_user", REGION);
        ToolPolicy policy = ToolPolicy.askAlways()
                .denyIf("ask_user", call -> call.argument("question").contains("region"));

        assertThat(start(policy).await()).contains("not permitted");
        assertThat(kit.chat("oc_team").cards()).isEmpty();
    }

    @Test
    void aStopEndsTheAgentThatWaitsForAnAnswer() {
        script.calls("ask_user", REGION).calls("shell", CLEAN);
        BotThread<Boolean> agent = kit.start(() -> {
            try {
                return runAgent(ToolPolicy.askAlways().allow("shell"), run()).contains("ran ");
            } catch (RuntimeException stopped) {
                return false;
            }
        });
        pending();

        run().stop(Operator.of("ou_alice"));

        assertThat(agent.await()).isFalse();
        assertThat(script.turnsLeft()).isOne();
    }

    private BotThread<String> start(ToolPolicy policy) {
        ApprovalRun run = run();
        return kit.start(() -> runAgent(policy, run));
    }
}
