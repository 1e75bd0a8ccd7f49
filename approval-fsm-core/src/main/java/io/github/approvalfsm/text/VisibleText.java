package io.github.approvalfsm.text;

import io.github.approvalfsm.model.RequestPart;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces what a reader could not see with marks. Characters that look like a mark are marked themselves, so
 * the input can always be read back from the output. Text that needs no mark is returned as the same instance.
 */
public final class VisibleText {
    private static final int MAX_SPACES = 16;
    private static final int MAX_TABS = 8;
    private static final int MAX_BREAKS = 3;
    private static final Pattern LONE_LF = Pattern.compile("(?<!\r)\n");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final String text;

    /** Null for a field of one line, which has no layout to keep. */
    private final @Nullable Spacing spacing;

    private final StringBuilder out = new StringBuilder(0);
    private int copied;

    private VisibleText(String text, @Nullable Spacing spacing) {
        this.text = text;
        this.spacing = spacing;
    }

    /** For a target or an argument, which keeps its ordinary layout. The name is empty for the target. */
    public static RequestPart part(String name, String value) {
        if (isPlain(value)) {
            return RequestPart.of(line(name), value);
        }
        int lines = RequestPart.linesOf(value);
        if (value.isBlank()) {
            return new RequestPart(line(name), line(value), lines, false);
        }
        boolean crlf = canSayCrlfOnce(value);
        String text = crlf ? value.replace("\r\n", "\n") : value;
        return new RequestPart(line(name), new VisibleText(text, Spacing.ofValue(text)).render(), lines, crlf);
    }

    /** For prose of several lines. Each further line starts with a mark, so that none can pose as the next field. */
    public static String prose(String text) {
        return isPlain(text) ? text : part("", text.strip()).continued();
    }

    /** For a field of one line, such as a name or an id. A line break or a tab is only a mark. */
    public static String line(String text) {
        return isPlain(text) ? text : new VisibleText(text, null).render();
    }

    /** For one line of a diff, without its line break. White space at its end is marked, since it may be the change. */
    static String lineOfDiff(String text) {
        return isPlain(text) ? text : new VisibleText(text, Spacing.ofLineInDiff(text)).render();
    }

    /** To a shell, a backslash before CRLF continues nothing, and the next line runs by itself. So that needs marks. */
    static boolean canSayCrlfOnce(String text) {
        return text.contains("\r\n") && !LONE_LF.matcher(text).find() && !text.contains("\\\r\n");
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
                at = spacing == null ? squeeze(at, blanksEnd(at)) : layOut(at, spacing);
            } else {
                int end = Glyphs.readableEnd(text, at);
                at = end > at ? end : mark(at, repeatsEnd(at));
            }
        }
        return copied == 0 ? text : out.append(text, copied, text.length()).toString();
    }

    /** Judges a run of white space as a whole, so that mixing its kinds gains no room. */
    private int layOut(int start, Spacing rules) {
        int end = blanksEnd(start);
        int breaks = 0;
        int lastBreak = start;
        for (int at = start; at < end; at++) {
            if (text.charAt(at) == '\n') {
                breaks++;
                lastBreak = at;
            }
        }
        int at = Spacing.areOrdinaryBreaks(breaks) ? start : markAll(start, lastBreak);
        while (at < end) {
            int gapEnd = at;
            while (gapEnd < end && text.charAt(gapEnd) != '\n') {
                gapEnd++;
            }
            if (gapEnd > at && !rules.isOrdinaryGap(at, gapEnd)) {
                markAll(at, gapEnd);
            }
            at = gapEnd + 1;
        }
        return end;
    }

    /** Keeps only a few spaces between words. */
    private int squeeze(int start, int end) {
        int room = MAX_SPACES;
        int at = start;
        while (at < end) {
            int next = repeatsEnd(at);
            if (text.charAt(at) == ' ' && next - at <= room && at > 0 && next < text.length()) {
                room -= next - at;
            } else {
                markAll(at, next);
            }
            at = next;
        }
        return end;
    }

    /** Marks all the white space from {@code start} to {@code end}, and returns {@code end}. */
    private int markAll(int start, int end) {
        int at = start;
        while (at < end) {
            char c = text.charAt(at);
            int next = Math.min(end, repeatsEnd(at));
            if (c == '\t' && next - at <= MAX_TABS) {
                replace(at, next).append("⇥".repeat(next - at));
            } else if (c == '\n' && next - at <= MAX_BREAKS) {
                replace(at, next).append("↵".repeat(next - at));
            } else {
                mark(at, next);
            }
            at = next;
        }
        return end;
    }

    private int blanksEnd(int start) {
        int end = start;
        while (end < text.length() && isBlank(text.charAt(end))) {
            end++;
        }
        return end;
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

    static String name(int codePoint) {
        return switch (codePoint) {
            case ' ' -> "SP";
            case '\t' -> "TAB";
            case '\n' -> "LF";
            case '\r' -> "CR";
            default -> "U+" + HEX.toHexDigits(codePoint, codePoint > 0xFFFFF ? 6 : codePoint > 0xFFFF ? 5 : 4);
        };
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f';
    }
}
