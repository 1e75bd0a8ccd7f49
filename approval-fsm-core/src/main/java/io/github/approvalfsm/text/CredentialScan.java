package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Values.at;
import static io.github.approvalfsm.text.Values.end;

import io.github.approvalfsm.text.Places.Kind;
import io.github.approvalfsm.text.Places.Place;
import io.github.approvalfsm.text.Variables.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One pass over a text, which looks each word up in {@link Places} and {@link Shapes} and notes the variables. */
final class CredentialScan {
    private static final Pattern RUNNING_CALL =
            Pattern.compile("(?<=system|exec|eval|open|run|call|spawn|Sync|rmtree|remove|unlink|64decode)"
                    + "\\([^,;\n()]{1,80}+(?:\\([^,;\n()]{1,80})?");
    private static final Pattern SWITCH = Pattern.compile("--?(?:no|ask|use|with|show|reset|prompt|skip)-.*");
    private static final Pattern NOT_IN_NAME = Pattern.compile("(?:_?\\d|_prod|_dev|_test|_base|_value)$|(?!^-)[_-]");
    private static final Pattern AFTER_FIELD = Pattern.compile("(?<=(?i:value|default)[\\s:?=\"']{1,40})");
    private static final Pattern COOKIES = Pattern.compile("(?<=(?i:cookie)|-b)[\"':= ]{1,4}+[^\"'\n\r|&]*+");
    /** After these a token is a variable, a host or a file. */
    private static final Pattern AS_NAME =
            Pattern.compile("(?<=[$%.@~*?\\]}]|\\$\\{|(?i:path|file|dir|host)[\"':=]{1,3})");

    private static final Pattern KEY_HEADER =
            Pattern.compile(" [A-Z ]{0,10}PRIVATE KEY[A-Z ]{0,6}-----(?:\\s.{1,20}: .{1,60}){0,2}");
    private static final Pattern KEY_LINE = Pattern.compile("[\r\n]++[-+]?[ \t]*+([A-Za-z0-9+/]++=*+)(?=[\r\n])");

    private final CharSequence text;
    private final Variables variables;
    private final ShellContext shell = new ShellContext();
    private final List<Secret> found = new ArrayList<>();
    private int cookiesUntil;
    private int variableInPlace = -1;
    private int valueStart;
    private int valueEnd;
    /** The last value that a name announced, until the scan gets there and sees whether it may be a command. */
    private @Nullable Secret announced;

    CredentialScan(CharSequence text, Variables variables) {
        this.text = text;
        this.variables = variables;
    }

    List<Secret> scan() {
        for (int at = 0; at < text.length(); at = Values.isWordPart(text.charAt(at)) ? word(at) : sign(at)) {
            if (announced != null && at >= valueStart) {
                boolean apart = at(text, at - (Values.isQuote(at(text, at - 1)) ? 2 : 1)) <= ' ';
                if (at > valueStart || !apart || !shell.mayBeDisguise()) {
                    found.add(announced);
                }
                announced = null;
            }
        }
        return found;
    }

    private int sign(int at) {
        char c = text.charAt(at);
        if ((c == '$' && (at != variableInPlace || shell.printing)) || c == '%' || c == '`') {
            variables.note(text, at, shell);
        } else if (c == '(' && end(RUNNING_CALL, text, at) > 0) {
            String operand = lower(at, end(RUNNING_CALL, text, at));
            variables.operands.addAll(List.of(operand.split("\\W+", -1)));
        } else if ((c == ':' || c > '~') && at > 0 && Places.BY_LAST_LETTER.containsKey(c)) {
            named(lower(at - 1, at + 1), "-", at, at + 1);
        }
        shell.sign(at(text, at - 1), c, at(text, at + 1));
        return at + 1;
    }

    private int word(int start) {
        int end = start;
        while (Values.isWordPart(at(text, end))) {
            end++;
        }
        String word = lower(start, end);
        boolean startsArgument = at(text, start - 1) <= ' ' || Values.isQuote(at(text, start - 1));
        if (start >= valueEnd && (end - start >= Shapes.LONG || at(text, end) == '.')) {
            shaped(start);
        }
        if (word.endsWith("-----begin")) {
            privateKey(end);
        } else if (start >= cookiesUntil && (word.endsWith("cookie") || (word.equals("-b") && shell.mayBeHost()))) {
            cookiesUntil = end(COOKIES, text, end);
        } else if (start < cookiesUntil && at(text, end) == '=') {
            place(Places.COOKIE, word, end);
        } else if (word.charAt(0) == '-' && startsArgument && !shell.mayBeFile(true)) {
            Places.BY_PROGRAM.getOrDefault(shell.program, List.of()).forEach(option -> place(option, "-", start));
        }
        boolean plain = word.indexOf('_') < 0 && word.lastIndexOf('-') <= 0 && at(text, end - 1) > '9';
        named(plain ? word : NOT_IN_NAME.matcher(word).replaceAll(""), word, start, end);
        variables.runsText |= shell.word(at(text, start - 1), word, at(text, end));
        return end;
    }

    /** Tries the rows for {@code name}, which is {@code word} as the table spells it. */
    private void named(String name, String word, int start, int end) {
        boolean windowsOption = at(text, start - 1) == '/' && at(text, start - 2) == ' ' && at(text, end) == ':';
        boolean isOption = word.charAt(0) == '-';
        boolean isOperand = !windowsOption && (shell.mayBeFile(isOption) || (!isOption && shell.operandsToGo > 1));
        if (isOperand || (isOption && SWITCH.matcher(word).matches())) {
            return;
        }
        for (Place place : Places.BY_LAST_LETTER.getOrDefault(at(name, name.length() - 1), List.of())) {
            if (place.isFor(name) && place(place, word, end)) {
                return;
            }
        }
    }

    /** Returns whether the row has dealt with the name that ends at {@code nameEnd}. */
    private boolean place(Place place, String name, int nameEnd) {
        int gapEnd = nameEnd < valueEnd ? -1 : end(place.gap(), text, nameEnd);
        if (gapEnd < 0 || place.kind() == Kind.NOTHING) {
            return gapEnd >= 0;
        }
        int start = Values.isQuote(at(text, gapEnd)) ? gapEnd + 1 : gapEnd;
        int variableEnd = at(text, start + 1) == '(' ? -1 : end(Variables.READ, text, start);
        boolean isOption = name.charAt(0) == '-';
        // A variable that is only passed on as a secret is not run, but one that is copied may be.
        boolean mayCopy = shell.assigning || (at(text, nameEnd) == '=' && !isOption) || shell.operandsToGo > 0;
        if (variableEnd > 0 && Values.isFollowed(text, place, variableEnd) && (!mayCopy || shell.mayBeHost())) {
            variableInPlace = start;
        }
        int end = Values.secretEnd(text, place, start);
        if (end > 0) {
            boolean isChosen = !Shapes.isGenerated(text.subSequence(start, end).toString());
            boolean isKept = shell.assigning || !(isOption || shell.program.equals("curl"));
            boolean inText = shell.printing || name.equals("echo") || (isChosen && isKept);
            boolean inArgument = isChosen && !(at(text, nameEnd) == '=' && gapEnd == nameEnd + 1 && !isOption);
            announced = secret(place.kind(), start, end, name, inText, inArgument);
            valueStart = start;
            valueEnd = end;
            shell.operandsToGo = isOption && shell.operandsToGo == 1 && shell.mayBeHost() ? 0 : shell.operandsToGo;
        }
        return end > 0;
    }

    /** A token of 20 characters or more keeps its issuer's prefix and its last four. */
    private Secret secret(Kind kind, int start, int end, String name, boolean inText, boolean inArgument) {
        boolean whole = kind == Kind.PASSWORD || end - start < 20;
        int from = whole ? start : Math.max(start, end(Shapes.PREFIX, text, start));
        return new Secret(from, whole ? end : end - 4, name, end(AFTER_FIELD, text, start) >= 0, inText, inArgument);
    }

    private void shaped(int start) {
        int body = end(Shapes.PREFIX, text, start);
        int end = body < 0 || end(AS_NAME, text, start) >= 0 ? -1 : end(Shapes.BODY, text, body);
        if (end < 0 || end(Values.FREE, text, end) < 0) {
            return;
        }
        String value = text.subSequence(body, end).toString();
        boolean inElement = at(text, end) == '<' && at(text, end + 1) == '/';
        boolean isFile = shell.mayBeFile(at(text, start - 1) == '=') && !inElement;
        boolean isRun = shell.isCommand() || (shell.mayBeCommand() && at(text, end + 1) == '-');
        if (!isFile && !isRun && Shapes.isGenerated(value) && !Shapes.isNoSecret("x" + value)) {
            found.add(secret(Kind.KEY, start, end, shell.assigning ? shell.assigned : "-", shell.printing, false));
        }
    }

    /** Anyone can write the header, so each line has to look like a key by itself. */
    private void privateKey(int afterBegin) {
        Matcher line = KEY_LINE.matcher(text);
        boolean inBody = false;
        int at = end(KEY_HEADER, text, afterBegin);
        while (at >= 0 && line.region(at, text.length()).lookingAt()) {
            String key = line.group(1);
            // A padded last line is no command, but one in capitals could clear a variable that matters.
            boolean padded = key.endsWith("=") && key.chars().anyMatch(Character::isLowerCase);
            inBody |= key.length() >= 40;
            at = line.end();
            if (inBody && (Shapes.isBase64(key) || (!key.contains("/") && (key.length() >= 40 || padded)))) {
                found.add(new Secret(line.start(1), at, "-", false, false, false));
            }
        }
    }

    private String lower(int start, int end) {
        return text.subSequence(start, end).toString().toLowerCase(Locale.ROOT);
    }
}
