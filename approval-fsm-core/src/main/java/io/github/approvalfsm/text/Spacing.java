package io.github.approvalfsm.text;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Knows which white space in one value is ordinary layout, and which could mislead. */
final class Spacing {
    private static final int TAB_WIDTH = 4;

    /** The inside of a box that is 80 columns wide. */
    private static final int WIDEST_IN_BLOCK = 78;

    private static final int WIDEST_IN_LINE = 32;
    private static final int MOST_BLANK_LINES = 5;
    private static final int LONGEST_TERMINATOR = 64;
    private static final String PAGE_BREAK = "\n\f\n";
    private static final Pattern HEREDOC = Pattern.compile("<<[-~]?[ \\t]*+[\"'\\\\]?([\\w.-]{1,64})");

    private final String text;
    private final boolean isOneLine;
    private final boolean isInDiff;
    private @Nullable Set<String> terminators;

    private Spacing(String text, boolean isInDiff) {
        this.text = text;
        this.isInDiff = isInDiff;
        isOneLine = text.indexOf('\n') < 0;
    }

    static Spacing ofValue(String text) {
        return new Spacing(text, false);
    }

    static Spacing ofLineInDiff(String text) {
        return new Spacing(text, true);
    }

    /** Judges the white space from {@code start} to {@code end}, which holds no line break. */
    boolean isOrdinaryGap(int start, int end) {
        int width = 0;
        for (int at = start; at < end; at++) {
            char c = text.charAt(at);
            if (c != ' ' && c != '\t') {
                return text.startsWith(PAGE_BREAK, start - 1);
            }
            width += c == '\t' ? TAB_WIDTH : 1;
        }
        if (isInDiff) {
            return width <= WIDEST_IN_BLOCK && end < text.length();
        }
        if (isOneLine) {
            // A path or a name with a space at either end is another one. A wider start is the indentation of code.
            return width <= WIDEST_IN_LINE && end < text.length() && (start > 0 || width > 1);
        }
        boolean endsLine = end == text.length() || text.charAt(end) == '\n';
        return width <= WIDEST_IN_BLOCK && !(endsLine && (undoesContinuation(start) || undoesTerminator(start)));
    }

    /** Judges a run of white space with this many line breaks. */
    static boolean areOrdinaryBreaks(int breaks) {
        return breaks <= MOST_BLANK_LINES + 1;
    }

    /** With a space after the sign that continues a command, the next line runs by itself. */
    private boolean undoesContinuation(int lineEnd) {
        return text.startsWith("\\", lineEnd - 1)
                || text.startsWith(" `", lineEnd - 2)
                || text.startsWith(" ^", lineEnd - 2);
    }

    /** With a space after it, the word that seems to end a here-document does not. */
    private boolean undoesTerminator(int lineEnd) {
        int start = lineEnd;
        while (start > 0 && text.charAt(start - 1) > ' ' && lineEnd - start <= LONGEST_TERMINATOR) {
            start--;
        }
        if (start == lineEnd || start == 0 || (text.charAt(start - 1) != '\n' && text.charAt(start - 1) != '\t')) {
            return false;
        }
        if (terminators == null) {
            terminators =
                    HEREDOC.matcher(text).results().map(found -> found.group(1)).collect(Collectors.toSet());
        }
        return terminators.contains(text.substring(start, lineEnd));
    }
}
