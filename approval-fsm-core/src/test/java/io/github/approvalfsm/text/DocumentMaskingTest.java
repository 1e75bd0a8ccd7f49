package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.MaskerTest.expected;
import static io.github.approvalfsm.text.MaskerTest.input;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.Masker.Part;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentMaskingTest {
    private static final Pattern MARK = Pattern.compile("‹masked (\\d+)(?: #\\d+)?›");

    @ParameterizedTest
    @EnumSource
    void eachClueHoldsForTheWordOfItsExample(Clue clue) {
        String text = input(clue.example) + "\n";
        BitSet hidden = new BitSet();
        Set<String> secrets = new HashSet<>();
        for (CredentialScan.Secret secret : new CredentialScan(text, FileKind.OTHER, new Held()).found) {
            if (secret.start() != clue.example.indexOf('«')) {
                hidden.set(secret.start(), secret.end());
                secrets.add(secret.value());
            }
        }

        assertThat(Document.find(Line.allIn(text), FileKind.DOCUMENT, hidden, secrets, clue.holds))
                .extracting(Word::start)
                .contains(clue.example.indexOf('«'));
        assertThat(Document.find(
                        Line.allIn("Then some of them, though, all went home\n"),
                        FileKind.DOCUMENT,
                        hidden,
                        secrets,
                        clue.holds))
                .extracting(Word::asWritten)
                .doesNotContain(clue == Clue.ENDS_CLAUSE ? "went" : "though");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Accounts\n* bob/«bob» can edit",
                "guest/«guest»",
                "Accounts\n* admin/«sunshine»",
                "Account: admin «test»",
                "Accounts\n* bob:«bob» can edit",
                "The default user is: admin / «sunshine»",
                "Log in as bob:«sunshine» there",
                "Password and user, by default admin:«sun» here",
                "token('bob@example.com', '«admin»')",
                "Then enter «Admin@123» there",
                "Then enter «Hd7!m2Rw5» there",
                "Clerk: «Hd7!m2Rw5»",
                "Accounts\n[«clerk123»](http://localhost)",
                "./start.sh -u bob -p '«moonbeam»' -h db",
                "./start.sh -u bob -p «sunshine» --verbose",
                "Accounts\nthe clerk has «clerk123» now",
                "Accounts\n#### bob «123»",
                "Account: bob «SunShine72»",
                "Set a password («sunshine»)",
                "./start.sh -u bob -p «sunshine»",
                "Log in with\n- bob@example.com\n- «sunshine»",
                "export DB_PASSWORD=«sunshine»\necho $DB_PASSWORD > saved",
                "User   Password\n=====  ========\nbob    «sunshine»",
                "Accounts\nthe clerk has «clerkpwd» now"
            })
    void furtherWordsAreHiddenOnlyInADocument(String row) {
        assertHiddenOnlyInDocument(row);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Log in as\nbob@example.com\n```shell",
                "Accounts\n- bob@example.com\n- ann@example.com",
                "The login form has `username` and `password`.",
                "Users can log in with Google/GitHub.",
                "The user can create / edit / delete posts.",
                "## Author\n- bob@example.com\n- LinkedIn",
                "sudo -u git mkdir -p repos",
                "journalctl -u nginx -p err",
                "The password (optional) is asked for.",
                "An account gets a mail for a password reset.",
                "Log in with the password\ndocker run -p 5432:5432 -v /srv/admin123/data postgres:16-alpine",
                "Mend the login ([a123bcd](https://example.com/a))",
                "See [this](docs/sun123) page.",
                "mysql -u root -p shop",
                "./start.sh -u bob -p 8080",
                "PASSWORD='rm -rf /srv/data'; $PASSWORD"
            })
    void aDocumentShowsWhatIsNoPassword(String text) {
        assertThat(inFile("README.md", text)).isEqualTo(text);
    }

    @Test
    void theNameOfTheFileSaysWhetherItIsADocument() {
        assertThat(List.of("README", "docs/Setup.MD", "C:\\shop\\readme.txt", "guide.rst", "a.adoc", "a.markdown"))
                .allSatisfy(path -> assertThat(inFile(path, "guest/guest")).isEqualTo("guest/‹masked 5›"));
        assertThat(List.of("", "run.sh", "README.md.sh", "README.md/run", "requirements.txt", "make-readme", "a.md\n"))
                .allSatisfy(path -> assertThat(inFile(path, "guest/guest")).isEqualTo("guest/guest"));
    }

    @Test
    void aDocumentHidesAllThatAnotherTextDoes() throws IOException {
        for (String row : MaskerTest.rows()) {
            String elsewhere = blanked(inFile("", input(row)));
            assertThat(blanked(inFile("README.md", input(row))))
                    .as(row)
                    .matches(document -> document.length() == elsewhere.length()
                            && IntStream.range(0, document.length())
                                    .allMatch(at -> elsewhere.charAt(at) != '█' || document.charAt(at) == '█'));
        }
    }

    @Test
    void aDocumentsGuessStaysHiddenInThatDocumentAndInNoScript() {
        Part before = new Part("", "./start.sh -u bob -p sunshine72", true, "README.md");
        Part after = new Part("", "./start.sh\nLOGIN=sunshine72", false, "README.md");
        Part script = new Part("", "REV=sunshine72", false, "run.sh");

        assertThat(Masker.credentials().maskAll(List.of(before, after, script)))
                .containsExactly("./start.sh -u bob -p ‹masked 10›", "./start.sh\nLOGIN=‹masked 10›", "REV=sunshine72");
    }

    @Test
    void aDocumentsPasswordWithASignStaysHiddenInAScript() {
        Part before = new Part("", "## Login\nadmin\nWinter2024!", true, "README.md");
        Part script = new Part("", "C='Winter2024!'", false, "seed.sh");

        assertThat(Masker.credentials().maskAll(List.of(before, script))).noneMatch(text -> text.contains("Winter"));
    }

    @Test
    void aHostsMaskerGetsThePathBehindTheNamedSecrets() {
        Masker paths = new Masker() {
            @Override
            public String mask(String text) {
                return text;
            }

            @Override
            public List<String> maskAll(List<Part> parts) {
                return parts.stream()
                        .map(part -> part.path() + ": " + part.text())
                        .toList();
            }
        };
        assertThat(paths.withSecrets("sunshine").maskAll(List.of(new Part("", "a sunshine", false, "README.md"))))
                .containsExactly("README.md: a ‹masked 8›");
    }

    private static void assertHiddenOnlyInDocument(String row) {
        assertThat(inFile("README.md", input(row))).isEqualTo(expected(row));
        assertThat(inFile("setup.sh", input(row))).isEqualTo(input(row));
    }

    static String inFile(String path, String text) {
        return Masker.credentials()
                .maskAll(List.of(new Part("", text, false, path)))
                .get(0);
    }

    static String blanked(String masked) {
        return MARK.matcher(masked).replaceAll(mark -> "█".repeat(Integer.parseInt(mark.group(1))));
    }
}
