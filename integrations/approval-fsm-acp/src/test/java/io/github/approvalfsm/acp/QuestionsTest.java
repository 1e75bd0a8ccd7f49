package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedAgent.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.testkit.SeenCard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionsTest extends AgentFixture {
    private static final String QUESTIONS = """
            'questions':[{'question':'Where?','options':[{'label':'East','description':'Near'},{'label':'West'}]},
                         {'question':'What?','multiSelect':true,'options':[{'label':'Web'},{'label':'API'}]}]""";

    @Test
    void questionsInAPermissionRequestAreAskedEvenIfThePolicyAllowsEverything() throws Exception {
        begin(ToolPolicy.askAlways().allowIf(call -> true));
        ask(0, "'kind':'think','rawInput':{" + QUESTIONS + "}");

        assertThat(pending().isQuestion()).isTrue();
        pending().choose(ALICE, "West");
        pending().answer(ALICE, "还有文档", "Web", "API");

        assertThat(resultOf(0))
                .isEqualTo(
                        json(
                                "{'outcome':{'outcome':'selected','optionId':'once'},'answers':{'0':'West','1':'Web, API, 还有文档'}}"));
        updateCall("c0", "'status':'completed'");
        assertThat(finish("end_turn").stop()).isEqualTo(Stop.FINISHED);
    }

    @Test
    void aDeclinedQuestionDoesNotDiscardTheOtherAnswers() throws Exception {
        begin();
        ask(0, "'kind':'think','rawInput':{" + QUESTIONS + "}");

        pending().choose(ALICE, "West");
        pending().decline(ALICE);

        assertThat(resultOf(0).path("answers")).isEqualTo(json("{'0':'West'}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"'kind':'execute','rawInput':{", "'kind':'think','rawInput':{'command':'rm -r .',"})
    void anAnswerCannotAllowAnAction(String start) throws Exception {
        begin();
        ask(0, start + QUESTIONS + "}");

        assertIsRefusedUnasked(0, "it mixes questions with an action");
    }

    @Test
    void anAnswerCannotAllowWhatTheCallHasBecomeSince() throws Exception {
        begin();
        ask(0, "'kind':'think','rawInput':{" + QUESTIONS + "}");
        SeenCard card = pending();

        updateCall("c0", TOUCH);

        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertThat(card.choose(ALICE, "West").isAccepted()).isFalse();
    }

    @Test
    void aFormIsAskedFieldByField() throws Exception {
        form("""
                'region':{'type':'string','oneOf':[{'const':'e','title':'East'},{'const':'w','title':'West'}]},
                'region_custom':{'type':'string'},
                'parts':{'type':'array','items':{'enum':['web','api']}},
                'now':{'type':'boolean'},
                'name':{'type':'string'}""");

        pending().answer(ALICE, "if it is cheap", "West");
        pending().choose(ALICE, "api");
        pending().choose(ALICE, "No");
        pending().answer(ALICE, "商店");

        assertThat(resultOf(0)).isEqualTo(json("""
                {'action':'accept','content':
                  {'region':'w','region_custom':'if it is cheap','parts':['api'],'now':false,'name':'商店'}}"""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'n':{'type':'integer'}", "'n':{'type':'string','enum':[1,2,3,4,5,6,7,8,9,10,11]}"})
    void aFormThatCardsCannotAskIsDeclined(String fields) throws Exception {
        form(fields);

        assertThat(resultOf(0)).isEqualTo(json("{'action':'decline'}"));
        assertThat(finish("end_turn").text()).contains("A question of the agent was declined unasked, because");
    }

    @Test
    void aQuestionEndsWithItsTurn() throws Exception {
        form("'now':{'type':'boolean'}");
        SeenCard card = pending();

        pass(DEFAULT_TURN_TIMEOUT);

        wire.expect("session/cancel");
        assertThat(resultOf(0)).isEqualTo(json("{'action':'cancel'}"));
        assertThat(card.choose(ALICE, "Yes").isAccepted()).isFalse();
    }

    @Test
    void anOptionalFieldCanBeSkippedAndIsLeftOutIfNoCardCanAskIt() throws Exception {
        form(CLAUDE, "'note':{'type':'string'},'count':{'type':'integer'},'now':{'type':'boolean'}", "'now'");

        pending().decline(ALICE);
        pending().choose(ALICE, "Yes");

        assertThat(resultOf(0)).isEqualTo(json("{'action':'accept','content':{'now':true}}"));
        assertThat(finish("end_turn").text()).contains("An optional question of the agent was left out");
    }

    @Test
    void decliningARequiredFieldDeclinesTheForm() throws Exception {
        form(CLAUDE, "'note':{'type':'string'},'now':{'type':'boolean'},'name':{'type':'string'}", "'now'");

        pending().answer(ALICE, "Soon");
        pending().decline(ALICE);

        assertThat(resultOf(0)).isEqualTo(json("{'action':'decline'}"));
    }

    @Test
    void nobodyIsAskedToTypeASecret() throws Exception {
        form(CODEX, "'now':{'type':'boolean'},'key':{'type':'string','_meta':{'codex':{'isSecret':true}}}", "'key'");

        assertThat(resultOf(0)).isEqualTo(json("{'action':'decline'}"));
        assertThat(finish("end_turn").text()).contains("it asks for a secret");
        assertThat(kit.chat("oc_team").cards()).isEmpty();
    }

    @Test
    void aFormThatOutlastsTheAgentsTurnIsAnsweredInTheNextPrompt() throws Exception {
        form("'now':{'type':'boolean'}");
        SeenCard card = pending();
        wire.respond(openPrompt, "{'stopReason':'end_turn'}");
        assertThat(resultOf(0)).isEqualTo(json("{'action':'cancel'}"));

        card.choose(ALICE, "Yes");

        kit.awaitUntil("a prompt", wire::hasMessage);
        openPrompt = wire.expect("session/prompt");
        assertThat(openPrompt.at("/params/prompt/0/text").asText())
                .contains("You asked: Deploy", "They chose: \"Yes\"");
        assertThat(finish("end_turn").stop()).isEqualTo(Stop.FINISHED);
    }

    @Test
    void aStopEndsTheWaitForSuchAnAnswer() throws Exception {
        form("'now':{'type':'boolean'}");
        pending();
        wire.respond(openPrompt, "{'stopReason':'end_turn'}");
        resultOf(0);

        run.close();

        assertThat(get(turn).stop()).isEqualTo(Stop.CANCELLED);
    }

    private void form(String fields) throws Exception {
        form(CLAUDE, fields, "");
    }

    private void form(String name, String fields, String required) throws Exception {
        beginAs(name, ToolPolicy.askAlways());
        String schema = "{'properties':{" + fields + "},'required':[" + required + "]}";
        wire.request(0, "elicitation/create", "{'mode':'form','message':'Deploy','requestedSchema':" + schema + "}");
    }
}
