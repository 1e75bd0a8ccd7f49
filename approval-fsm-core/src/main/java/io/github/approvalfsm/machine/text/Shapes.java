package io.github.approvalfsm.machine.text;

import java.util.regex.Pattern;

/** Where a value ends and what it looks like. Every method reads only the value and the few characters after it. */
final class Shapes {
    /** The shortest value that can be told from a word by its looks. */
    static final int LONG = 16;

    private static final Pattern FIRST_DIRECTORY = Pattern.compile("/*+(?:[a-z]{3,}+|[A-Z][a-z]{4,}+)/|/++[a-z0-9]++/");

    /** Nearly all random text has these, and a path in camel case has none. */
    private static final Pattern TWO_CAPITALS = Pattern.compile("[A-Z]{2}");

    private Shapes() {}

    static char at(String text, int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : '\n';
    }

    static boolean isAlphanumeric(char c) {
        return kind(c) != 0;
    }

    static boolean isWordPart(char c) {
        return isAlphanumeric(c) || c == '_' || c == '-';
    }

    static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }

    /** Returns the end of the run of letters, digits and {@code others} from {@code start}. */
    static int runEnd(String text, int start, String others) {
        int end = start;
        while (isAlphanumeric(at(text, end))
                || others.indexOf(at(text, end)) >= 0
                || isPercentCode(text, end, others)) {
            end++;
        }
        return end;
    }

    /** Only values with a plus sign in their alphabet may be URL-encoded. A lone percent sign may start a variable. */
    private static boolean isPercentCode(String text, int index, String others) {
        return at(text, index) == '%'
                && others.indexOf('+') >= 0
                && Character.digit(at(text, index + 1), 16) >= 0
                && Character.digit(at(text, index + 2), 16) >= 0;
    }

    static int skip(String text, int start, String characters) {
        int end = start;
        while (end < text.length() && characters.indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        return end;
    }

    /** Skips one quote, however often it was JSON-escaped. */
    static int skipQuote(String text, int start) {
        int end = skip(text, start, "\\");
        return isQuote(at(text, end)) ? end + 1 : start;
    }

    /** Skips one line break, real or JSON-escaped. */
    static int skipBreak(String text, int start) {
        return skipControl(text, skipControl(text, start, '\r', 'r'), '\n', 'n');
    }

    static int skipTabs(String text, int start) {
        int end = start;
        while (skipControl(text, end, '\t', 't') > end) {
            end = skipControl(text, end, '\t', 't');
        }
        return end;
    }

    private static int skipControl(String text, int start, char real, char escaped) {
        int end = skip(text, start, "\\");
        return end < text.length() && text.charAt(end) == (end == start ? real : escaped) ? end + 1 : start;
    }

    /** Returns false if what follows makes the value part of a path, a host, a glob or a longer word. */
    static boolean standsFree(String text, int start, int end) {
        int next = end;
        while (skipQuote(text, next) > next) {
            next = skipQuote(text, next);
        }
        char c = at(text, next);
        if (c == '.' || c == '。') {
            char after = at(text, next + 1);
            return after == ' ' || after == '\n' || Character.isIdeographic(after);
        }
        boolean isLong = end - start >= LONG;
        return " \t\r\n;|&<>)`,}]，；、）”".indexOf(c) >= 0
                || (isLong && Character.isIdeographic(c))
                || (c == '\\' && skipBreak(text, next) > next && (isLong || next > end || startsName(text, next)));
    }

    /** After an escaped break comes a quote or a variable's name. After a Windows separator comes the rest of a word. */
    private static boolean startsName(String text, int escapedBreak) {
        // In JSON a separator is two backslashes, so one is always an escape.
        boolean jsonEscape = text.startsWith("{\"") && at(text, escapedBreak + 1) != '\\';
        return jsonEscape || kind(at(text, skipBreak(text, escapedBreak))) != 'a';
    }

    /** Long, and either unbroken or jumbled: nobody names a command or a host like that. */
    static boolean isGenerated(String value) {
        if (value.length() < LONG) {
            return false;
        }
        if (value.indexOf('/') >= 0) {
            return isBase64(value);
        }
        if (value.indexOf('.') >= 0) {
            return isDottedToken(value);
        }
        int run = 0;
        for (int i = 0; i < value.length() && run < 20; i++) {
            run = isAlphanumeric(value.charAt(i)) ? run + 1 : 0;
        }
        return run == 20 || (hasDigitAndLetter(value) && isJumbled(value));
    }

    /** A slash is in the base64 alphabet, so this has to tell a key from a path. */
    static boolean isBase64(String value) {
        int upper = count(value, 'A');
        int letters = upper + count(value, 'a');
        return upper * 4 >= letters
                && upper < letters
                && isJumbled(value)
                && TWO_CAPITALS.matcher(value).find()
                && !FIRST_DIRECTORY.matcher(value).lookingAt()
                && !value.contains("///")
                && value.chars().noneMatch(c -> c == '.' || c == '_' || c == '-');
    }

    /** A host or a file's name has words between its dots, and ends in a short one. */
    private static boolean isDottedToken(String value) {
        String[] parts = value.split("\\.", -1);
        for (String part : parts) {
            if (part.length() < LONG && count(part, 'a') == part.length()) {
                return false;
            }
        }
        return isGenerated(parts[parts.length - 1]);
    }

    static boolean hasDigitAndLetter(String value) {
        return count(value, '0') > 0 && count(value, 'a') + count(value, 'A') > 0;
    }

    static boolean hasUpperCase(String value) {
        return count(value, 'A') > 0;
    }

    private static boolean isJumbled(String value) {
        int changes = 0;
        for (int i = 1; i < value.length(); i++) {
            char before = kind(value.charAt(i - 1));
            char now = kind(value.charAt(i));
            changes += before != 0 && now != 0 && before != now ? 1 : 0;
        }
        return changes * 5 >= value.length();
    }

    private static int count(String value, char kind) {
        int count = 0;
        for (int i = 0; i < value.length(); i++) {
            count += kind(value.charAt(i)) == kind ? 1 : 0;
        }
        return count;
    }

    private static char kind(char c) {
        if (c >= 'a' && c <= 'z') {
            return 'a';
        }
        if (c >= 'A' && c <= 'Z') {
            return 'A';
        }
        return c >= '0' && c <= '9' ? '0' : 0;
    }
}
