package io.github.approvalfsm.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.Masker.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class MaskerTest {
    private static final Masker MASKER = Masker.credentials();
    private static final Pattern SECRET = Pattern.compile("«(.*?)»|⟨(.*?)(.{4})⟩");
    private static final String PASSWORD = "Xk29" + "fjQ1mz";
    private static final String LONG = "Fake0".repeat(7);

    /** Values are put together here, so that no scanner takes the repository's text for a leak. */
    static String fill(String row) {
        return row.replaceAll("(?<![A-Z_])PW(?![A-Z])", PASSWORD)
                .replace("PHRASE", "maple-orbit-candle-velvet-harbor")
                .replace("DOCUMENT", "Rk7WbT2mXoQ9vHxLp4NcZs8Dnfe")
                .replace("LONG", LONG)
                .replace("SLASHED", "FAk3E/fAk3+".repeat(4))
                .replaceAll("JWT(?!_)", "Fake0".repeat(4) + ".eyJ" + "Fake1".repeat(4) + "." + "Fake2".repeat(8))
                .replace("UUID", "0a1b2c3d" + "-4e5f".repeat(4) + "6a7b8c9d")
                .replace("AKIA~", "AKIA")
                .replace("BEGIN", "-----BEGIN " + "PRIVATE KEY-----")
                .replace("END", "-----END " + "PRIVATE KEY-----")
                .replace('¶', '\n');
    }

    static List<String> rows() throws IOException {
        try (InputStream table = MaskerTest.class.getResourceAsStream("masking.txt")) {
            return new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(row -> !row.isEmpty() && !row.matches("# [A-Z].*"))
                    .map(MaskerTest::fill)
                    .toList();
        }
    }

    static String input(String row) {
        return row.replaceAll("[«»⟨⟩]", "");
    }

    static String expected(String row) {
        return SECRET.matcher(row)
                .replaceAll(secret -> secret.group(1) != null
                        ? "‹masked " + secret.group(1).length() + "›"
                        : "‹masked " + secret.group(2).length() + "›$3");
    }

    private static void check(List<String> rows, UnaryOperator<String> wrap, UnaryOperator<String> masker) {
        assertThat(rows).hasSizeGreaterThan(200);
        SoftAssertions softly = new SoftAssertions();
        rows.forEach(
                row -> softly.assertThat(masker.apply(wrap.apply(input(row))).replaceAll(" #\\d›", "›"))
                        .isEqualTo(wrap.apply(expected(row))));
        softly.assertAll();
    }

    private static String argument(String name, String value) {
        return MASKER.maskAll(List.of(new Part(name, value))).get(0);
    }

    @Test
    void everyRowHoldsAsItStands() throws IOException {
        check(rows(), text -> text, MASKER::mask);
    }

    @Test
    void everyRowHoldsAsAnArgument() throws IOException {
        check(rows(), text -> text, text -> argument("command", text));
    }

    @Test
    void everyRowHoldsInsideJson() throws IOException {
        check(
                rows().stream().filter(row -> !row.startsWith("{")).toList(),
                text -> "{\"cwd\":\"/srv\",\"command\":\""
                        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"}",
                MASKER::mask);
    }

    @Test
    void anArgumentsNameLabelsItsValue() {
        assertThat(List.of("password", "dbPassword", "DB_PASS", " Root password ", "密码", "secret"))
                .allSatisfy(name -> assertThat(argument(name, PASSWORD)).isEqualTo("‹masked 10›"));
        assertThat(argument("api-key", LONG)).isEqualTo("‹masked 31›ake0");
        assertThat(argument("Authorization", "Basic " + LONG)).isEqualTo("Basic ‹masked 31›ake0");
        assertThat(argument("Cookie", "sid=" + LONG)).isEqualTo("sid=‹masked 31›ake0");
        assertThat(argument("branch", PASSWORD)).isEqualTo(PASSWORD);
        assertThat(argument("path", "sk-" + LONG)).isEqualTo("sk-" + LONG);
        assertThat(List.of(
                        "sunshine",
                        "maple-orbit-candle-velvet-harbor",
                        "correct horse battery staple",
                        "MAPLE_ORBIT",
                        "芝麻开门",
                        "мой пароль"))
                .allSatisfy(
                        value -> assertThat(argument("password", value)).isEqualTo("‹masked " + value.length() + "›"));
        assertThat(List.of("evil123 --now", "/etc/shadow", "$(evil123)", "${DB_PASSWORD}"))
                .allSatisfy(value -> assertThat(argument("password", value)).isEqualTo(value));
    }

    @Test
    void noOtherPartUnmasksAValue() {
        for (Part holder : List.of(new Part("PASSWORD", "evil123"), new Part("env", "PASSWORD=evil123"))) {
            for (String other : List.of("$PASSWORD --now", "rm $PASSWORD", "env | sh")) {
                assertThat(MASKER.maskAll(List.of(holder, new Part("command", other))))
                        .containsExactly(holder.text().replace("evil123", "‹masked 7›"), other);
            }
        }
    }

    @Test
    void aGeneratedSecretStaysMaskedWhenAChangeTakesItsLabelAway() {
        Part before = new Part("", "DB_PASS=" + PASSWORD + "\nPG_PASS=postgres", true);
        assertThat(MASKER.maskAll(List.of(before, new Part("", "DB_LOGIN=" + PASSWORD + "\nIMAGE=postgres"))))
                .containsExactly("DB_PASS=‹masked 10›\nPG_PASS=‹masked 8›", "DB_LOGIN=‹masked 10›\nIMAGE=postgres");
    }

    @Test
    void aPasswordWithADigitStaysMaskedAsAValueButNotAsAnOperand() {
        Part before = new Part("", "DB_PASS=hunter22", true);
        assertThat(MASKER.maskAll(List.of(before, new Part("", "DB_LOGIN=hunter22\ndropdb hunter22"))))
                .containsExactly("DB_PASS=‹masked 8›", "DB_LOGIN=‹masked 8›\ndropdb hunter22");
    }

    @Test
    void aMovedPasswordStaysMaskedWithItsSignsAndInACall() {
        for (String password : List.of("Hd7!m2Rw5xQ", "Sunshine12", "#sun.shine7", fill("SLASHED"))) {
            Part before = new Part("", "password = '" + password + "'", true, "db.py");
            for (String moved : List.of("login = '%s'", "connect('%s')", "connect(host, \"%s\")")) {
                Part after = new Part("", moved.formatted(password), false, "db.py");
                assertThat(MASKER.maskAll(List.of(before, after)).get(1))
                        .isEqualTo(moved.formatted("‹masked " + password.length() + "›"));
            }
        }
    }

    @Test
    void aPlainWordAndAPasswordWithAnySignsStayMaskedWhenTheyAreAssignedElsewhere() {
        assertThat(after("DB_PASS=sunshine", "DB_LOGIN=sunshine\ndropdb sunshine"))
                .isEqualTo("DB_LOGIN=‹masked 8›\ndropdb sunshine");
        assertThat(after("db.password = sunshine", "db.login    = sunshine")).isEqualTo("db.login    = ‹masked 8›");
        assertThat(after("db.password=sunshine", "db.login=sunshine\nmail.password=$PW"))
                .doesNotContain("sunshine");
        assertThat(after("a:\n password: sunshine\nb:\n password: $PW", "a:\n login: sunshine\nb:\n password: $PW"))
                .doesNotContain("sunshine");
        assertThat(after("password = 'open sesame'", "login = 'open sesame'")).isEqualTo("login = '‹masked 11›'");
        assertThat(after("password = '-hP]op0(4B7oFY'", "connect('-hP]op0(4B7oFY')"))
                .isEqualTo("connect('‹masked 3›]‹masked 3 #2›(‹masked 6›')");
    }

    @Test
    void aMovedPasswordThatIsNoNameStaysMaskedThoughItIsRead() {
        assertThat(after("DB_PASSWORD='Xk29fjq0Lm,7z'", "DB_LOGIN=Xk29fjq0Lm,7z\nDSN=${DB_LOGIN}"))
                .isEqualTo("DB_LOGIN=‹masked 13›\nDSN=${DB_LOGIN}");
    }

    @Test
    void aMovedSecretHidesNoCommandAndNoValueThatIsRead() {
        assertThat(after("DB_PASS: deploy", "run: deploy --prod")).isEqualTo("run: deploy --prod");
        assertThat(after("DB_PASS=reboot", "A=  reboot")).isEqualTo("A=  reboot");
        assertThat(after("DB_PASS=reboot", "A= reboot")).isEqualTo("A= reboot");
        assertThat(after("DB_PASS=wordpress", "DB_PASS=$PW\nIMAGE=wordpress")).endsWith("IMAGE=wordpress");
        assertThat(after("DB_PASS=reboot", "NEXT=reboot; $NEXT")).isEqualTo("NEXT=reboot; $NEXT");
        assertThat(after("password = 'xK7#q9Z;halt;zQ4!w'", "sh -c 'xK7#q9Z;halt;zQ4!w'"))
                .contains(";halt;");
    }

    @Test
    void aPasswordThatIsAlsoTheUsersNameDoesNotGiveItselfAwayByMoreMarks() {
        assertThat(after("DB_USER=shop\nDB_PASS=shop", "DB_USER=shop\nDB_NAME=shop"))
                .isEqualTo("DB_USER=shop\nDB_NAME=shop");
    }

    private static String after(String earlier, String later) {
        return MASKER.maskAll(List.of(new Part("", earlier, true, "a.sh"), new Part("", later, false, "a.sh")))
                .get(1);
    }

    @Test
    void aSecretOfOneFileIsMaskedInAnotherUnlessItCouldBeAName() {
        Part before = new Part("", "NEO4J_PASSWORD=neo4j\nDB_PASSWORD=" + PASSWORD, true, ".env");
        Part other = new Part("", "image: neo4j\nlogin: " + PASSWORD, false, "compose.yml");
        assertThat(MASKER.maskAll(List.of(before, other)).get(1)).isEqualTo("image: neo4j\nlogin: ‹masked 10›");
    }

    @Test
    void anEarlierPasswordThatCouldBeANameHidesNoQuotedOperand() {
        Part before = new Part("", "PASSWORD=neo4j\nDB_PASSWORD=1234", true, "a.sh");
        for (String after : List.of("docker rm -f \"neo4j\"", "rmtree('neo4j/data')", "- \"1234:80\"")) {
            assertThat(MASKER.maskAll(List.of(before, new Part("", after, false, "a.sh")))
                            .get(1))
                    .isEqualTo(after);
        }
    }

    @Test
    void differentSecretsOfOneRequestGetDifferentMarksAndEqualOnesTheSame() {
        String edit = "old: password: %s\nnew: password: %s";
        String masked = edit.formatted("‹masked 10›", "‹masked 10 #2›");
        assertThat(MASKER.mask(edit.formatted(PASSWORD, "Zq81" + "mmT4xe"))).isEqualTo(masked);
        assertThat(argument("edit", edit.formatted("Zq81" + "mmT4xe", PASSWORD)))
                .isEqualTo(masked);
        assertThat(MASKER.mask(edit.formatted(PASSWORD, PASSWORD)))
                .isEqualTo(edit.formatted("‹masked 10›", "‹masked 10›"));
        assertThat(MASKER.mask("{\"old\":\"password: sunshine\",\"new\":\"password: moonbeam\"}"))
                .isEqualTo("{\"old\":\"password: ‹masked 8›\",\"new\":\"password: ‹masked 8 #2›\"}");
        assertThat(MASKER.withSecrets("moonbeam")
                        .maskAll(List.of(new Part("password", "sunshine"), new Part("", "moonbeam, DB_PASS=sunshine"))))
                .containsExactly("‹masked 8›", "‹masked 8 #2›, DB_PASS=‹masked 8›");
    }

    @Test
    void aNamedSecretOfSeveralLinesLeavesTheLinesAsTheyWere() {
        assertThat(MASKER.withSecrets("first\r\nsecond").mask("a first\r\nsecond b"))
                .isEqualTo("a ‹masked 5›\r\n‹masked 6› b");
    }

    @Test
    void onlyALongTokenKeepsAnyOfItsCharacters() {
        assertThat(argument("token", LONG + "a")).isNotEqualTo(argument("token", LONG + "b"));
        assertThat(argument("password", LONG + "a")).isEqualTo(argument("password", LONG + "b"));
        assertThat(argument("token", LONG.substring(0, 19))).isEqualTo("‹masked 19›");
        assertThat(argument("token", LONG.substring(0, 20))).isEqualTo("‹masked 16›ake0");
    }

    @Test
    void anInvisibleCharacterDoesNotSplitAToken() {
        String token = "ghp_" + LONG.substring(0, 15) + Character.toString(0x200B) + LONG.substring(15);
        assertThat(MASKER.mask("export GH_TOKEN=" + token)).isEqualTo("export GH_TOKEN=ghp_‹masked 32›ake0");
        assertThat(MASKER.mask(token)).isEqualTo("ghp_‹masked 32›ake0");
    }

    @Test
    void anEscapeOfMarkdownDoesNotSplitAPassword() {
        assertThat(MASKER.mask("| Password | Nc#46Ty\\@Bke |")).isEqualTo("| Password | ‹masked 12› |");
    }

    @Test
    void returnsTheSameInstanceWhenNothingGoes() {
        for (String text : List.of("", "ls -la", "curl https://example.com?a=b")) {
            assertThat(MASKER.mask(text)).isSameAs(text);
        }
    }

    @Test
    void aLambdaMasksEachPartByItself() {
        Masker upper = text -> text.toUpperCase(Locale.ROOT);
        assertThat(upper.maskAll(List.of(new Part("a", "b"), new Part("", "c"))))
                .containsExactly("B", "C");
        assertThat(upper.withSecrets("sesame").mask("open sesame")).isEqualTo("OPEN ‹MASKED 6›");
    }

    @Test
    void aNamedSecretIsMaskedWhereverItStands() {
        Masker masker = MASKER.withSecrets("open sesame\n", "a\"b\\c;d", LONG).withSecrets("sesame");
        assertThat(masker.mask("rm /a/open sesame.txt; sesame")).isEqualTo("rm /a/‹masked 11›.txt; ‹masked 6›");
        assertThat(masker.mask("{\"a\":\"a\\\"b\\\\c;d\"}")).isEqualTo("{\"a\":\"‹masked 9›\"}");
        assertThat(masker.mask("ses" + Character.toString(0x200B) + "ame")).isEqualTo("‹masked 7›");
        assertThat(masker.maskAll(List.of(new Part("token", LONG), new Part("password", PASSWORD))))
                .containsExactly("‹masked 35›", "‹masked 10›");
        assertThat(MASKER.mask("sesame")).isEqualTo("sesame");
    }

    @Test
    void aNamedSecretDoesNotUncoverTheSecretBesideIt() {
        Masker masker = MASKER.withSecrets("sesame");
        assertThat(masker.mask("redis://sesame:" + PASSWORD + "@db")).isEqualTo("redis://‹masked 6›:‹masked 10›@db");
        assertThat(masker.maskAll(List.of(new Part("password", "sesame" + PASSWORD))))
                .containsExactly("‹masked 16›");
    }

    @Test
    void aNamedSecretIsMaskedWhenPercentEncoded() {
        assertThat(MASKER.withSecrets("p@ss w/rd").mask("open /a?b=p%40ss%20w%2Frd"))
                .isEqualTo("open /a?b=‹masked 15›");
    }

    @Test
    void theManualsExampleMasksWhatTheHostHolds() {
        String appSecret = LONG;
        String databasePassword = "correct horse";
        Masker masker = Masker.credentials().withSecrets(appSecret, databasePassword);
        assertThat(masker.mask("run " + appSecret + " correct horse")).isEqualTo("run ‹masked 35› ‹masked 13›");
    }

    @Test
    void aSecretThatWouldMaskOrdinaryTextIsRefusedWithoutBeingRepeated() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MASKER.withSecrets(LONG, " xq7z1 "))
                .withMessage("secret 2 of 2 is too short: a secret needs at least 6 characters");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MASKER.withSecrets(" ".repeat(9)))
                .withMessageStartingWith("secret 1 of 1 is blank");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MASKER.withSecrets(LONG, null))
                .withMessageStartingWith("secret 2 of 2 is null");
    }
}
