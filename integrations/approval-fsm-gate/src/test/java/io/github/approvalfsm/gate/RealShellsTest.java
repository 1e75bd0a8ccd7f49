package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Has real shells run the lines that {@link Commands} accepts, and compares their words with those that it read. The
 * shells find no program, and each listed command is a function that only records its arguments. The property
 * {@code shells}, such as {@code bash,dash,zsh}, names the shells, and {@code seed} gives other lines.
 */
@EnabledOnOs({OS.LINUX, OS.MAC})
@Timeout(300)
class RealShellsTest {
    private static final List<String> PROGRAMS = List.of("git", "ls", "_x9");
    private static final Commands LISTED = Commands.of("git *", "ls *", "_x9 *");

    private static final List<String> PLAIN =
            List.of("a", "ab", "git", "ls", "2", "1", "-", "--x", ".", "..", "/", ":", ",", "+", "@", "%", "=", "done");
    private static final List<String> AWKWARD = List.of(
            " ", " ", "'", "\"", "''", "\"\"", "\\", "\\\\", "\\\"", "\\'", "\\n", "\\\n", "\n", "\t", "\r", "$",
            "$PATH", "${a}", "$(ls)", "$'a'", "`ls`", "`", "!", "!!", "#", "*", "?", "[a]", "~", "^", "{a,b}", "{", "}",
            "(", ")", "&", "&&", "|", ";", "=git", "é", "文", "😀", "\u00a0", "\u3000", "\u200b", "；", "“", "\u0001",
            "\u007f");
    private static final List<String> REDIRECTIONS =
            List.of(" 2>&1", " 2>/dev/null", " >/dev/null", "2>&1", ">/dev/null", " <a", " >a", " 2>&");

    /** Pipes are rare here, since each costs the shell two processes. */
    private static final List<String> JOINTS = List.of(
            " && ", "&&", " && ", " || ", "||", " || ", "; ", ";", " ; ", " | ", "|", " & ", "\n", ";;", " |& ");

    private static final String BETWEEN_WORDS = "\u001f";

    /** Each line runs twice, since what follows {@code &&} needs a success and what follows {@code ||} a failure. */
    private static final String RECORDER = """
            PATH=$PWD/nothing
            record() { printf '%s\\0' "$number$IFS$*" >&3; return "$result"; }
            try() { number=$1; for result in 0 1; do GUARD eval "$2"; done; wait; }
            exec 3>>../words
            """;

    @TempDir
    Path folder;

    static Stream<String> shells() {
        return Stream.of(System.getProperty("shells", "bash,dash").split(","));
    }

    @ParameterizedTest
    @MethodSource("shells")
    void everyAcceptedLineRunsTheWordsThatWereRead(String shell) throws Exception {
        List<String> lines = generate(10_000, REDIRECTIONS, LISTED::covers);

        assertThat(disagreements(shell, lines, Chain.TOKEN)).isEmpty();
        assertThat(folder.resolve("errors")).isEmptyFile();
        assertThat(Stream.concat(AWKWARD.stream(), Stream.of(" 2>&1", " >/dev/null", " | ", " || "))
                        .filter(piece ->
                                !Pattern.compile("\\p{C}").matcher(piece).find()))
                .allMatch(piece -> lines.stream().anyMatch(line -> line.contains(piece)), "is in an accepted line");
    }

    static Stream<Arguments> loosenings() {
        String bare = "[\\w./:";
        return Stream.of(
                Arguments.of("a variable in double quotes", "[^\"$`", "[^\"`"),
                Arguments.of("a backtick in double quotes", "[^\"$`", "[^\"$"),
                Arguments.of("any backslash in double quotes", "(?![\"\\\\])", ""),
                Arguments.of("a bare backslash", bare, bare + "\\\\"),
                Arguments.of("a bare variable", bare, bare + "$"),
                Arguments.of("a wildcard", bare, bare + "*"),
                Arguments.of("a tilde", bare, bare + "~"),
                Arguments.of("braces", bare, bare + "{}"),
                Arguments.of("a comment", bare, bare + "#"),
                Arguments.of("a single ampersand", bare, bare + "&"),
                Arguments.of("a line break", bare, bare + "\\n"),
                Arguments.of("a tab", bare, bare + "\\t"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("loosenings")
    void aLooserReadingIsCaught(String what, String strict, String loose) throws Exception {
        assertIsCaught("bash", strict, loose);
    }

    @Test
    @EnabledIfSystemProperty(named = "shells", matches = ".*zsh.*")
    void aLeadingEqualsSignIsCaughtByZsh() throws Exception {
        assertIsCaught("zsh", "(?!(?:''|\"\")*+=)", "");
    }

    @Test
    void noKeywordOfBashIsTakenForAProgram() throws Exception {
        run("bash", "compgen -k >../keywords");

        assertThat(Files.readAllLines(folder.resolve("keywords")))
                .contains("if")
                .allSatisfy(word -> assertThat(Chain.read(word + " a")).isEmpty());
    }

    /** These lines have no redirection, since a misread one could write to a file outside the test's folder. */
    private void assertIsCaught(String shell, String strict, String loose) throws Exception {
        assertThat(Chain.TOKEN.pattern()).containsOnlyOnce(strict);
        Pattern loosened = Pattern.compile(Chain.TOKEN.pattern().replace(strict, loose));
        List<String> lines = generate(
                1_000,
                List.of(""),
                line -> Chain.read(line, loosened)
                        .filter(chain -> chain.parts().stream().allMatch(part -> PROGRAMS.contains(part.get(0))))
                        .isPresent());

        assertThat(disagreements(shell, lines, loosened)).isNotEmpty().anyMatch(line -> !LISTED.covers(line));
    }

    private List<String> disagreements(String shell, List<String> lines, Pattern tokens) throws Exception {
        // Without "command", a syntax error would end dash. In zsh that word would look for a program.
        StringBuilder script = new StringBuilder(RECORDER.replace("GUARD", shell.equals("zsh") ? "" : "command"));
        script.append("IFS='" + BETWEEN_WORDS + "'\n");
        PROGRAMS.forEach(name -> script.append(name + "() { record " + name + " \"$@\"; }\n"));
        for (int i = 0; i < lines.size(); i++) {
            script.append("try " + i + " '" + lines.get(i).replace("'", "'\\''") + "'\n");
        }
        run(shell, script.toString());

        Map<String, Set<List<String>>> ran = new HashMap<>();
        String recorded = new String(Files.readAllBytes(folder.resolve("words")), StandardCharsets.UTF_8);
        for (String entry : recorded.split("\0", -1)) {
            List<String> words = List.of(entry.split(BETWEEN_WORDS, -1));
            ran.computeIfAbsent(words.get(0), number -> new HashSet<>()).add(words.subList(1, words.size()));
        }
        return IntStream.range(0, lines.size())
                .filter(i -> !Set.copyOf(
                                Chain.read(lines.get(i), tokens).orElseThrow().parts())
                        .equals(ran.get(String.valueOf(i))))
                .mapToObj(lines::get)
                .toList();
    }

    private void run(String shell, String script) throws IOException, InterruptedException {
        Path work = Files.createDirectory(folder.resolve("work"));
        Files.createFile(work.resolve("a"));
        Files.createFile(work.resolve("ab"));
        ProcessBuilder builder = new ProcessBuilder(
                        shell,
                        Files.writeString(folder.resolve("script"), script).toString())
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("errors").toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of("HOME", work.toString(), "LC_ALL", OS.MAC.isCurrentOs() ? "en_US.UTF-8" : "C.UTF-8"));
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }
    }

    private static List<String> generate(int count, List<String> redirections, Predicate<String> isAccepted) {
        Random random = new Random(Long.getLong("seed", 1));
        Set<String> lines = new LinkedHashSet<>();
        while (lines.size() < count) {
            StringBuilder line = new StringBuilder(part(random, redirections));
            while (random.nextInt(3) == 0) {
                line.append(pick(random, JOINTS)).append(part(random, redirections));
            }
            if (isAccepted.test(line.toString())) {
                lines.add(line.toString());
            }
        }
        return new ArrayList<>(lines);
    }

    private static String part(Random random, List<String> redirections) {
        StringBuilder part = new StringBuilder(pick(random, PROGRAMS));
        for (int pieces = random.nextInt(6); pieces > 0; pieces--) {
            String space = random.nextInt(3) == 0 ? "" : " ";
            part.append(
                    switch (random.nextInt(8)) {
                        case 0 -> pick(random, redirections);
                        case 1, 2 -> space + "'" + text(random) + "'";
                        case 3, 4 -> space + '"' + text(random) + '"';
                        default -> space + text(random);
                    });
        }
        return part.toString();
    }

    private static String text(Random random) {
        return Stream.generate(() -> pick(random, random.nextBoolean() ? PLAIN : AWKWARD))
                .limit(random.nextInt(4))
                .collect(Collectors.joining());
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
