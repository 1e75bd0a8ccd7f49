package io.github.approvalfsm.machine.requests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.Masker;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PreparedRequestTest {
    private static RequestText textOf(ApprovalRequest.Builder request) {
        return PreparedRequest.of(request.build(), text -> text.replace("hunter2", "***"))
                .text()
                .orElseThrow();
    }

    private static ApprovalRequest.Builder edit() {
        return ApprovalRequest.builder("edit")
                .argument("new", "if !ok {\r\n\tlog()\r\n}")
                .argument("path", "a.go")
                .argument("old", "");
    }

    private static Masker maskingAll(Function<List<Masker.Part>, List<String>> all) {
        return new Masker() {
            @Override
            public String mask(String text) {
                return text;
            }

            @Override
            public List<String> maskAll(List<Part> parts) {
                return all.apply(parts);
            }
        };
    }

    @Test
    void shortPartsComeFirstAndBlocksKeepTheirLines() {
        assertThat(textOf(edit()).parts())
                .containsExactly(
                        new RequestPart("path", "a.go", 1, false),
                        new RequestPart("old", "", 0, false),
                        new RequestPart("new", "if !ok {\n\tlog()\n}", 3, true));
        assertThat(textOf(edit()).length()).isEqualTo("editpatha.gooldnewif !ok {\n\tlog()\n}".length());
    }

    @Test
    void theTargetAloneShowsEveryArgumentWhole() {
        RequestText text = textOf(edit().target("one\ntwo"));

        assertThat(text.target())
                .isEqualTo(
                        "one\n↳ two\n▸ path: a.go\n▸ old (empty):\n▸ new (3 lines, CRLF):\n↳ if !ok {\n↳ \tlog()\n↳ }");
        assertThat(textOf(ApprovalRequest.builder("sh").target("a\r\nb")).target())
                .isEqualTo("a\n↳ b\n▸ (2 lines, CRLF)");
    }

    @Test
    void neitherANameNorAValueCanPoseAsAnotherArgument() {
        RequestText text = textOf(ApprovalRequest.builder("write")
                .target("▸ path: a")
                .argument("path: b\nReason", "c")
                .argument("content", "d\n▸ path: e"));

        assertThat(text.target())
                .isEqualTo("⟦U+25B8⟧ path: a\n▸ path:⟦SP⟧b↵Reason: c\n▸ content (2 lines):\n↳ d\n↳ ⟦U+25B8⟧ path: e");
    }

    @Test
    void aTextThatIsMadeFromATargetReturnsIt() {
        Excerpt none = Excerpt.of("");

        assertThat(RequestText.of("sh", "", List.of(RequestPart.of("", "ls")), "", none, none))
                .isEqualTo(textOf(ApprovalRequest.builder("sh").target("ls")));
    }

    @Test
    void theMaskerSeesAllPartsTogetherWithNamesAsLabels() {
        Masker labels = maskingAll(parts -> parts.stream()
                .map(part -> part.label() + "<" + part.text() + ">")
                .toList());

        assertThat(PreparedRequest.of(
                                ApprovalRequest.builder("t").argument("k", "v").build(), labels)
                        .text()
                        .orElseThrow())
                .extracting(RequestText::tool, RequestText::target)
                .containsExactly("<t>", "▸ <k>: k<v>");
    }

    @Test
    void aMaskerThatLosesAPartLeavesNoText() {
        assertThat(PreparedRequest.of(edit().build(), maskingAll(parts -> List.of("edit")))
                        .text())
                .isEmpty();
    }

    @Test
    void theFileHoldsTheWholeRequestMasked() {
        RequestFile file = RequestFile.of(
                "../a b",
                textOf(edit().target("echo hunter2\nls\n").grantScope("src").reason("why\nnot")));

        assertThat(file.name()).matches("request-___a_b-[0-9a-z]{10}\\.txt");
        assertThat(file.content()).isEqualTo("""
                Tool: edit
                Scope: src
                Reason: why
                ↳ not
                ▸ path: a.go
                ▸ old (empty):

                ▸▸ Target (2 lines):
                echo ***
                ls


                ▸ new (3 lines, CRLF):
                if !ok {
                \tlog()
                }
                """);
    }

    @Test
    void filesOfDifferentRequestsWithOneIdHaveDifferentNames() {
        assertThat(List.of("a\nb", "a\nc", "a\nb\n"))
                .extracting(content ->
                        RequestFile.of("perm-1", textOf(edit().target(content))).name())
                .doesNotHaveDuplicates();
    }

    @Test
    void aFullWidthColonCannotEndANameEarly() {
        assertThat(textOf(ApprovalRequest.builder("rm").argument("路径：/tmp", "/"))
                        .target())
                .isEqualTo("▸ 路径⟦U+FF1A⟧/tmp: /");
    }

    @Test
    void besideAFileAPartIsWholeOrAbsent() {
        RequestText beside = textOf(edit()).beside(new RequestFile("r.txt", "中"));

        assertThat(beside.file()).contains(new RequestText.Attachment("r.txt", 3, ""));
        assertThat(beside.target())
                .isEqualTo("▸ path: a.go\n▸ old (empty):\n▸ Read the whole request in the file r.txt (3 bytes).");
    }

    @Test
    void besideAFileAnyRequestIsSmall() {
        String huge = "x".repeat(50_000);
        var request = ApprovalRequest.builder(huge)
                .operation(huge)
                .grantScope(huge)
                .reason(huge)
                .details(huge);
        for (int i = 0; i < Limits.ARGUMENTS; i++) {
            request.argument(i + "n".repeat(i % 2 == 0 ? 98 : 250), "v".repeat(120));
        }
        RequestText whole = textOf(request);
        RequestText beside = whole.beside(RequestFile.of("i".repeat(Limits.ID_LENGTH), whole));

        assertThat(beside.length()).isLessThan(2000);
        assertThat(beside.tool()).endsWith("…[+49900]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> request.argument("more", ""))
                .withMessageContaining("at most 100 arguments");
    }

    @Test
    void namesThatShowNothingOrLookAlikeAreRefused() {
        for (String twin : List.of("path", " path", "pa\u200Bth", "ｐａｔｈ", "\u0440\u0430th", "cafe\u0301")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> edit().argument("caf\u00E9", "").argument(twin, "b.go"))
                    .withMessageContaining("repeated");
        }
        for (String blank : List.of("", " ", "\u200B", "\u3164", "\u00A0")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> edit().argument(blank, "x"))
                    .withMessage("argument name is blank");
        }
        assertThat(edit().argument("Path", "").argument("路径", "").build().arguments())
                .hasSize(5);
    }
}
