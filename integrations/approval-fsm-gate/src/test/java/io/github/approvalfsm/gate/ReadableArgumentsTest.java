package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.TextChange;
import io.github.approvalfsm.spi.Masker;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadableArgumentsTest {
    @ParameterizedTest
    @CsvSource({"file_path,old_string,new_string", "filePath,oldString,newString", "path,old_str,new_str"})
    void aPairBecomesAFragmentWithEveryOtherArgumentBesideIt(String path, String before, String after) {
        ApprovalRequest request =
                requestFor("{'%s':'a.go','%s':'a > b','%s':'','replace_all':true}".formatted(path, before, after));

        assertThat(request.changes()).containsExactly(fragment("a.go", "a > b", ""));
        assertThat(request.arguments()).containsExactly(entry(path, "a.go"), entry("replace_all", "true"));
    }

    @Test
    void eachPairOfAListIsAFragmentOfItsOwn() {
        String edits = "{'path':'a.go','edits':[{'oldText':'a','newText':'b'},{'oldText':'c\\nd','newText':'e'%s}]}";

        assertThat(requestFor(edits.formatted("")).changes())
                .containsExactly(fragment("a.go (edits[0])", "a", "b"), fragment("a.go (edits[1])", "c\nd", "e"));
        assertThat(requestFor(edits.formatted("")).arguments()).containsOnlyKeys("path");
        assertThat(requestFor(edits.formatted(",'all':true")).arguments())
                .containsEntry("edits", "[{},{\"all\":true}]");
    }

    @Test
    void aPathThatIsInDoubtIsNoTitle() {
        assertThat(requestFor("{'path':'a','file':'b','old_str':'x','new_str':'y'}")
                        .changes())
                .containsExactly(fragment("old_str → new_str", "x", "y"));
    }

    @Test
    void halfAPairStaysAnOrdinaryArgument() {
        ApprovalRequest request = requestFor("{'old_str':null,'new_str':'a\\nb','none':[],'empty':{}}");

        assertThat(request.changes()).isEmpty();
        assertThat(request.arguments())
                .isEqualTo(Map.of("old_str", "null", "new_str", "a\nb", "none", "[]", "empty", "{}"));
    }

    @Test
    void aNestedStringHasRealLinesUnderANameThatSaysWhereItWas() {
        assertThat(requestFor("{'files':[{'path':'a.go','content':'a\\nb'},{'path':'b.go','content':'c'}],"
                                + "'run':['sh','-c','x\\ny'],'env':{'tls.key':'k\\nl'}}")
                        .arguments())
                .containsExactly(
                        entry("files", "[{\"path\":\"a.go\"},{\"path\":\"b.go\",\"content\":\"c\"}]"),
                        entry("run", "[\"sh\",\"-c\",\"(see run[2])\"]"),
                        entry("files[0] (a.go).content", "a\nb"),
                        entry("run[2]", "x\ny"),
                        entry("env.tls\\.key", "k\nl"));
    }

    @Test
    void aSecretThatEndsInALineBreakStaysBesideItsName() {
        assertThat(requestFor("{'env':[{'name':'DB_PASSWORD','value':'Xk29fjq0Lm\\n'}]}")
                        .arguments())
                .containsOnlyKeys("env");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{'name':'DB_PASSWORD','value':'%s'}", "{'value':'%s','key':'api_key'}", "'--password','%s'"})
    void aSecretOfSeveralLinesKeepsTheNameThatStoodBesideIt(String item) {
        List<Masker.Part> parts =
                requestFor("{'list':[" + item.formatted("Xk29fjq0Lm\\nnext") + "]}").arguments().entrySet().stream()
                        .map(argument -> new Masker.Part(argument.getKey(), argument.getValue()))
                        .toList();

        assertThat(Masker.credentials().maskAll(parts).toString())
                .contains("\nnext")
                .doesNotContain("Xk29fjq0Lm");
    }

    @Test
    void whatCannotBeLaidOutStaysWholeAsJson() {
        String many = Collections.nCopies(Limits.ARGUMENTS, "'a\\nb'").toString();

        assertThat(requestFor("{'list':" + many + "}").arguments())
                .containsExactly(entry("list", many.replace(" ", "").replace('\'', '"')));
        assertThat(requestFor("{'a':{'b':'x\\ny'},'a.b':'z'}").arguments())
                .containsExactly(entry("a", "{\"b\":\"x\\ny\"}"), entry("a.b", "z"));
    }

    @Test
    void thePolicyStillReadsTheCallAsItCame() {
        ToolCall call = ToolCall.of("edit", "{\"old_str\":\"a\",\"new_str\":\"b\"}");
        ToolPolicy.askAlways().requestFor(call);

        assertThat(call.arguments()).containsOnlyKeys("old_str", "new_str");
    }

    private static TextChange fragment(String path, String before, String after) {
        return new TextChange(TextChange.Kind.FRAGMENT, path, before, after);
    }

    private static ApprovalRequest requestFor(String json) {
        return ToolPolicy.askAlways().requestFor(ToolCall.of("tool", json.replace('\'', '"')));
    }
}
