package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private static final Commands LISTED =
            Commands.of("git status", " git  diff ", "ls *", "grep *", "./mvnw -q test *", "echo 'a b' '*'");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git status",
                "  git   status ",
                "git 'status'",
                "git sta\"tus\"",
                "ls",
                "ls -la src/main '我的 文件' ''",
                "git status&&git diff||ls;ls|grep a",
                "./mvnw -q test -Dtest='A*,B#c' 2>&1 | grep -E \"FAIL\\|ERROR\"",
                "git status >/dev/null 2>/dev/null",
                "grep 'a; rm -rf $(data) `x` \\' b",
                "echo \"a b\" \"*\""
            })
    void aChainOfListedCommandsIsCovered(String line) {
        assertThat(LISTED.covers(line)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "git",
                "git statusx",
                "git status -s",
                "git status ''",
                "'git status'",
                "'git' status",
                "GIT status",
                "git -C . status",
                "lsof",
                "/tmp/ls",
                "echo a b '*'",
                "echo 'a b' c",
                "git status && rm -rf data",
                "rm -rf data; git status",
                "ls | sh",
                "ls & rm data",
                "ls &",
                "ls;",
                "ls ;; ls",
                "ls |& ls",
                "| ls",
                "ls\nrm data",
                "ls \\\nrm",
                "ls\rrm",
                "ls 'a\nb'",
                "ls $(rm data)",
                "ls \"$(rm data)\"",
                "ls \"`rm data`\"",
                "ls <(rm data)",
                "ls $HOME",
                "ls ~",
                "ls *",
                "ls {a,b}",
                "ls =ls",
                "ls ''=ls",
                "ls \"!!\"",
                "ls \"a\\\" ; rm data ; \\\"\"",
                "ls 'open",
                "ls # '",
                "ls > data",
                "ls >/dev/null/../../data",
                "ls 2>&1x",
                "ls a>/dev/null",
                "2>&1 ls",
                "PATH=. ls",
                "(ls)",
                "cd /etc && ls",
                "ls '\u202e'",
                "ls '\ud800'",
                "ls\u00a0a",
                "ls ； rm data"
            })
    void anythingElseIsNot(String line) {
        assertThat(LISTED.covers(line)).isFalse();
    }

    @Test
    void aPolicyAsksAboutWhatIsNotCovered() {
        Commands reading = Commands.of("git status", "tail *");
        ToolPolicy policy = ToolPolicy.askAlways().allowIf("shell", call -> reading.covers(call.argument("command")));

        assertThat(List.of("git status | tail -n 5", "git status && rm -rf data"))
                .extracting(line -> policy.effectOn(ToolCall.of("shell", "{\"command\":\"" + line + "\"}")))
                .containsExactly(ToolPolicy.Effect.ALLOW, ToolPolicy.Effect.ASK);
    }

    @Test
    void aLineHasAtMost4000Characters() {
        for (String piece : List.of("a", "''", "\"\\a\"", " a", ";ls")) {
            String longest = ("ls a" + piece.repeat(3996 / piece.length()));

            assertThat(longest).hasSize(4000);
            assertThat(LISTED.covers(longest)).isTrue();
            assertThat(LISTED.covers(longest + "a")).isFalse();
        }
        assertThat(LISTED.covers("ls \"" + "\\a".repeat(1990) + "\"")).isTrue();
    }

    @Test
    void onlyALeadingCdBeforeAndIsPutToTheCaller() {
        List<String> folders = new ArrayList<>();

        assertThat(LISTED.covers("cd 'my app' && ls", folders::add)).isTrue();
        assertThat(List.of(
                        "cd a",
                        "cd a; ls",
                        "cd a || ls",
                        "cd a | ls && ls",
                        "cd && ls",
                        "cd '' && ls",
                        "cd - && ls",
                        "cd +1 && ls",
                        "cd a b && ls",
                        "ls && cd a && ls"))
                .noneMatch(line -> LISTED.covers(line, folders::add));
        assertThat(folders).containsExactly("my app");
        assertThat(LISTED.covers("cd a && cd b && ls", folder -> true)).isFalse();
        assertThat(LISTED.covers("cd a && rm b", folder -> true)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bash *",
                "/bin/sh -c *",
                "BASH *",
                "python3.12 *",
                "python -m *",
                "node -e *",
                "sudo *",
                "sudo -E bash -lc *",
                "sudo -u root *",
                "sudo -n -u app bash *",
                "ssh -p 22 db1 *",
                "su app -c *",
                "env CI=1 *",
                "timeout 60s *",
                "xargs -n 1 *",
                "eval *",
                "printf *",
                "test -f *",
                ". *",
                "cd *"
            })
    void aPatternThatWouldRunAnythingIsRefused(String pattern) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Commands.of("ls", pattern))
                .withMessageContainingAll(pattern, "any code");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "python -m pytest *",
                "bash build.sh *",
                "timeout 60 mvn *",
                "node --version",
                "shasum *",
                "bin/test *"
            })
    void oneThatNamesWhatItRunsIsTaken(String pattern) {
        assertThat(Commands.of(pattern).covers(pattern.replace("*", "a"))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "*", "ls*", "git * status", "ls *.java", "git:*", "a && b", "ls 2>&1", "CI=1 make", "time *"
            })
    void aPatternThatIsNotOnePlainCommandIsRefused(String pattern) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Commands.of(pattern))
                .withMessageContaining("\"" + pattern + "\" is no pattern");
    }

    @Test
    void thereMustBeAPattern() {
        assertThatIllegalArgumentException().isThrownBy(Commands::of).withMessageContaining("no pattern");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sudo -u app ls", "ssh db1 uptime", "python -u report.py"})
    void aWrapperThatNamesItsProgramMayTakeAnyArguments(String start) {
        assertThat(Commands.of(start + " *").covers(start + " x")).isTrue();
    }
}
