package io.github.approvalfsm.machine.text;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The ways in which a text may use a value somewhere else than where it stands. Names are in lower case. */
final class Indirection {
    /** Written without a word boundary, which takes quadratic time on a run of combining marks. */
    private static final Pattern RUNS_TEXT =
            Pattern.compile("(?:\\|\\s*+(?:sudo|xargs|[a-z]{0,2}sh)|(?<!\\w)eval)(?!\\w)");

    private final Set<String> read = new HashSet<>();
    private final Set<String> operands = new HashSet<>();
    private final boolean runsText;

    Indirection(String text) {
        runsText = RUNS_TEXT.matcher(text).find();
        ShellContext shell = new ShellContext();
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            int end = Shapes.runEnd(text, at, "_-");
            if (end > at) {
                shell.word(text.substring(at, end).toLowerCase(Locale.ROOT), Shapes.at(text, end));
            } else if (c == '$' || c == '%') {
                variable(text, Shapes.skip(text, at + 1, "{"), shell);
            } else {
                shell.sign(c);
            }
            at = Math.max(end, at + 1);
        }
    }

    private void variable(String text, int start, ShellContext shell) {
        int end = Shapes.runEnd(text, start, "_");
        if (Shapes.at(text, Shapes.skip(text, end, " ")) == '=') {
            return; // PowerShell and PHP assign like this.
        }
        String name = text.substring(start, end).toLowerCase(Locale.ROOT);
        read.add(name);
        if (shell.mayBeCommandOrFile()) {
            operands.add(name);
        }
    }

    /** Whether the variable is read at all, or the text is fed to a shell. */
    boolean mayUse(String name) {
        return runsText || read.contains(name);
    }

    /** Whether the variable is read where a command or a file's name goes. */
    boolean usesAsOperand(String name) {
        return operands.contains(name);
    }
}
