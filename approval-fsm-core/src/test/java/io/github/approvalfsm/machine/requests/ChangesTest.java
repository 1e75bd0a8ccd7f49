package io.github.approvalfsm.machine.requests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.Masker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What a person reads of a change, and of a patch that is given as an argument. */
class ChangesTest {
    private static final List<String> TRICKY_LINES = List.of(
            "a", "b", "", "}", "  c", "d ", "e\r", "-a", "+b", "+┊a", "@@ 2 unchanged lines (1–2) @@", "\\ No newline");

    @Test
    void anEditShowsItsLinesSomeContextAndACountOfTheRest() {
        RequestPart edit = change(numbers(20), numbers(20).replace("\n10\n", "\nten\n  X\n"));

        assertThat(edit.changedFiles()).containsExactly("a.go · +2 −1");
        assertThat(edit.text()).isEqualTo("""
                @@ 6 unchanged lines (1–6) @@
                 ┊7
                 ┊8
                 ┊9
                -┊10
                +┊ten
                +┊  X
                 ┊11
                 ┊12
                 ┊13
                @@ 7 unchanged lines (15–21) @@""");
    }

    @Test
    void aNewADeletedAnEmptyAndAnUnchangedFileEachSaySo() {
        assertThat(change(null, "a\n").text()).isEqualTo("@@ new file @@\n+┊a");
        assertThat(change(null, "").text()).isEqualTo("@@ new file @@");
        assertThat(change("a\n", null).text()).isEqualTo("@@ deleted file @@\n-┊a");
        assertThat(change("a\n", "").text()).isEqualTo("-┊a");
        assertThat(change("", "").text()).isEqualTo("@@ empty file @@");
        assertThat(change(numbers(9), numbers(9)).text()).isEqualTo("@@ 9 unchanged lines (1–9) @@");
    }

    @Test
    void aFragmentShowsAllItsLinesAndNoNumbers() {
        RequestText text = textOf(edit().changeFragment("a.go", numbers(6) + "x", numbers(6) + "y\n"));

        assertThat(text.parts().get(0).text()).isEqualTo("@@ fragment @@\n ┊1\n ┊2\n ┊3\n ┊4\n ┊5\n ┊6\n-┊x\n+┊y\n+┊");
    }

    @Test
    void aChangeOfWhiteSpaceAloneCanBeSeen() {
        assertThat(change("a\r\n", "a\n").text()).isEqualTo("-┊a⟦CR⟧\n+┊a");
        assertThat(change("a\n", "a").text()).isEqualTo("-┊a\n+┊a\n\\ No newline at end of file");
        assertThat(change("a\n", "a \n").text()).isEqualTo("-┊a\n+┊a⟦SP⟧");
        assertThat(change("\ta\n", "    a\n").text()).isEqualTo("-┊⇥a\n+┊    a");
        assertThat(change("\ta\n", "\tb\n").text()).isEqualTo("-┊\ta\n+┊\tb");
        assertThat(change("a\r\n", "b\r\n").asText()).isEqualTo("▸ a.go (edit, +1 −1, CRLF):\n↳ -┊a\n↳ +┊b");
    }

    @Test
    void noContentCanStartALineOrHide() {
        assertThat(change("", "a\r-┊b\u2028c\u0085\u000B\f\u202E┆\n").text())
                .isEqualTo("+┊a⟦CR⟧-⟦U+250A⟧b⟦U+2028⟧c⟦U+0085⟧⟦U+000B⟧⟦U+000C⟧⟦U+202E⟧⟦U+2506⟧");
    }

    @Test
    void aChangedSecretIsAChangeWhateverTheMasker() {
        var rotation = edit().change(".env", "DB_PASSWORD=Xk29fjq0Lm\n", "DB_PASSWORD=Pq81zzr7Tb\n");

        assertThat(diffOf(rotation, Masker.credentials()))
                .isEqualTo("-┊DB_PASSWORD=‹masked 10›\n+┊DB_PASSWORD=‹masked 10 #2›");
        assertThat(diffOf(rotation, text -> text.replaceAll("=.*", "=***")))
                .isEqualTo("-┊DB_PASSWORD=***\n+┊DB_PASSWORD=***");
    }

    @Test
    void bothTextsOfAChangeAreMaskedAsTheKindOfFileThatItsPathNames() {
        String before = "guest/guest\n";
        String after = "admin/test\n";

        assertThat(diffOf(edit().change("README.md", before, after), Masker.credentials()))
                .isEqualTo("-┊guest/‹masked 5›\n+┊admin/‹masked 4›");
        assertThat(diffOf(edit().change("run.sh", before, after), Masker.credentials()))
                .isEqualTo("-┊guest/guest\n+┊admin/test");
    }

    @Test
    void aPasswordThatIsOverwrittenWithTheTextOfItsMarkIsAChange() {
        assertThat(change("DB_PASSWORD=Xk29fjq0Lm7z\n", "DB_PASSWORD=‹masked 12›\n")
                        .text())
                .isEqualTo("-┊DB_PASSWORD=‹masked 12›\n+┊DB_PASSWORD=‹literal masked 12›");
        assertThat(change("‹masked 4 #2› ‹ back\n", "‹literal masked 4 #2› ‹ back\n")
                        .text())
                .isEqualTo("-┊‹literal masked 4 #2› ‹ back\n+┊‹literal literal masked 4 #2› ‹ back");
    }

    @Test
    void changesWithTooManyLinesAreRefusedBeforeTheyAreMasked() {
        String quarter = "\n".repeat(Limits.CHANGE_LINES / 4);
        var request = edit().change("a", quarter, quarter).changeFragment("b", quarter, quarter);
        assertThat(textOf(request).parts()).hasSize(2);

        Unsettled refusal = PreparedRequest.of(request.change("c", null, "x").build(), text -> null).refusal;

        assertThat(refusal.cause()).isEqualTo(Cause.TOO_LARGE);
        assertThat(refusal.explanation()).contains("100,000 lines");
    }

    @Test
    void aSecretStaysMaskedWhenItsLabelIsOutOfSightOrRemoved() {
        String body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n";
        String key = "-----BEGIN PRIVATE KEY-----\n" + body.repeat(9) + "-----END PRIVATE KEY-----\n";

        assertThat(change(key + "a\n", key + "b\n").text())
                .contains(" ┊‹masked")
                .doesNotContain("BEGIN", "MIIE");
        assertThat(change(key, key.substring(key.indexOf('\n') + 1)).text()).doesNotContain("MIIE");
        assertThat(change(key.substring(key.indexOf('\n') + 1), key).text()).doesNotContain("MIIE");
    }

    @Test
    void anUnchangedLineHidesASecretThatANewHeaderLabelsBesideAnOlderOne() {
        String row = "| token=Xk29fjq0Lm | sunshine |\n";

        assertThat(change(row, "| User | Password |\n|---|---|\n" + row).text())
                .contains(" ┊| token=‹masked 10› | ‹masked 8› |");
    }

    @Test
    void anUnchangedLineHidesWhatEitherHeaderLabels() {
        String rows = "|---|---|---|\n| bob | sunshine | rainbow |\n";

        assertThat(change("| User | Password | Note |\n" + rows, "| User | Note | Password |\n" + rows)
                        .text())
                .contains(" ┊| bob | ‹masked 8› | ‹masked 7› |");
    }

    @Test
    void aSecretThatAFileAlreadyHoldsIsMaskedWhateverTheFileDoesWithIt() {
        String secret = "DB_PASSWORD=Xk29fjq0Lm\n";
        for (String use :
                List.of("echo $DB_PASSWORD | docker login\n", "sudo login $DB_PASSWORD\n", "echo ls | sh\n")) {
            assertThat(change(secret + use + "a\n", secret + use + "b\n").text())
                    .startsWith(" ┊DB_PASSWORD=‹masked 10›");
            assertThat(change(secret + use, use).text()).startsWith("-┊DB_PASSWORD=‹masked 10›");
            assertThat(change(secret + use, secret).text()).startsWith(" ┊DB_PASSWORD=‹masked 10›");
        }
        assertThat(change(secret, secret + "echo $DB_PASSWORD | docker login\n").text())
                .startsWith(" ┊DB_PASSWORD=‹masked 10›");
    }

    @Test
    void neitherAReasonNorAnotherFileNorANewLineUnmasksWhatAFileHeld() {
        String secret = "DB_PASSWORD=sunshine\n";
        for (String use : List.of("Works under sh | bash and zsh", "cat x | sh", "drop $DB_PASSWORD")) {
            assertThat(diffOf(edit().change(".env", secret, secret + "A=1\n").reason(use), Masker.credentials()))
                    .startsWith(" ┊DB_PASSWORD=‹masked 8›");
            assertThat(diffOf(
                            edit().change(".env", secret, secret + "A=1\n").change("b", "", use), Masker.credentials()))
                    .startsWith(" ┊DB_PASSWORD=‹masked 8›");
            assertThat(change(secret, "export " + secret + use).text()).doesNotContain("sunshine");
        }
        assertThat(change("", secret + "drop $DB_PASSWORD").text()).contains("sunshine");
    }

    @Test
    void aLongNameIsStillItsValuesLabel() {
        assertThat(diffOf(edit().argument("a.".repeat(100) + "password", "Xk29fjq0Lm"), Masker.credentials()))
                .isEqualTo("‹masked 10›");
    }

    @Test
    void aMaskerThatDropsLinesHidesNoChangedLine() {
        var request = edit().change("a", "<\nsecret\n>\nx\n", "<\nsecret\n>\ny\n");

        assertThat(diffOf(request, text -> text.replaceAll("(?s)<.*>", "***"))).isEqualTo("-┊***\n-┊x\n+┊***\n+┊y");
    }

    @Test
    void theDiffAppliedToTheTextBeforeGivesTheTextAfterWithTheFewestEdits() {
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            List<String> lines = new ArrayList<>();
            random.ints(random.nextInt(40), 0, TRICKY_LINES.size()).forEach(i -> lines.add(TRICKY_LINES.get(i)));
            String ending = random.nextInt(5) == 0 ? "\r\n" : "\n";
            String before = String.join(ending, lines) + (random.nextBoolean() ? ending : "");
            for (int edits = random.nextInt(12); edits > 0; edits--) {
                if (random.nextBoolean() && !lines.isEmpty()) {
                    lines.remove(random.nextInt(lines.size()));
                } else {
                    lines.add(random.nextInt(lines.size() + 1), TRICKY_LINES.get(random.nextInt(TRICKY_LINES.size())));
                }
            }
            String after = String.join(ending, lines) + (random.nextBoolean() ? ending : "");
            RequestPart diff = change(before, after);
            int common = longestCommon(linesOf(before), linesOf(after));

            assertThat(apply(diff, before)).as("seed %d", seed).isEqualTo(after);
            assertThat(diff.change().orElseThrow().signed())
                    .as("seed %d", seed)
                    .isEqualTo("+" + (linesOf(after).size() - common) + " −"
                            + (linesOf(before).size() - common));
        }
    }

    @Test
    void pastItsBudgetTheDiffIsCoarserButStillTrue() {
        String before = "top\n" + numbers(3000) + "end\n";
        List<String> shuffled = new ArrayList<>(linesOf(numbers(3000)));
        Collections.shuffle(shuffled, new Random(1));
        String after = "top\n" + String.join("", shuffled) + "end\n";
        RequestPart diff = change(before, after);

        assertThat(diff.change().orElseThrow().signed()).isEqualTo("+3000 −3000");
        assertThat(apply(diff, before)).isEqualTo(after);
    }

    @Test
    void theLimitsCoverChanges() {
        String half = "x".repeat(Limits.TEXT_BYTES / 2);
        var many = edit();
        IntStream.range(0, Limits.CHANGES).forEach(i -> many.change("a", "", ""));

        assertThat(PreparedRequest.of(edit().change("a", half, half).build(), text -> text).refusal)
                .extracting(Unsettled::cause)
                .isEqualTo(Cause.TOO_LARGE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> many.changeFragment("a", "", ""))
                .withMessageContaining("at most 100 changes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> edit().change(" ", "", ""))
                .withMessage("change path is blank");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> edit().change("a", null, null))
                .withMessageContaining("both are null");
    }

    @Test
    void theFileHoldsEveryDiffAndTheCardKeepsPathsAndCounts() {
        var request = edit();
        IntStream.range(0, Limits.CHANGES).forEach(i -> request.change("src/" + i + ".go", null, "a\nb\n"));
        RequestText whole = textOf(request);
        RequestFile file = RequestFile.of("1", whole);

        assertThat(file.content()).endsWith("\n▸ src/99.go (new file, +2 −0):\n@@ new file @@\n+┊a\n+┊b\n");
        assertThat(whole.changedFiles()).isEmpty();
        assertThat(whole.beside(file).target())
                .startsWith("▸ Changes src/0.go (new file) · +2 −0\n")
                .contains("src/21.go (new file) · +2 −0\n▸ Changes …[+78 more]\n");
    }

    @Test
    void aPatchInAnArgumentHasItsFilesAndCounts() {
        assertThat(textOf(edit().argument("patch", """
                                Subject: Tidy up
                                - a note
                                diff --git a/a.sql b/a.sql
                                --- a/a.sql\t2030-01-01
                                +++ b/a.sql\t2030-01-02
                                @@ -1,2 +1 @@
                                --- a comment
                                 select 1
                                diff --git a/run.sh b/run.sh
                                new mode 100755
                                diff --git a/b.go b/b.go
                                --- /dev/null
                                +++ b/b.go
                                @@ -0,0 +1,9 @@
                                +package b
                                --\s
                                2.40.0
                                """)).changedFiles()).isEqualTo("""
                a.sql · +0 −1
                a/run.sh b/run.sh · +0 −0
                b.go (new file) · +1 −0""");
        assertThat(textOf(edit().target("*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\n*** Delete File: b\n"))
                        .changedFiles())
                .isEqualTo("a · +1 −1\nb (Delete File) · +0 −0");
        assertThat(textOf(edit().target("--- title\n- one\n+ two\n")).changedFiles())
                .isEmpty();
    }

    /** Reads the diff as a person would, and checks each line that it claims to find in {@code before}. */
    private static String apply(RequestPart diff, String before) {
        var old = linesOf(before).iterator();
        StringBuilder after = new StringBuilder();
        for (String shown : diff.text().split("\n(?!\\\\)", -1)) {
            if (shown.startsWith("@@")) {
                int count = shown.equals("@@ empty file @@") ? 0 : Integer.parseInt(shown.split(" ", -1)[1]);
                IntStream.range(0, count).forEach(i -> after.append(old.next()));
                continue;
            }
            String line = (shown.substring(2) + (diff.crlf() ? "\r\n" : "\n"))
                    .replaceFirst("\n\\\\ No newline at end of file\r?\n", "")
                    .replace("⟦CR⟧", "\r")
                    .replace("⟦CR×2⟧", "\r\r")
                    .replace("⟦SP⟧", " ")
                    .replace("⟦U+250A⟧", "┊");
            if (shown.charAt(0) != '+') {
                assertThat(line).isEqualTo(old.next());
            }
            after.append(shown.charAt(0) == '-' ? "" : line);
        }
        assertThat(old).isExhausted();
        return after.toString();
    }

    private static int longestCommon(List<String> a, List<String> b) {
        int[][] common = new int[a.size() + 1][b.size() + 1];
        for (int i = 0; i < a.size(); i++) {
            for (int j = 0; j < b.size(); j++) {
                common[i + 1][j + 1] =
                        a.get(i).equals(b.get(j)) ? common[i][j] + 1 : Math.max(common[i][j + 1], common[i + 1][j]);
            }
        }
        return common[a.size()][b.size()];
    }

    private static List<String> linesOf(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)", 0));
    }

    private static String numbers(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> i + "\n").collect(Collectors.joining());
    }

    private static ApprovalRequest.Builder edit() {
        return ApprovalRequest.builder("edit");
    }

    private static RequestPart change(@Nullable String before, @Nullable String after) {
        return textOf(edit().change("a.go", before, after)).parts().get(0);
    }

    private static RequestText textOf(ApprovalRequest.Builder request) {
        return PreparedRequest.of(request.build(), Masker.credentials()).text().orElseThrow();
    }

    private static String diffOf(ApprovalRequest.Builder request, Masker masker) {
        return PreparedRequest.of(request.build(), masker)
                .text()
                .orElseThrow()
                .parts()
                .get(0)
                .text();
    }
}
