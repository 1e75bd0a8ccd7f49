package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.MaskerTest.fill;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.spi.Masker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskerPropertiesTest {
    private static final Masker MASKER = Masker.credentials();
    private static final Pattern MARK = Pattern.compile("‹masked (\\d+)(?: #\\d+)?›");

    private static final List<String> PIECES =
            list("password=~token: ~--token ~\"api_key\":\"~Authorization: Bearer ~sk-~"
                    + "LONG~SLASHED~eyJJWT~abc123~https://a:~@~curl -u a:~mysql -p~BEGIN¶~¶~\\n~\\~ ~ ~\"~'~;~|~&~$(~`~>~*~=~:~"
                    + "密码：~(~%41~!~.~${~echo ~Cookie: ~/hook/~-~_");

    /** Each ends where a secret would start. */
    private static final List<String> DISGUISES = list("password=~PASSWORD= ~token: ~X=token: ~--token ~mysql -p~"
            + "redis-cli -a ~echo Authorization: Bearer ~curl -u a:~https://a:~IDENTIFIED BY ~Cookie: a=~"
            + "name: PASSWORD¶value: ~BEGIN¶LONGLONG¶~sk-LONG~password=abc123~x --password \\\\");

    /** Each runs the program {@code #}, whatever stands before it. */
    private static final List<String> RUNS = list(";#~ && #~|#~¶#~$(#)~`#`~; sudo -u root #~; A=1 #~ & #~; sh -c '#'");

    /** Each runs the value of the variable {@code #}, or takes it for a file or a host. */
    private static final List<String> USES = list("$#~\"${#}\" -f~eval $#~sh -c \"$#\"~bash -lc $#~echo $# | sh~"
            + "A=$#; $A~MY_TOKEN=$#; $MY_TOKEN~set -- $#; $1~for a in $#; do $a; done~sudo -u root $#~env A=1 $#~"
            + "ssh db1 $#~ssh $#~rm -rf $#~wipe /data/$#~date > $#~x $($#)~timeout 5 $#~`echo $#`~f() { $#; }; f~"
            + "x --token $($#)~! $#~export MY_TOKEN=$#; $MY_TOKEN~curl https://$#/a~find . -exec $# {} +~"
            + "echo $# | base64 -d > a~iex $#");

    private static List<String> list(String items) {
        return List.of(fill(items).split("~", -1));
    }

    private static String pick(Random random, List<String> items) {
        return items.get(random.nextInt(items.size()));
    }

    @Test
    void aProgramIsShownHoweverItIsDressed() {
        Random random = new Random(3);
        for (int i = 0; i < 3000; i++) {
            String program = "evil" + (100 + random.nextInt(900));
            String text = pick(random, DISGUISES) + pick(random, RUNS).replace("#", program);
            assertThat(MASKER.mask(text)).as(text).contains(program);
        }
    }

    /** A word in backticks after such a label cannot be told from Markdown, so it is masked and its backticks stay. */
    @Test
    void aProgramIsShownAfterProseToo() {
        for (String label : list("Password: ~密码是~the password is ~login admin / ~bob@example.com¶~Password:¶~admin¶")) {
            for (String run : RUNS.stream().filter(run -> !run.contains("`")).toList()) {
                assertThat(MASKER.mask(label + run.replace("#", "evil123"))).contains("evil123");
            }
        }
    }

    @Test
    void aValueThatCouldBeANameIsShownIfItsOwnPartReadsIt() {
        Random random = new Random(4);
        for (int i = 0; i < 2000; i++) {
            String name = pick(random, list("PASSWORD~db_pass~API_KEY~GH_TOKEN"));
            String value = pick(random, list("evil123~reboot~prod-db-1"));
            String assignment = pick(random, list("#~export #~cd a; #")).replace("#", name + "=" + value);
            String use = pick(random, USES).replace("#", name);
            String script = assignment + pick(random, list("; ~¶~ && ")) + use;
            assertThat(MASKER.mask(assignment)).as("without the use").doesNotContain(value);
            assertThat(MASKER.mask(script)).isEqualTo(script);
        }
    }

    @Test
    void aMarkCoversNoLineBreakQuoteOrOperatorAndCountsWhatItCovers() {
        Random random = new Random(2);
        int marks = 0;
        for (int i = 0; i < 10_000; i++) {
            StringBuilder built = new StringBuilder();
            random.ints(1 + random.nextInt(9), 0, PIECES.size()).forEach(piece -> built.append(PIECES.get(piece)));
            String text = built.toString();
            StringBuilder restored = new StringBuilder();
            Matcher mark = MARK.matcher(MASKER.mask(text));
            while (mark.find()) {
                mark.appendReplacement(restored, "");
                int end = restored.length() + Integer.parseInt(mark.group(1));
                String hidden = text.substring(restored.length(), end);
                boolean quoted = text.indexOf('"', end) >= 0 || text.indexOf('\'', end) >= 0;
                assertThat(hidden.replaceAll("\\\\+([/!@_=:])", "$1"))
                        .as(text)
                        .matches(quoted ? "[\\w+=/.%@#!^~*?:,$ 密码：-]+" : "[\\w+=/.%@#!^~*?$-]+");
                restored.append(hidden);
                marks++;
            }
            assertThat(mark.appendTail(restored).toString()).isEqualTo(text);
        }
        assertThat(marks).isGreaterThan(200);
    }

    @Test
    void masksNearlyEveryRandomBase64Key() {
        Random random = new Random(1);
        int shown = 0;
        for (int i = 0; i < 2000; i++) {
            byte[] bytes = new byte[30];
            random.nextBytes(bytes);
            String key = Base64.getEncoder().encodeToString(bytes);
            shown += MASKER.mask("AWS_SECRET_ACCESS_KEY=" + key).contains(key) ? 1 : 0;
        }
        assertThat(shown).as("keys that read as a path").isZero();
    }

    /** The rest have a piece that could be a command, or look like a path, a variable or a call. */
    @ParameterizedTest
    @CsvSource(delimiterString = " / ", textBlock = """
            password = "#"   / 16 / !@#$%&*()-_=+[]{}<>:?         / 800
            "password": "#", / 20 / !#$%&()*+,-./:;<=>?@[]^_`{|}~ / 680
            DB_PASSWORD=#    / 14 / !@#$%^&*                      / 920
            db.password=#    / 12 / ,.-;:_!#%&/()=?><+*           / 580
            """)
    void masksMostGeneratedPasswordsButForTheirOperators(String form, int length, String signs, int least) {
        String alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + signs;
        Random random = new Random(6);
        int hidden = 0;
        for (int i = 0; i < 1000; i++) {
            StringBuilder password = new StringBuilder();
            random.ints(length, 0, alphabet.length()).forEach(at -> password.append(alphabet.charAt(at)));
            String shown =
                    MARK.matcher(MASKER.mask(form.replace("#", password))).replaceAll("");
            hidden += shown.replaceAll("[&;|<>(){}\\[\\]`]", "").equals(form.replace("#", "")) ? 1 : 0;
        }
        assertThat(hidden).isGreaterThanOrEqualTo(least);
    }

    @Test
    void aProgramIsShownAmidNoise() {
        for (String form : list("PASSWORD=#~PASSWORD=\"#\"~password: #")) {
            for (String run : RUNS) {
                String text = form.replace("#", "xK7!q9Z" + run.replace("#", "evil123") + ";zQ4!w");
                assertThat(MASKER.mask(text)).as(text).contains("evil123");
            }
        }
    }

    @Test
    void masksEveryLineOfARandomPrivateKey() {
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            byte[] bytes = new byte[48 * 20 + 10];
            random.nextBytes(bytes);
            String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
            String masked = MASKER.mask("-----BEGIN PRIVATE KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n");
            assertThat(body.lines()).noneMatch(masked::contains);
        }
    }

    @Test
    void fourTimesTheTextTakesAboutFourTimesTheReads() throws IOException {
        List<String> units = new ArrayList<>(
                list(
                        "-pa.~-u@~token=~\\~://a:~eyJFake0Fake0Fake0.~sk-a.~$a~%a~a~ ~¶~SG.a.~"
                                + "ATATT/~cookie:~password=a.~run(~hook/~密码~key:a/~password=a1@~t-g~glc_+~a1~token=a/~"
                                + "admin / ~login a/~password is ~password for ~user and ~|a|b|¶~a@b.cc ~password default ~<b>~"
                                + "|password~|password|¶|---|¶~password=${a:-~`password`~password: a¶~password='a1&~PASSWORD=a1;B2~password: a1(~password=xK7#~password='xK7;"));
        List<String> rows = MaskerTest.rows();
        Random random = new Random(5);
        for (int i = 0; i < 20; i++) {
            String row = MaskerTest.input(pick(random, rows));
            int from = random.nextInt(row.length());
            units.add(row.substring(from, from + 1 + random.nextInt(row.length() - from)));
            units.add(pick(random, PIECES) + pick(random, PIECES));
        }
        for (String unit : units) {
            String start = pick(random, list("mysql ~curl ~password=~BEGIN¶"));
            for (String before : unit.startsWith("-") ? List.of("mysql ", "curl ") : List.of(start)) {
                int repeats = 2000 / unit.length();
                assertThat(reads(before + unit.repeat(4 * repeats)))
                        .as(before + unit)
                        .isLessThan(5 * reads(before + unit.repeat(repeats)));
            }
        }
    }

    @Test
    void aHugeValueDoesNotOverflowTheStack() {
        for (String unit : list("a1~a.~Ab~a,~A/1~a-")) {
            String text = "token=abc123 x password='" + unit.repeat((1 << 17) / unit.length()) + "'";
            assertThat(MASKER.mask(text)).startsWith("token=‹masked 6› x ");
        }
    }

    /** Reads it as a document, to which every rule applies. */
    private static long reads(String text) {
        CountedText source = new CountedText(text);
        CountedText unescaped = new CountedText(new Unescaped("", source).text.toString());
        CredentialScan scan = new CredentialScan(unescaped, FileKind.DOCUMENT, new Held());
        scan.found.forEach(scan::mayBeActedOn);
        return source.reads + unescaped.reads;
    }

    private static final class CountedText implements CharSequence {
        private final String text;
        private long reads;

        CountedText(String text) {
            this.text = text;
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            reads++;
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            reads += end - start;
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return subSequence(0, length()).toString();
        }
    }
}
