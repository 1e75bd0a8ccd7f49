package io.github.approvalfsm.acp;

import static io.github.approvalfsm.model.TextChange.Kind.EDIT;
import static io.github.approvalfsm.model.TextChange.Kind.FRAGMENT;
import static io.github.approvalfsm.model.TextChange.Kind.NEW_FILE;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.TextChange;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesTest extends AgentFixture {
    private static final String ONE_TO_TWO = "'file_path':'a','old_string':'1','new_string':'2'";

    @ParameterizedTest
    @ValueSource(
            strings = {"", ONE_TO_TWO, "'filePath':'a','filepath':'a','oldString':'1','newString':'2','diff':'@@'"})
    void anEditIsShownOnceHoweverOftenItIsSent(String input) throws Exception {
        ApprovalRequest request = edit(input, "'x=1'", "'x=2'");

        assertThat(request.changes()).containsExactly(new TextChange(EDIT, "a", "x=1", "x=2"));
        assertThat(request.arguments()).isEmpty();
    }

    @Test
    void argumentsThatTheDiffDoesNotRepeatStayInSight() throws Exception {
        ApprovalRequest request =
                edit("'file_path':'b','old_string':'1','new_string':'3','mode':'777'", "'x=1'", "'x=2'");

        assertThat(request.arguments()).containsExactly(entry("file_path", "b"), entry("mode", "777"));
        assertThat(request.changes())
                .containsExactly(new TextChange(FRAGMENT, "b", "1", "3"), new TextChange(EDIT, "a", "x=1", "x=2"));
    }

    @Test
    void aDiffOfOnlyTheReplacedTextIsAFragment() throws Exception {
        ApprovalRequest request = edit(ONE_TO_TWO + ",'replace_all':true", "'1'", "'2'");

        assertThat(request.changes()).containsExactly(new TextChange(FRAGMENT, "a", "1", "2"));
        assertThat(request.arguments()).containsExactly(entry("replace_all", "true"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "''"})
    void aFileThatIsNotThereIsNew(String before) throws Exception {
        assertThat(edit("'content':'x'", before, "'x'").changes())
                .containsExactly(new TextChange(NEW_FILE, "a", "", "x"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "''"})
    void aFileThatHoldsTextIsNeverCalledNewOrEmpty(String before) throws Exception {
        Files.writeString(repo.resolve("a"), "precious");

        ApprovalRequest request = edit("'content':'x'", before, "'x'");

        assertThat(request.changes()).containsExactly(new TextChange(EDIT, "a", "precious", "x"));
    }

    @Test
    void aFileOutsideTheFolderIsNeverReadOntoACard() throws Exception {
        Files.createSymbolicLink(repo.resolve("a"), Files.writeString(pipes.resolve("bot.properties"), "private"));

        ApprovalRequest request = edit("'content':'x'", "null", "'x'");

        assertThat(request.changes()).isEmpty();
        assertThat(request.arguments())
                .containsExactly(entry(
                        "overwrite a (which leads to " + pipes.toRealPath().resolve("bot.properties")
                                + "), whose text cannot be shown, with",
                        "x"));
    }

    @Test
    void theCardSaysWhereAFileIsAndThePolicyReadsThePathAsItCame() throws Exception {
        String path = repo + "/src/../top.txt";
        List<Object> read = new CopyOnWriteArrayList<>();
        begin(ToolPolicy.askAlways()
                .denyIf("edit", call -> !read.add(call.arguments().get("acp.paths"))));

        ask(0, "'kind':'edit','content':[{'type':'diff','path':'" + path + "','newText':'x'}]");

        assertThat(pendingRequest().changes()).containsExactly(new TextChange(NEW_FILE, "top.txt", "", "x"));
        assertThat(read).containsOnly(List.of(path));
    }

    @Test
    void aRoundaboutPathInAnArgumentIsExplained() throws Exception {
        begin();

        ask(0, "'kind':'delete','rawInput':{'path':'src/../top.txt'}");

        assertThat(pendingRequest().target()).isEqualTo("top.txt");
    }

    @Test
    void aSmallEditOfAHugeFileCanStillBeAsked() throws Exception {
        String filler = "line\\n".repeat(150_000);

        ApprovalRequest request = edit(ONE_TO_TWO, "'" + filler + "1'", "'" + filler + "2'");

        String context = "line\n".repeat(3);
        assertThat(request.changes()).containsExactly(new TextChange(FRAGMENT, "a", context + "1", context + "2"));
    }

    @Test
    void thePolicyReadsWhatTheCardLeavesOut() throws Exception {
        begin(ToolPolicy.askAlways()
                .denyIf("edit", call -> call.argument("new_string").equals("2")));
        askToEdit(0, ONE_TO_TWO, "'x=1'", "'x=2'");

        assertThat(resultOf(0)).isEqualTo(REJECTED);
        assertThat(unasked().get(0).request().changes()).containsExactly(new TextChange(EDIT, "a", "x=1", "x=2"));
    }

    @Test
    void anotherEditOfTheSameFileIsNoRepeatOfARejectedOne() throws Exception {
        edit("", "'x=1'", "'x=2'");
        pending().reject(ALICE);
        resultOf(0);

        askToEdit(1, "", "'x=1'", "'x=2'");
        assertThat(resultOf(1)).isEqualTo(REJECTED);
        askToEdit(2, "", "'x=1'", "'x=3'");

        assertThat(pendingRequest().changes()).extracting(TextChange::after).containsExactly("x=3");
    }

    private ApprovalRequest edit(String input, String before, String after) throws Exception {
        begin();
        askToEdit(0, input, before, after);
        return pendingRequest();
    }

    private void askToEdit(int id, String input, String before, String after) throws Exception {
        String diff = "{'type':'diff','path':'a','oldText':" + before + ",'newText':" + after + "}";
        ask(id, "'kind':'edit','title':'Edit','rawInput':{" + input + "},'content':[" + diff + "]");
    }
}
