package io.github.approvalfsm.gate;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells whether a shell line runs only commands that you have listed. It is immutable, and any thread may use it.
 *
 * <pre>{@code
 * Commands reading = Commands.of("git status", "tail *");
 * reading.covers("git status 2>&1 | tail -n 5");  // true
 * reading.covers("git status && rm -rf data");    // false
 * }</pre>
 *
 * <p>A line is covered only if it is plain words, in parts that are joined by {@code &&}, {@code ||}, {@code ;} or
 * {@code |}, and each part equals a pattern, word for word. An argument may be quoted, and must be if it has anything but
 * ASCII letters, digits and {@code _-./:,+@%=}. A part may also have {@code 2>&1}, {@code 2>/dev/null} and
 * {@code >/dev/null}. No other line is covered, such as one with a variable, a substitution, a wildcard, an escape, a
 * line break or more than 4,000 characters.
 *
 * <p>So use it only to allow. A rule that denied what it covers would miss every other way to write the same command.
 * It is for bash, dash and zsh, and not for the shells of Windows.
 */
public final class Commands {
    /**
     * Shells, interpreters, wrappers that run their arguments, and builtins that change what the next command does. It
     * catches a slip, and cannot be complete. A name may have a folder and a version, as in {@code /usr/bin/python3.12}.
     * The last few look harmless, but bash runs a substitution in the name that it gets with {@code test -v 'a[$(b)]'}.
     */
    private static final Pattern RUNS_ANYTHING = Pattern.compile(
            "(?:.*/)?(?:(?:a|ba|c|da|fi|k|mk|tc|z)?sh|busybox|cmd|powershell|pwsh"
                    + "|[gmn]?awk|bun|deno|groovy|java|jshell|lua|node|nodejs|osascript|perl|php|pypy|python|rscript|ruby"
                    + "|bunx|chroot|doas|env|flock|ionice|nice|nohup|npx|nsenter|parallel|setsid|ssh|stdbuf|strace|su"
                    + "|sudo|time|timeout|unshare|uvx|watch|xargs"
                    + "|\\.|alias|builtin|cd|command|eval|exec|hash|pushd|set|source|trap)[\\d.]*(?:\\.exe)?"
                    + "|let|print|printf|read|test|unset",
            Pattern.CASE_INSENSITIVE);

    /** An option, an amount or a variable, as in {@code sh -c}, {@code timeout 60s} and {@code env CI=1}. */
    private static final Pattern SETTING = Pattern.compile("-.*|[\\d.]+[smhd]?|\\w+=.*");

    /** A wrapper with the user, host or file that it takes before its command, as in {@code sudo -u app} and {@code ssh db1}. */
    private static final Pattern WRAPPER_WITH_TARGET =
            Pattern.compile("\\b(sudo|doas)(?: -\\S+)*?(?: (?:-[ug]|--user|--group) \\S+)+"
                    + "|\\b(ssh|su|flock|chroot)(?: -\\S+| \\d+)*+ \\S+");

    private record Command(List<String> words, boolean takesMore) {
        boolean covers(List<String> part) {
            return words.equals(takesMore && part.size() > words.size() ? part.subList(0, words.size()) : part);
        }
    }

    private final List<String> patterns;
    private final List<Command> commands;

    private Commands(List<String> patterns) {
        this.patterns = patterns;
        commands = patterns.stream().map(Commands::read).toList();
    }

    /**
     * Takes patterns that are one command each. A last word {@code *} admits any further arguments, or none. That
     * trusts the program with all its options and with any file: {@code git diff *} covers
     * {@code git diff --output=pom.xml}.
     *
     * @throws IllegalArgumentException if there is no pattern, if one is not a single command of plain words, or if one
     *     is only a shell, an interpreter or a wrapper with {@code *}, such as {@code bash -c *} or {@code sudo *}
     */
    public static Commands of(String... patterns) {
        if (patterns.length == 0) {
            throw new IllegalArgumentException("there is no pattern; give at least one, such as \"git status\"");
        }
        return new Commands(Stream.of(patterns)
                .map(pattern ->
                        Objects.requireNonNull(pattern, "a pattern is null").strip())
                .toList());
    }

    /** Returns whether the line is a chain of plain words in which every part equals a pattern. */
    public boolean covers(String line) {
        return covers(line, folder -> false);
    }

    /**
     * Does as {@link #covers(String)}, but the line may also start with {@code cd}, a folder and {@code &&}.
     *
     * @param mayEnter gets that folder without its quotes, and says whether the commands may run there
     */
    public boolean covers(String line, Predicate<String> mayEnter) {
        return Chain.read(Objects.requireNonNull(line, "line is null"))
                .filter(chain -> chain.parts().stream()
                        .skip(startsByEntering(chain, mayEnter) ? 1 : 0)
                        .allMatch(part -> commands.stream().anyMatch(command -> command.covers(part))))
                .isPresent();
    }

    /** Returns the patterns, each in quotes. */
    @Override
    public String toString() {
        return patterns.stream().collect(Collectors.joining("\", \"", "\"", "\""));
    }

    /** To {@code cd}, a word such as {@code -} or {@code +1} means a folder in which the shell was earlier. */
    private static boolean startsByEntering(Chain chain, Predicate<String> mayEnter) {
        List<String> first = chain.parts().get(0);
        return first.size() == 2
                && first.get(0).equals("cd")
                && first.get(1).matches("[^-+].*")
                && chain.operators().indexOf("&&") == 0
                && mayEnter.test(first.get(1));
    }

    private static Command read(String pattern) {
        boolean takesMore = pattern.endsWith(" *");
        List<String> words = Chain.read(takesMore ? pattern.substring(0, pattern.length() - 1) : pattern)
                .filter(chain -> chain.operators().isEmpty() && !chain.isRedirected())
                .orElseThrow(() -> new IllegalArgumentException("\"" + pattern + "\" is no pattern. Write one program"
                        + " and its arguments as plain words, such as \"git status\" or \"ls *\". A * may only be the"
                        + " last word, and there may be no operator, redirection, variable or keyword of the shell"))
                .parts()
                .get(0);
        String[] withoutTargets = WRAPPER_WITH_TARGET
                .matcher(String.join(" ", words))
                .replaceAll("$1$2")
                .split(" ");
        if (takesMore
                && Stream.of(withoutTargets)
                        .allMatch(RUNS_ANYTHING.asMatchPredicate().or(SETTING.asMatchPredicate()))) {
            throw new IllegalArgumentException("\"" + pattern + "\" would let any code run. Name what it may run, as in"
                    + " \"python -m pytest *\" or \"timeout 60 mvn test\"");
        }
        return new Command(words, takesMore);
    }
}
