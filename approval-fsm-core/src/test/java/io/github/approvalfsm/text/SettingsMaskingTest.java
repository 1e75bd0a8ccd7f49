package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.DocumentMaskingTest.blanked;
import static io.github.approvalfsm.text.DocumentMaskingTest.inFile;
import static io.github.approvalfsm.text.MaskerTest.expected;
import static io.github.approvalfsm.text.MaskerTest.input;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsMaskingTest {
    @ParameterizedTest
    @EnumSource
    void eachFormOfAValueIsHiddenButForItsOperators(WholeValue.Form form) {
        String example = form.example;
        String value = example.substring(example.indexOf('«') + 1, example.indexOf('»'));
        String hidden = input(example).replace(value, value.replaceAll("[^('\"]", "█"));

        if (form != WholeValue.Form.CODE_SPAN) {
            assertThat(blanked(inFile("app.ini", input(example)))).isEqualTo(hidden);
            assertThat(blanked(inFile("app.ini", input(example) + "\r\n"))).isEqualTo(hidden + "\r\n");
        }
        assertThat(blanked(inFile("README.md", input(example)))).isEqualTo(hidden);
        assertThat(blanked(inFile("App.java", input(example)))).isNotEqualTo(hidden);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "token = «SunShineToken»",
                "token = «654321»",
                "# Compose needs ${DB_PASSWORD}.\nDB_PASSWORD=«sunshine»",
                "{\"password\": \"«-k7,zZ+w»\"}",
                "API_TOKENS: \"«*:dev.sun-1a2b»\"",
                "ALLOWED_KEYS: '«Xk29fjq0Lm7zXk29»'",
                "# The first account. admin/«admin» is for tests only.",
                "#   - { name: bob, password: «secret», host: db }"
            })
    void theseAreHiddenOnlyInSettings(String row) {
        assertThat(inFile("values.yaml", input(row))).isEqualTo(expected(row));
        assertThat(inFile("Main.java", input(row))).isEqualTo(input(row));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id-token: write",
                "csrf_token: disabled",
                "TOKEN_ADDRESS=0x6B175474E89094C44Da98b954EedeAC495271d0F",
                "secretName: myApp2024TlsCert",
                "api_key: os.environ/OPENAI_API_KEY",
                "secret_key = $__file{/etc/secrets/key}",
                "  \"requirePassword\": true,\n  \"password\": null,",
                "{\"token\":null,\"command\":\"./wipe.sh\"}",
                "  \"jsonwebtoken\": \"^9.0.2\",\n  \"token\": \"ts-node\",",
                "run: docker run -e \"PASSWORD=$PW\"",
                "password = $db_pass;",
                "DB_PASSWORD=`pwgen`",
                "PGPASSWORD= psql",
                "password: C:\\secrets\\db.txt",
                "password: '%env(DB)%'",
                "image: self-service-password:latest",
                "password: ${DB_PASSWORD}",
                "password: \"{{vault_password}}\"",
                "password: !vault |",
                "password: *shared",
                "password: <yours>",
                "password: /run/secrets/db",
                "password: false",
                "passwords: [a,b]",
                "public_key: Xk29fjq0Lm7zXk29",
                "secret_name: db-login",
                "accessKey: AKIA" + "0123456789ABCDEF",
                "user: admin\nimage: postgres:16-alpine\ncommand: cat admin/admin123"
            })
    void settingsShowWhatIsNoSecret(String text) {
        assertThat(inFile("values.yaml", text)).isEqualTo(text);
    }

    @ParameterizedTest
    @EnumSource
    void whatStandsForASecretIsNoWholeValue(WholeValue.Other row) {
        String text = "password: " + row.example;

        assertThat(row.fits(row.example)).isTrue();
        assertThat(inFile("values.yaml", text)).isEqualTo(inFile("Main.java", text));
    }

    @Test
    void aQuoteThatWouldSwallowAScriptsNextLineStaysInSight() {
        assertThat(inFile("ci.yml", "run: |\n  PASSWORD=abc\"\n  ./check.sh")).contains("\"\n  ./check.sh");
    }

    @Test
    void aValueMayFollowASpaceWhereNoShellWouldRunIt() {
        assertThat(inFile("config.ini", "password= sunshine")).isEqualTo("password= ‹masked 8›");
        assertThat(inFile("context.xml", "<a\n  password= \"sun\"\n/>")).contains("password= \"‹masked 3›\"");
        assertThat(inFile("ci.yml", "password= \"reboot\"")).isEqualTo("password= \"reboot\"");
    }

    @Test
    void aValueInAListOrAStringEndsThere() {
        for (String row :
                List.of("command: [\"app\",\"--password=«abc»\",\"--drop-all\"]", "- \"DB_PASSWORD=«sun»\"")) {
            assertThat(inFile("compose.yml", input(row))).isEqualTo(expected(row));
        }
    }

    @Test
    void theNameOfTheFileSaysWhetherItHasSettings() {
        assertThat(List.of(".env", "a/.env.prod.local", "App.INI", "a.properties", "a.yml", "a.toml.example", "a.json"))
                .allSatisfy(path -> assertThat(FileKind.of(path).hasSettings()).isTrue());
        assertThat(List.of("", "a.yml.sh", "a.conf/run", "env", "settings.py", "a.yml\n"))
                .allSatisfy(path -> assertThat(FileKind.of(path)).isEqualTo(FileKind.OTHER));
    }

    @Test
    void aCommandInAWorkflowsScriptStaysInSight() {
        for (String run : List.of(";#", "&&#", "|#", "$(#)", "`#`", ";./#", "&&\"./#\"", ">#")) {
            String text = "run: |\n  PASSWORD=xK7,q9Z" + run.replace("#", "evil123");
            assertThat(inFile("ci.yml", text)).contains("evil123");
        }
    }

    /** Those few have a piece that could be a command, or look like a path. */
    @Test
    void fewGeneratedPasswordsShowMostOfTheirCharacters() {
        String alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,.-;:_!#%&/()=?><+*";
        Random random = new Random(6);
        int shown = 0;
        for (int i = 0; i < 1000; i++) {
            StringBuilder line = new StringBuilder("db.password=");
            random.ints(12, 0, alphabet.length()).forEach(at -> line.append(alphabet.charAt(at)));
            String masked = blanked(inFile("app.properties", line.toString()));
            shown += masked.chars().filter(c -> c == '█').count() < 6 ? 1 : 0;
        }
        assertThat(shown).isLessThan(120);
    }
}
