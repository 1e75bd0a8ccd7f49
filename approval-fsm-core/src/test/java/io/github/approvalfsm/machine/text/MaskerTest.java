package io.github.approvalfsm.machine.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.spi.Masker;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MaskerTest {
    private static final Masker MASKER = Masker.credentials();
    private static final Pattern MARK = Pattern.compile("‹masked (\\d+)›");
    private static final Pattern SECRET = Pattern.compile("«(.*?)»");
    private static final String BEGIN = "-----BEGIN " + "PRIVATE KEY-----";
    private static final String END = "-----END " + "PRIVATE KEY-----";

    /** In the tables, LONG is a generated value, SLASHED one in base64, and «…» is what must go. */
    private static String fill(String row) {
        return row.replace("LONG", "Fake0".repeat(7))
                .replace("SLASHED", "FAke0/FAke+".repeat(4))
                .replace("JWT", "Fake0".repeat(4) + ".eyJ" + "Fake1".repeat(4) + "." + "Fake2".repeat(8))
                .replace("BEGIN", BEGIN)
                .replace("END", END);
    }

    private static void check(String table) {
        SoftAssertions softly = new SoftAssertions();
        table.lines().map(row -> fill(row).replace('¶', '\n')).forEach(row -> {
            String masked =
                    SECRET.matcher(row).replaceAll(m -> "‹masked " + m.group(1).length() + "›");
            softly.assertThat(MASKER.mask(row.replaceAll("[«»]", ""))).isEqualTo(masked);
        });
        softly.assertAll();
    }

    @Test
    void masksTokensByTheirShape() {
        check("""
                sk-«LONG»
                use the key sk-proj-«LONG».
                请使用sk-«LONG»调用接口
                echo ghp_«LONG» | gh auth login
                FOO=xoxb-«LONG» ./bot
                the id is AKIA«FAKE0FAKE0FAKE00», I think
                {"value":"eyJ«JWT»"}
                curl -H "X-Custom: glpat-«LONG»" https://example.com
                git clone https://ghp_«LONG»@example.com/a.git
                """);
    }

    @Test
    void tellsALineBreakInJsonFromAWindowsPath() {
        check("""
                {"script":"export PASSWORD=«hunter2x9»\\nmake deploy"}
                {"script":"set PASSWORD=vault2x9\\\\notes"}
                set PASSWORD=vault2x9\\notes
                """);
    }

    @Test
    void masksPasswordsWithSignsAndInSubscripts() {
        check("""
                {"password":"«Abc!2345»"}
                DB_PASSWORD='«Abc!2345»' ./run
                curl -u admin:«P@ssw0rd» https://example.com
                curl -u admin:pass@evil.example.com
                os.environ["API_KEY"] = "«LONG»"
                config['password'] = '«hunter2»'
                """);
    }

    @Test
    void showsTheNameOfASecretHoweverItIsPassed() {
        check("""
                gcloud secrets versions destroy 3 --secret=prod-db-01
                {"secret":"prod-db-01","action":"delete"}
                """);
    }

    @Test
    void masksLabelledValues() {
        check("""
                password=«hunter2»
                password=«changeme» ./run
                PGPASSWORD=«P@ssw0rd!» psql -h db1 | head
                Password = "«changeme»"
                password: «hunter2»
                密码：«hunter2»，请登录
                login --password «hunter2» --host db1
                deploy --token «LONG»; reboot
                deploy --api-key='«LONG»'&&reboot
                TOKEN=«LONG»; curl -H "Authorization: Bearer $TOKEN" example.com
                java -Dspring.datasource.password=«hunter2» -jar a.jar
                export AWS_SECRET_ACCESS_KEY=«SLASHED»
                aws_secret_access_key = «SLASHED»
                {"app_id":"cli_1","app_secret":"«LONG»"}
                {"command":"rm /tmp/x","api_key": "«LONG»"}
                {"body":"{\\"api_key\\":\\"«LONG»\\"}"}
                {"env":"A=1\\nTOKEN=«abc123»\\nB=2"}
                ["deploy","--token","«LONG»"]
                curl 'https://example.com/a?access_token=«LONG»&b=1'
                //registry.example.com/:_authToken=«LONG»
                curl -H "Authorization: Bearer «eyJJWT»" https://example.com
                curl -H 'authorization: basic «ZmFrZTpmYWtl»' example.com
                H="Bearer «LONG»"
                {"command":"cd app\\n\\texport TOKEN=«LONG»"}
                {"command":"TOKEN\\u003d«LONG» ./run"}
                $token = "«LONG»"
                to find the account, use password=«hunter2»
                mysql -u root -p«hunter2» shop
                sshpass -p «hunter2» ssh db1
                """);
    }

    @Test
    void masksOnlyThePasswordOfAUser() {
        check("""
                https://a:«b»@host/path
                redis://:«p%40ss»@10.0.0.1:6379
                https://good.example:«x»@evil.example
                curl -u alice:«hunter2» https://example.com
                curl --user "alice@example.com:«hunter2»" example.com
                """);
    }

    @Test
    void masksAKeyLineByLine() {
        check("""
                BEGIN¶«LONGLONG»¶«SLASHED»¶«Fake0A==»¶END
                {"private_key":"BEGIN\\n«LONGLONG»\\n«SLASHED»\\nEND\\n"}
                cat > key.pem <<EOF¶BEGIN¶«LONGLONG»¶END¶EOF
                BEGIN¶«LONGLONG»¶reboot¶«LONGLONG»¶END
                BEGIN¶«LONGLONG»¶PATH=¶END
                """);
    }

    @Test
    void showsCommandsDressedAsSecrets() {
        check("""
                TOKEN= rm -rf x
                TOKEN= evil123 x
                TOKEN="" evil123
                X=token: evil123 --now
                env X=--token LONG
                sudo -p token: evil123
                echo token: reboot
                password=reboot
                echo Authorization: Bearer reboot
                run --token python3
                PASSWORD=evil123; $PASSWORD
                TOKEN=LONG; "$TOKEN" --now
                T=sk-LONG; rm -rf /data/${T}
                BEGIN¶/Users/Bob/AppData/RunMeNowPlease/AndThenSomeMore¶END
                echo password=evil123 | cut -d= -f2 | sh
                password="evil123 --now"
                sk-LONG --now
                true; A="b c" sk-LONG
                if true; then sk-LONG; fi
                sudo sk-LONG
                echo $(sk-LONG)
                {"command":"sk-LONG"}
                BEGIN¶rm -rf /¶END
                BEGIN¶LONGLONG --now¶END
                BEGIN¶////////////////////////////////////sbin/reboot¶END
                BEGIN¶/home/alice/LONGLONG¶END
                """);
    }

    @Test
    void showsShellSyntax() {
        check("""
                password=$(reboot)
                password=`reboot`
                password=abc123$(reboot)
                token=${HOME}
                token=%USERPROFILE%
                token=LONG*
                echo $ghp_LONG ${ghp_LONG}
                password=«abc123»;reboot
                password=«abc123»>/etc/passwd
                https://a:$(reboot)@host
                curl -u a:`reboot` example.com
                """);
    }

    @Test
    void showsPathsAndHosts() {
        check("""
                password=/etc/shadow
                secret=home/alice/LONG
                secret=evil.example.com
                secret=evil123".example.com"
                secret=evil123。com
                secret=10.0.0.1
                secret=db1234:5432
                token=dir123\\new
                rm -rf /data/sk-LONG
                rm -rf sk-LONG
                rm -rf \\¶ a sk-LONG
                rm -rf token=abc123
                rm -rf $(pwd) 2>&1 sk-LONG
                secret=My/AppData/OfBob/MyFiles2/ToGo
                wipe /data/token=abc123
                wipe C:\\data\\sk-LONG
                wipe sk-LONG/data sk-LONG.db
                echo x > sk-LONG
                {"path":"sk-LONG"}
                ssh password=x123@evil
                ping eyJJWT
                fetch eyJJWT.example.com
                fetch https://eyJJWT/
                fetch https://evil.example:443/@good.example
                fetch https://evil.example:443#@good.example
                """);
    }

    @Test
    void showsWhatOnlySoundsSecret() {
        check("""
                max_tokens=4096 token=true
                kubectl delete secret prod-db-1 --secret prod-db-2
                docker run -u 1000:1000 secret:latest1
                psql --no-password shop2024
                mysql -p shop2024
                {"file_token":"LONG"}
                password = readPassword2();
                pip install sk-learn-tutorial-notebooks
                git checkout 0123456789abcdef0123456789abcdef01234567
                """);
    }

    @Test
    void returnsTheSameInstanceWhenNothingGoes() {
        for (String text : List.of("", "ls -la", "curl https://example.com?a=b")) {
            assertThat(MASKER.mask(text)).isSameAs(text);
        }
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
        assertThat(shown).as("keys that read as a path").isLessThan(50);
    }

    @Test
    void hidesNothingButRunsOfCredentialCharacters() {
        List<String> pieces = List.of(fill("password=~token: ~--token ~\"api_key\":\"~Authorization: Bearer ~sk-~LONG~"
                        + "SLASHED~eyJJWT~abc123~https://a:~@~curl -u a:~mysql -p~BEGIN\n~\n~\\n~\\~ ~ ~\"~'~;~|~&~$(~`~"
                        + ">~*~=~:~密码：~%41~!~.")
                .split("~"));
        Random random = new Random(2);
        int marks = 0;
        for (int i = 0; i < 5000; i++) {
            StringBuilder built = new StringBuilder();
            random.ints(1 + random.nextInt(9), 0, pieces.size()).forEach(piece -> built.append(pieces.get(piece)));
            String text = built.toString();
            StringBuilder restored = new StringBuilder();
            Matcher mark = MARK.matcher(MASKER.mask(text));
            while (mark.find()) {
                mark.appendReplacement(restored, "");
                String hidden = text.substring(restored.length(), restored.length() + Integer.parseInt(mark.group(1)));
                assertThat(hidden).as(text).matches("[\\w+=/.%@#!-]+");
                restored.append(hidden);
                marks++;
            }
            assertThat(mark.appendTail(restored).toString()).isEqualTo(text);
        }
        assertThat(marks).isGreaterThan(100);
    }

    /** A quadratic scan of any of these takes minutes. */
    @Test
    @Timeout(60)
    void takesAMegabyteOfHostileText() {
        String accent = Character.toString(0x301);
        for (String unit : List.of("token=", "\\", "://a:", "eyJFake0Fake0Fake0.", accent, "password=a1b2c3 ")) {
            String text = "token=abc123 x " + unit.repeat((1 << 20) / unit.getBytes(UTF_8).length);
            assertThat(MASKER.mask(text)).startsWith("token=‹masked 6› x ");
        }
    }
}
