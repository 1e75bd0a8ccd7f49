package io.github.approvalfsm.text;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the parts of one request do with variables. Names are in lower case. */
final class Variables {
    /** A stretch to mask. Code could get at it by its name or field, by cutting up a text, or as an argument. */
    record Secret(int start, int end, String name, boolean inField, boolean inText, boolean inArgument) {}

    static final Pattern READ = Pattern.compile("(?:\\$(?:env:|[{(])?|%(?=\\w++%))(\\w++|[@*])[})%]?");
    /** A command's output, a slice of a variable, or the variable that another one names. */
    private static final Pattern COMPUTED = Pattern.compile("(?<!`)`(?!`)|\\$\\(|\\$\\{(?!\\w++})");
    /** After a variable, these show that it is assigned to or is only the start of something. */
    private static final Pattern GOES_ON = Pattern.compile(" ?=|->|[/\\[]");
    /** After a variable, these end an argument. A test such as {@code [ -z "$A" ]} does nothing with it. */
    private static final Pattern ENDS = Pattern.compile("(?<!\\))(?=[\\s\"';&|])(?![\"']? ])");
    /** After a variable, these turn its value into a script. */
    private static final Pattern UNPACKED = Pattern.compile("[\"']? ?(?:\\| ?base64 -[dD-]|>>? ?\\S{1,80}\\.sh)");

    private final Set<String> read = new HashSet<>();
    /** Read as a whole argument outside a secret's place, where any program may run it or act on it. */
    private final Set<String> arguments = new HashSet<>();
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
            int end = variable.end();
            boolean whole = Values.end(GOES_ON, text, end) < 0;
            read.add(name);
            runsVariable |= isRun && whole;
            runsArgument |= isRun && whole && !shell.afterJsonName && Values.at(text, at - 1) != '(';
            boolean isTarget = shell.mayBeFile(false) || Values.at(text, at - 1) == '@';
            if (isTarget || (shell.mayBeCommand() && whole) || Values.end(UNPACKED, text, end) > 0) {
                operands.add(name);
            } else if (whole && !shell.argumentStarted && !shell.printing && Values.end(ENDS, text, end) > 0) {
                arguments.add(name);
            }
        }
    }

    boolean mayRun(Secret secret) {
        return operands.contains(secret.name())
                || (secret.inField() && (operands.contains("value") || operands.contains("default")))
                || ((runsVariable || runsText) && read.contains(secret.name()))
                || ((runsText || arguments.contains(secret.name())) && secret.inText())
                || (runsArgument && secret.inArgument());
    }
}
