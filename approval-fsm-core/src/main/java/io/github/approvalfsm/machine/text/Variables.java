package io.github.approvalfsm.machine.text;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the parts of one request do with variables. Names are in lower case. */
final class Variables {
    /** A stretch to mask. A shell could get at it by its name, by cutting up a text, or by taking an argument. */
    record Secret(int start, int end, String name, boolean inText, boolean inArgument) {}

    static final Pattern READ = Pattern.compile("(?:\\$(?:env:|[{(])?|%(?=\\w++%))(\\w++|[@*])[})%]?");
    /** A command's output, a slice of a variable, or the variable that another one names. */
    private static final Pattern COMPUTED = Pattern.compile("(?<!`)`(?!`)|\\$\\(|\\$\\{(?!\\w++})");
    /** After a variable, these show that it is assigned to or is only the start of something. */
    private static final Pattern GOES_ON = Pattern.compile(" ?=|->|[/\\[]");

    private final Set<String> read = new HashSet<>();
    /** Read where a command, a file or a host goes. */
    final Set<String> operands = new HashSet<>();
    /** Some variable may be run, and any other that is read may have been copied into it. */
    private boolean runsVariable;
    /** A script runs a variable, which a loop or a function may have filled from any argument. */
    private boolean runsArgument;
    /** Text that is put together on the way is run. */
    boolean runsText;

    void note(CharSequence text, int at, ShellContext shell) {
        boolean isRun = shell.mayBeCommand() && !shell.mayBeHost();
        if (isRun && Values.end(COMPUTED, text, at) > 0) {
            runsVariable = true;
            runsText |= text.charAt(at) == '$' || shell.isCommand(); // Markdown starts lines with backticks too.
        }
        Matcher variable = READ.matcher(text).region(at, text.length());
        if (variable.lookingAt()) {
            String name = variable.group(1).toLowerCase(Locale.ROOT);
            boolean whole = Values.end(GOES_ON, text, variable.end()) < 0;
            read.add(name);
            runsVariable |= isRun && whole;
            runsArgument |= isRun && whole && !shell.afterJsonName && Values.at(text, at - 1) != '(';
            if (shell.mayBeFile(false) || Values.at(text, at - 1) == '@' || (shell.mayBeCommand() && whole)) {
                operands.add(name);
            }
        }
    }

    boolean mayRun(Secret secret) {
        return operands.contains(secret.name())
                || ((runsVariable || runsText) && read.contains(secret.name()))
                || (runsText && secret.inText())
                || (runsArgument && secret.inArgument());
    }
}
