package io.github.approvalfsm.machine.text;

import java.util.HexFormat;

/**
 * Replaces what a reader could not see with marks. Characters that look like a mark are marked themselves, so
 * the input can always be read back from the output. Text that needs no mark is returned as the same instance.
 */
public final class VisibleText {
    private static final int MAX_SPACES = 16;
    private static final int MAX_INDENT = 32;
    private static final int MAX_TABS = 8;
    private static final int MAX_BREAKS = 3;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final String text;
    private final boolean keepsBreaks;
    private final StringBuilder out = new StringBuilder(0);
    private int copied;

    private VisibleText(String text, boolean keepsBreaks) {
        this.text = text;
        this.keepsBreaks = keepsBreaks;
    }

    /** For a field of several lines. Each further line starts with a mark, so that none can pose as the next field. */
    public static String block(String text) {
        return isPlain(text) ? text : new VisibleText(text, true).render();
    }

    /** For a field of one line. A line break is only a mark. */
    public static String line(String text) {
        return isPlain(text) ? text : new VisibleText(text, false).render();
    }

    private static boolean isPlain(String text) {
        char previous = ' ';
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Glyphs.isCommon(c) && (c != ' ' || previous == ' ')) {
                return false;
            }
            previous = c;
        }
        return previous != ' ' || text.isEmpty();
    }

    private String render() {
        int at = 0;
        while (at < text.length()) {
            if (isBlank(text.charAt(at))) {
                at = blanks(at);
            } else {
                int end = Glyphs.readableEnd(text, at);
                at = end > at ? end : mark(at, repeatsEnd(at));
            }
        }
        return copied == 0 ? text : out.append(text, copied, text.length()).toString();
    }

    /** Judges a run of white space as a whole, so that mixing its kinds gains no room. */
    private int blanks(int start) {
        int end = start;
        int breaks = 0;
        int lastBreak = -1;
        for (; end < text.length() && isBlank(text.charAt(end)); end++) {
            if (text.charAt(end) == '\n') {
                breaks++;
                lastBreak = end;
            }
        }
        int room = keepsBreaks && breaks > 0 ? MAX_INDENT : MAX_SPACES;
        int at = start;
        while (at < end) {
            char c = text.charAt(at);
            int next = repeatsEnd(at);
            int count = next - at;
            if (c == ' ' && count <= room && at > Math.max(0, lastBreak) && next < text.length()) {
                room -= count;
            } else if (c == '\t' && count <= MAX_TABS) {
                replace(at, next).append("⇥".repeat(count));
            } else if (c == '\n' && keepsBreaks && breaks <= MAX_BREAKS) {
                replace(at, next).append("\n↳ ".repeat(count));
            } else if (c == '\n' && keepsBreaks && next > lastBreak) {
                foldBreaks(at, lastBreak);
                replace(lastBreak, next).append("\n↳ ");
            } else if (c == '\n') {
                foldBreaks(at, next);
            } else {
                mark(at, next);
            }
            at = next;
        }
        return end;
    }

    private void foldBreaks(int start, int end) {
        if (end - start <= MAX_BREAKS) {
            replace(start, end).append("↵".repeat(end - start));
        } else {
            mark(start, end);
        }
    }

    /** Replaces repeats of one code point with a mark that names and counts them, and returns {@code end}. */
    private int mark(int start, int end) {
        int codePoint = text.codePointAt(start);
        int count = (end - start) / Character.charCount(codePoint);
        replace(start, end).append('⟦').append(name(codePoint));
        if (count > 1) {
            out.append('×').append(count);
        }
        out.append('⟧');
        return end;
    }

    private StringBuilder replace(int start, int end) {
        out.append(text, copied, start);
        copied = end;
        return out;
    }

    private int repeatsEnd(int start) {
        int codePoint = text.codePointAt(start);
        int end = start;
        do {
            end += Character.charCount(codePoint);
        } while (end < text.length() && text.codePointAt(end) == codePoint);
        return end;
    }

    private static String name(int codePoint) {
        return switch (codePoint) {
            case ' ' -> "SP";
            case '\t' -> "TAB";
            case '\n' -> "LF";
            case '\r' -> "CR";
            default -> "U+" + HEX.toHexDigits(codePoint, codePoint > 0xFFFFF ? 6 : codePoint > 0xFFFF ? 5 : 4);
        };
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\n' || c == '\t' || c == '\r';
    }
}
