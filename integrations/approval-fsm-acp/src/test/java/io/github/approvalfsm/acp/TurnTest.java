package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedAgent.json;
import static io.github.approvalfsm.model.Execution.Status.SKIPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class TurnTest extends AgentFixture {
    private static final String UNFINISHED = "The agent then stopped without an answer, so the task may be unfinished.";

    @Test
    void whatTheAgentSaidBeforeItsLastCallIsTheProgress() throws Exception {
        begin();
        wire.say("I will read ");
        wire.say("the code.");
        wire.update("tool_call", "'toolCallId':'r','kind':'read'");
        wire.say("Half a sent");
        roundTrip();
        kit.advance(Duration.ofSeconds(10));
        assertThat(kit.chat("oc_team").taskCard().progress()).isEqualTo("I will read the code.");

        wire.say("ence is now whole.");
        ask(1, TOUCH);
        pending();
        kit.advance(Duration.ofSeconds(10));
        assertThat(kit.chat("oc_team").taskCard().progress()).isEqualTo("Half a sentence is now whole.");
    }

    @Test
    void promptsShareOneConversationAndEachGetsItsOwnText() throws Exception {
        begin();
        Future<AcpResult> second = inBackground(() -> agent.prompt(run, "再来"));
        wire.say("I will ");
        wire.say("look.");
        wire.update("agent_thought_chunk", "'content':{'type':'text','text':'Hmm.'}");
        updateCall("c", "'kind':'read','status':'completed'");
        wire.say("好了。");
        roundTrip();
        assertThat(finish("end_turn").text()).isEqualTo("I will look.\n\n好了。");

        assertThat(wire.serve("session/prompt", "{'stopReason':'max_tokens'}"))
                .isEqualTo(json("{'sessionId':'s','prompt':[{'type':'text','text':'再来'}]}"));
        assertThat(get(second)).isEqualTo(new AcpResult(Stop.CUT_SHORT, "", 0, List.of()));
    }

    @Test
    void theReplyTellsOfRefusalsThoughTheAgentSaysNothing() throws Exception {
        begin(ToolPolicy.askAlways().deny("fetch"));
        ask(0, "'kind':'fetch','rawInput':{'url':'x'}");
        resultOf(0);
        assertThat(finish("end_turn").text()).isEqualTo("One of the agent's calls was refused. " + UNFINISHED);

        prompt("Again.");
        wire.say("I will fetch it.");
        ask(1, "'kind':'fetch','rawInput':{'url':'y'}");
        resultOf(1);
        ask(2, TOUCH);
        pending().reject(ALICE);
        resultOf(2);
        assertThat(finish("end_turn").text())
                .isEqualTo("I will fetch it.\n\n2 of the agent's calls were refused. " + UNFINISHED);

        prompt("Once more.");
        ask(3, "'kind':'fetch','rawInput':{'url':'z'}");
        resultOf(3);
        wire.say("I did without it.");
        assertThat(finish("end_turn").text()).isEqualTo("I did without it.\n\nOne of the agent's calls was refused.");
    }

    @Test
    void aCallThatAStopCutsOffIsNotSaidToHaveFailed() throws Exception {
        begin();
        ask(0, TOUCH);
        pending().approve(ALICE);
        resultOf(0);

        run.close();
        wire.expect("session/cancel");
        updateCall("c0", "'status':'failed'");

        assertThat(finish("cancelled").stop()).isEqualTo(Stop.CANCELLED);
        assertThat(reports()).isEmpty();
    }

    @Test
    void closingTheRunCancelsTheTurnAndKeepsTheConversation() throws Exception {
        begin();
        ask(0, TOUCH);
        pending();

        run.close();

        wire.expect("session/cancel");
        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertThat(finish("cancelled")).isEqualTo(new AcpResult(Stop.CANCELLED, "", 0, List.of()));
        assertThat(agent.prompt(run, "Too late.").stop()).isEqualTo(Stop.CANCELLED);
        run = kit.approvals().open("next", "oc_team", Approvers.of(ALICE));
        prompt("Again.");
        assertThat(openPrompt.at("/params/prompt/0/text").asText()).isEqualTo("Again.");
    }

    @Test
    void afterATimeoutNothingCanRun() throws Exception {
        begin(ToolPolicy.askAlways().allow("read"));
        ask(0, TOUCH);
        SeenCard card = pending();

        pass(DEFAULT_TURN_TIMEOUT);

        wire.expect("session/cancel");
        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertIsWithdrawn(card);
        ask(1, "'kind':'read','title':'a'");
        assertThat(resultOf(1)).isEqualTo(CANCELLED);
        assertThat(finish("cancelled").text()).contains("took too long");
        assertThat(agent.isOpen()).isTrue();
    }

    @Test
    void anAllowThatTheAgentHasNotBeenToldOfDiesWithTheTurn() throws Exception {
        CompletableFuture<Void> isInPolicy = new CompletableFuture<>();
        CompletableFuture<Void> mayGoOn = new CompletableFuture<>();
        begin(ToolPolicy.askAlways().allowIf("read", call -> {
            isInPolicy.complete(null);
            mayGoOn.join();
            return true;
        }));
        ask(0, TOUCH);
        SeenCard card = pending();
        ask(1, "'kind':'read','title':'a'");
        get(isInPolicy);

        assertThat(card.approve(ALICE).isAccepted()).isTrue();
        pass(DEFAULT_TURN_TIMEOUT);
        mayGoOn.complete(null);

        wire.expect("session/cancel");
        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertThat(resultOf(1)).isEqualTo(CANCELLED);
        assertThat(reports()).containsExactly(SKIPPED);
    }

    @Test
    void anAgentThatIgnoresTheCancelIsClosed() throws Exception {
        begin();
        ask(0, TOUCH);
        pending().approve(ALICE);
        resultOf(0);
        pass(DEFAULT_TURN_TIMEOUT);
        wire.expect("session/cancel");

        pass(Turn.TIME_TO_CANCEL);

        assertThat(get(turn).stop()).isEqualTo(Stop.TIMED_OUT);
        assertThat(reports()).as("nobody knows how the command went").isEmpty();
        assertThat(agent.isOpen()).isFalse();
        assertThatThrownBy(() -> agent.prompt(run, "Hello?")).hasMessage("the agent is closed");
    }

    @Test
    void anInterruptCancelsTheTurnAndIsKept() throws Exception {
        start(builder(""));
        CompletableFuture<Thread> host = new CompletableFuture<>();
        Future<Boolean> staysInterrupted = inBackground(() -> {
            host.complete(Thread.currentThread());
            return agent.prompt(run, "Go.").stop() == Stop.CANCELLED && Thread.interrupted();
        });
        openPrompt = wire.expect("session/prompt");
        ask(0, TOUCH);
        SeenCard card = pending();

        get(host).interrupt();

        wire.expect("session/cancel");
        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        wire.respond(openPrompt, "{'stopReason':'cancelled'}");
        assertThat(get(staysInterrupted)).isTrue();
        assertIsWithdrawn(card);
    }

    @Test
    void closingTheAgentEndsItsTurn() throws Exception {
        begin();
        ask(0, TOUCH);
        SeenCard card = pending();

        agent.close();

        assertThat(get(turn).stop()).isEqualTo(Stop.CANCELLED);
        assertIsWithdrawn(card);
    }

    @Test
    void aRequestDoesNotOutliveItsTurn() throws Exception {
        begin();
        ask(0, TOUCH);
        SeenCard card = pending();

        finish("end_turn");

        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertIsWithdrawn(card);
    }

    @Test
    void aRequestFromBeforeThePromptIsNotAskedInItsRun() throws Exception {
        Future<AcpAgent> starting = launch(builder("").configuredToAsk());
        wire.serve("initialize", "{'protocolVersion':1}");
        wire.serve("session/new", "{'sessionId':'s','modes':{'currentModeId':'default'}}");
        agent = get(starting);
        ask(0, TOUCH);

        turn = inBackground(() -> agent.prompt(run, "Go."));

        assertThat(List.of(wire.next(), wire.next()))
                .anyMatch(message -> message.path("result").equals(CANCELLED));
        assertThat(kit.chat("oc_team").cards()).isEmpty();
    }

    @Test
    void anErrorEndsOnlyTheTurnAndItsWordsStayOutOfTheMessage() throws Exception {
        begin();
        wire.say("I have changed two files.");

        wire.send("{'id':" + openPrompt.get("id") + ",'error':{'code':-32000,'message':'bad key sk-1'}}");

        AcpException failure = failureOf(turn);
        assertThat(failure).hasMessageContaining("needs a login or a key").hasMessageNotContaining("sk-1");
        assertThat(failure.agentOutput()).contains("bad key sk-1");
        assertThat(failure.text())
                .startsWith("I have changed two files.\n\nThe task ended, because the agent failed")
                .doesNotContain("sk-1");
        prompt("Again.");
        assertThat(finish("end_turn").stop()).isEqualTo(Stop.FINISHED);
    }

    @Test
    void anAgentIsClosedWhenIdleButNotWhileItWorks() throws Exception {
        Duration idle = Duration.ofMillis(1);
        start(builder("").idleTimeout(idle));
        prompt("Go.");
        pass(idle.multipliedBy(100));
        ask(0, TOUCH);
        pending().approve(ALICE);
        assertThat(resultOf(0)).isEqualTo(ALLOWED);
        finish("end_turn");
        assertThat(agent.isOpen()).isTrue();

        pass(idle);

        await().until(() -> !agent.isOpen());
    }

    @Test
    void aRejectionWithAReasonCancelsTheTurnAndIsTheNextPrompt() throws Exception {
        begin();
        wire.say("I will create it.");
        ask(0, TOUCH);

        pending().reject(ALICE, "Call it b");

        assertThat(promptAfterCancelling(0))
                .startsWith("A person rejected this action")
                .contains("\"Call it b\"");
        pass(Turn.TIME_TO_CANCEL);
        wire.say("Then b.");
        ask(1, "'kind':'execute','rawInput':{'command':'touch b'}");
        pending().approve(ALICE);
        assertThat(resultOf(1)).isEqualTo(ALLOWED);
        assertThat(finish("end_turn"))
                .isEqualTo(new AcpResult(Stop.FINISHED, "I will create it.\n\nThen b.", 1, List.of()));
    }

    @Test
    void noPromptFollowsAStopEvenAfterAReason() throws Exception {
        begin();
        ask(0, TOUCH);
        pending().reject(ALICE, "Call it b");
        kit.awaitUntil("a cancellation", wire::hasMessage);
        wire.expect("session/cancel");
        resultOf(0);

        run.close();

        assertThat(finish("cancelled").stop()).isEqualTo(Stop.CANCELLED);
        assertThat(wire.hasMessage()).isFalse();
    }

    @Test
    void messagesAreKeptApartByTheirIdsAndNotByNewsOfARunningCall() throws Exception {
        begin();
        wire.update("agent_message_chunk", "'messageId':'1','content':{'text':'Fir'}");
        updateCall("c", "'status':'in_progress'");
        wire.update("agent_message_chunk", "'messageId':'1','content':{'text':'st.'}");
        wire.update("agent_message_chunk", "'messageId':'2','content':{'text':'Second.'}");

        assertThat(finish("end_turn").text()).isEqualTo("First.\n\nSecond.");
    }

    @Test
    void whatTheAgentSaysOrAsksAfterItsTurnIsToldWithTheNextReply() throws Exception {
        beginAs(QWEN, ToolPolicy.askAlways());
        finish("end_turn");
        wire.say("The build has failed.");
        ask(0, TOUCH);

        turn = inBackground(() -> agent.prompt(run, "Any news?"));
        for (JsonNode message : List.of(wire.next(), wire.next())) {
            if (message.has("method")) {
                wire.respond(message, "{}");
            }
        }
        openPrompt = wire.expect("session/prompt");
        wire.say("None.");

        assertThat(finish("end_turn").text())
                .isEqualTo("The build has failed.\n\nNone.\n\n"
                        + "The agent asked for something between its tasks, which was refused.");
    }
}
