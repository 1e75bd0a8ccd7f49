package io.github.approvalfsm.gate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A shell line that bash, dash and zsh all read as the same literal words. This is no parser: it knows a few exact
 * forms, and any other line is no chain.
 *
 * @param parts the words of each command, without their quotes
 * @param operators what stands between each part and the next
 * @param isRedirected whether a part drops its output or joins its errors to it, which its words do not show
 */
record Chain(List<List<String>> parts, List<String> operators, boolean isRedirected) {
    static final int LONGEST_LINE = 4000;

    /** Words that a shell reads as grammar where a command starts. Those after {@code while} are zsh's. */
    static final Set<String> RESERVED =
            Set.of(("case coproc do done elif else esac fi for function if in select then time until while"
                            + " - declare end export float foreach integer local nocorrect noglob readonly repeat typeset")
                    .split(" "));

    /** Unquoted, as in {@code --format=%h}. */
    private static final String BARE = "[\\w./:,+@%=-]++";

    private static final String UNSEEN = "\\p{C}\\p{Zl}\\p{Zp}";
    private static final String SINGLE_QUOTED = "'[^'" + UNSEEN + "]*+'";

    /** A backslash must be one that the shell leaves alone, as in {@code "a\|b"}. */
    private static final String DOUBLE_QUOTED = "\"(?:[^\"$`!\\\\" + UNSEEN + "]|\\\\(?![\"\\\\]))*+\"";

    /** Where a word starts with an equals sign, even after empty quotes, zsh puts a program's path in its place. */
    private static final String WORD =
            "(?!(?:''|\"\")*+=)(?:" + BARE + "|" + SINGLE_QUOTED + "|" + DOUBLE_QUOTED + ")++";

    private static final String REDIRECTION = "2>&1|2?>/dev/null";

    /** The next operator, redirection or word, with the spaces around it. */
    static final Pattern TOKEN = Pattern.compile(" *+(?:(?<operator>&&|\\|\\||;|\\|)|(?:(?<redirection>" + REDIRECTION
            + ")|(?<word>" + WORD + "))(?![^ &|;])) *+");

    private static final Pattern PROGRAM = Pattern.compile("[\\w./-]+");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");

    static Optional<Chain> read(String line) {
        return read(line, TOKEN);
    }

    /** Takes the tokens' pattern, so that a test can loosen it and see the shells disagree. */
    static Optional<Chain> read(String line, Pattern tokens) {
        if (line.length() > LONGEST_LINE) {
            return Optional.empty();
        }
        List<List<String>> parts = new ArrayList<>();
        List<String> operators = new ArrayList<>();
        List<String> words = new ArrayList<>();
        boolean isRedirected = false;
        Matcher token = tokens.matcher(line);
        for (int at = 0; at < line.length(); at = token.end()) {
            if (!token.region(at, line.length()).lookingAt() || (words.isEmpty() && !isProgram(token))) {
                return Optional.empty();
            }
            if (token.group("word") != null) {
                words.add(QUOTED.matcher(token.group("word")).replaceAll(Chain::withoutQuotes));
            } else if (token.group("operator") != null) {
                operators.add(token.group("operator"));
                parts.add(List.copyOf(words));
                words.clear();
            } else {
                isRedirected = true;
            }
        }
        parts.add(words);
        return words.isEmpty() ? Optional.empty() : Optional.of(new Chain(parts, operators, isRedirected));
    }

    private static boolean isProgram(Matcher token) {
        String word = token.group("word");
        return word != null && PROGRAM.matcher(word).matches() && !RESERVED.contains(word);
    }

    private static String withoutQuotes(MatchResult quoted) {
        return Matcher.quoteReplacement(
                quoted.group().substring(1, quoted.group().length() - 1));
    }
}
