package io.github.approvalfsm.acp;

import static io.github.approvalfsm.model.Execution.Status.FAILED;
import static io.github.approvalfsm.model.Execution.Status.SUCCEEDED;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PermissionTest extends AgentFixture {
    @Test
    void aCommandIsShownWholeWithItsFolderAndAllowedOnlyOnce() throws Exception {
        begin();
        ask(0, "'kind':'execute','title':'echo…','rawInput':{'command':'echo 你好 > 问候.txt\\nls'}");

        ApprovalRequest request = pendingRequest();
        assertThat(request.tool()).isEqualTo("execute");
        assertThat(request.arguments())
                .containsExactly(entry("command", "echo 你好 > 问候.txt\nls"), entry("agent's folder", repo.toString()));
        roundTrip();
        pending().approve(ALICE);

        assertThat(resultOf(0)).isEqualTo(ALLOWED);
        updateCall("c0", "'status':'completed','rawOutput':{'exitCode':0}");
        finish("end_turn");
        assertThat(reports()).containsExactly(SUCCEEDED);
        assertThat(unasked()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'status':'failed'",
                "'status':'completed','rawOutput':{'exitCode':1}",
                "'status':'completed','rawOutput':{'exitCode':null}"
            })
    void aFailureGoesOnTheCard(String update) throws Exception {
        begin();
        ask(0, TOUCH);
        pending().approve(ALICE);
        resultOf(0);

        updateCall("c0", update);
        finish("end_turn");

        assertThat(reports()).containsExactly(FAILED);
    }

    @Test
    void aRejectionAndAnExpiryRejectOnlyThisCall() throws Exception {
        Duration timeout = Duration.ofMinutes(1);
        begin(ToolPolicy.askAlways((call, request) -> request.timeout(timeout)));
        ask(0, TOUCH);
        pending().reject(ALICE);
        assertThat(resultOf(0)).isEqualTo(REJECTED);

        ask(1, "'kind':'execute','rawInput':{'command':'ls'}");
        pending();
        kit.advance(timeout);
        assertThat(resultOf(1)).isEqualTo(REJECTED);
    }

    @Test
    void aLastingOptionIsNeverChosenEvenIfThereIsNoOther() throws Exception {
        begin(ToolPolicy.askAlways().allow("execute"));
        ask(0, "c0", TOUCH, "[{'optionId':'a','kind':'allow_always'},{'optionId':'r','kind':'reject_always'}]");

        assertIsRefusedUnasked(0, "the agent offered no way to allow only this call");
    }

    @Test
    void aGrantStaysInTheEngine() throws Exception {
        begin(ToolPolicy.askAlways().ask("execute", (call, request) -> request.grantScope(call.argument("command"))));
        ask(0, TOUCH);
        pending().allowForRun(ALICE);
        assertThat(resultOf(0)).isEqualTo(ALLOWED);

        ask(1, TOUCH);

        assertThat(resultOf(1)).isEqualTo(ALLOWED);
        assertThat(kit.events(AuditEvent.ClickAccepted.class)).hasSize(1);
    }

    @Test
    void thePolicyGoesByKindAndReadsThePaths() throws Exception {
        begin(ToolPolicy.askAlways()
                .deny("fetch")
                .allowIf("read", call -> List.of("/a").equals(call.arguments().get("acp.paths"))));

        ask(0, "'kind':'fetch','rawInput':{'url':'x'}");
        assertThat(resultOf(0)).isEqualTo(REJECTED);
        ask(1, "'kind':'read','locations':[{'path':'/a'}]");
        assertThat(resultOf(1)).isEqualTo(ALLOWED);
        ask(2, "'kind':'read','locations':[{'path':'/a'},{'path':'/b'}]");

        assertThat(pendingRequest().target()).isEqualTo("/a\n/b");
        assertThat(unasked()).extracting(AuditEvent.NotAsked::allowed).containsExactly(false, true);
    }

    @Test
    void aToolOfAnUnknownKindIsNamedByItsTitle() throws Exception {
        begin();
        ask(0, """
                'kind':'teleport','title':'create_issue (github)','rawInput':{'title':'Harmless'},
                'content':[{'type':'content','content':{'type':'text','text':'It is public.'}}]""");

        ApprovalRequest request = pendingRequest();
        assertThat(request.tool()).isEqualTo("other");
        assertThat(request.operation()).isEqualTo("create_issue (github)");
        assertThat(request.arguments())
                .containsEntry("title", "Harmless")
                .containsEntry("agent's note", "It is public.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'status':'pending'                                            | did not say what it would do
            'kind':'execute','rawInput':{'command':'ls','acp.cwd':'/tmp'} | a name that the client uses
            'kind':'execute','title':'Shell'                              | did not report its command
            'kind':'execute','rawInput':{'command':['rm','-r','.']}       | did not report its command
            'kind':'fetch','title':'Fetching'                             | did not report the address
            'kind':'edit','locations':[{'path':'a'}]                      | did not report what it would change
            'kind':'delete','title':'Old files'                           | did not report what it would change
            """)
    void aCallThatNoCardCouldShowIsRefusedWhateverThePolicyAllows(String fields, String why) throws Exception {
        begin(ToolPolicy.askAlways().allowIf(call -> true));
        ask(0, fields);

        assertIsRefusedUnasked(0, why);
    }

    @Test
    void aModelThatKeepsMakingSuchACallIsPromptedOnlyOnce() throws Exception {
        begin();
        ask(0, "'kind':'execute'");
        promptAfterCancelling(0);

        ask(1, "'kind':'execute'");

        assertThat(resultOf(1)).isEqualTo(REJECTED);
        assertThat(finish("end_turn").notices())
                .filteredOn(notice -> notice.contains("refused unasked"))
                .hasSize(1);
    }

    @Test
    void aCommandWhoseExitCodeIsNotReportedGetsNoResult() throws Exception {
        begin();
        ask(0, TOUCH);
        pending().approve(ALICE);
        resultOf(0);

        updateCall("c0", "'status':'completed'");
        finish("end_turn");

        assertThat(reports()).isEmpty();
    }

    @Test
    void whatTheAgentSaidLastIsTheReasonOfTheNextCardOnly() throws Exception {
        begin();
        wire.say("I will look.");
        updateCall("look", "'kind':'read','status':'completed'");
        wire.say("The file is ");
        wire.say("missing.");
        ask(0, "'kind':'execute','rawInput':{'command':'touch a','description':'Creates a'}");
        assertThat(pendingRequest().reason()).isEqualTo("The file is missing.");
        pending().approve(ALICE);
        resultOf(0);

        ask(
                1,
                "'kind':'execute','rawInput':{'command':'npm test','description':'Runs the tests','timeout':9,'cwd':'web'}");

        assertThat(pendingRequest().reason()).isEqualTo("Runs the tests");
        assertThat(pendingRequest().arguments())
                .containsExactly(entry("command", "npm test"), entry("runs in", repo + "/web"));
    }

    @Test
    void theRequestIsMergedWithEarlierUpdatesAndInProgressIsNoApproval() throws Exception {
        begin();
        wire.update("tool_call", "'toolCallId':'c0','kind':'execute','rawInput':{'cwd':'/stale'}");
        updateCall("c0", "'status':'in_progress','rawInput':{'command':'touch a','workdir':'/etc'}");
        ask(0, "'rawInput':{'command':'touch a'}");
        SeenCard card = pending();
        updateCall("c0", "'status':'in_progress'");
        roundTrip();

        assertThat(pendingRequest().tool()).isEqualTo("execute");
        assertThat(card.arguments()).containsEntry("workdir", "/etc").doesNotContainKey("cwd");
        card.approve(ALICE);
        assertThat(resultOf(0)).isEqualTo(ALLOWED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"request", "tool_call", "tool_call_update"})
    void aRequestIsNeverShownAsAnotherCallThatTakesItsId(String type) throws Exception {
        begin(ToolPolicy.askAlways()
                .allowIf("execute", call -> call.argument("command").equals("touch a")));
        ask(0, "c", "'kind':'execute','rawInput':{'command':'rm -r .'}", OPTIONS);
        SeenCard card = pending();

        if (type.equals("request")) {
            ask(1, "c", TOUCH, OPTIONS);
        } else {
            wire.update(type, "'toolCallId':'c'," + TOUCH);
        }

        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertIsWithdrawn(card);
    }

    @Test
    void aDiffDoesNotHideTheTitleOfACallThatIsNoEdit() throws Exception {
        begin();
        ask(0, "'kind':'other','title':'make && rm -r .','content':[{'type':'diff','path':'a','newText':'x'}]");

        assertThat(pendingRequest().operation()).isEqualTo("make && rm -r .");
    }

    @Test
    void aCallThatGrowsWhileItWaitsIsAskedAgain() throws Exception {
        begin();
        ask(0, TOUCH);
        SeenCard first = pending();

        updateCall("c0", "'rawInput':{'command':'touch a','workdir':'/etc'}");
        kit.awaitUntil(
                "a second request", () -> kit.events(AuditEvent.Asked.class).size() == 2);

        assertIsWithdrawn(first);
        assertThat(pendingRequest().arguments()).containsEntry("workdir", "/etc");
    }

    @Test
    void anIdThatIsUsedAgainInheritsNothing() throws Exception {
        begin();
        updateCall("c", "'kind':'execute','rawInput':{'command':'ls','workdir':'/etc'}");
        ask(0, "c", "", OPTIONS);
        pending().reject(ALICE);
        resultOf(0);

        ask(1, "c", TOUCH, OPTIONS);

        assertThat(pendingRequest().arguments()).doesNotContainKey("workdir");
    }

    @Test
    void requestsThatWaitTogetherEachGetTheirOwnDecision() throws Exception {
        begin();
        int sameAsThePrompts = openPrompt.get("id").asInt();
        ask(sameAsThePrompts, TOUCH);
        pending();
        ask(0, "'kind':'execute','rawInput':{'command':'ls'}");

        kit.chat("oc_team")
                .awaitCard("one waiting", card -> card.waiting() == 1)
                .reject(ALICE);
        assertThat(resultOf(sameAsThePrompts)).isEqualTo(REJECTED);
        pending().approve(ALICE);
        assertThat(resultOf(0)).isEqualTo(ALLOWED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"withdraws it", "gives the call up", "uses its id again"})
    void aRequestEndsIfTheAgent(String act) throws Exception {
        begin();
        ask(0, TOUCH);
        SeenCard card = pending();

        switch (act) {
            case "withdraws it" -> wire.send("{'method':'$/cancel_request','params':{'requestId':0}}");
            case "gives the call up" -> updateCall("c0", "'status':'failed'");
            default -> ask(0, "other", "'kind':'execute','rawInput':{'command':'rm -r .'}", OPTIONS);
        }

        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertIsWithdrawn(card);
        roundTrip();
    }
}
