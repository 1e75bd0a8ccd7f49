package io.github.approvalfsm.text;

import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Knows which characters a reader can see, and which invisible ones are part of ordinary spelling or of an emoji. */
final class Glyphs {
    private static final int ZWNJ = 0x200C;
    private static final int ZWJ = 0x200D;
    private static final int TEXT_STYLE = 0xFE0E;
    private static final int EMOJI_STYLE = 0xFE0F;
    private static final int KEYCAP = 0x20E3;
    private static final int BLACK_FLAG = 0x1F3F4;
    private static final int IDEOGRAPHIC_SPACE = 0x3000;

    /** Polytonic Greek stacks three accents; Tibetan and Burmese stack four signs. */
    private static final int MAX_ACCENTS = 3;

    private static final int MAX_SIGNS = 4;

    /** The characters of our marks, and those that are easily taken for them. */
    private static final String RESERVED = "⟦⟧〚〛↵↲⏎⤶⮐⮠↳⤷⮑⮡⇥⭲";

    /** The sign that starts an argument, and its look-alikes. */
    private static final String TRIANGLES = "▸‣⏵►▹▶⯈🞂🢒";

    /** Only these tag sequences draw a flag. Any other is hidden text. */
    private static final List<String> FLAG_TAGS = List.of(tags("gbeng"), tags("gbsct"), tags("gbwls"));

    private static final Set<UnicodeScript> SPELLED_WITH_JOINERS = EnumSet.of(
            UnicodeScript.ARABIC,
            UnicodeScript.SYRIAC,
            UnicodeScript.NKO,
            UnicodeScript.MONGOLIAN,
            UnicodeScript.DEVANAGARI,
            UnicodeScript.BENGALI,
            UnicodeScript.GURMUKHI,
            UnicodeScript.GUJARATI,
            UnicodeScript.ORIYA,
            UnicodeScript.TAMIL,
            UnicodeScript.TELUGU,
            UnicodeScript.KANNADA,
            UnicodeScript.MALAYALAM,
            UnicodeScript.SINHALA,
            UnicodeScript.MYANMAR,
            UnicodeScript.KHMER);

    private Glyphs() {}

    /** Printable ASCII and everyday Chinese, which are visible wherever they stand. */
    static boolean isCommon(char c) {
        return (c > ' ' && c <= '~') || (c >= 0x4E00 && c <= 0x9FA5) || (c >= 0xFF01 && c <= 0xFF5E) || c == '。';
    }

    /** Returns the end of the visible character at {@code at} with all that belongs to it, or {@code at} if none. */
    static int readableEnd(String text, int at) {
        int base = text.codePointAt(at);
        int end = at + Character.charCount(base);
        if (base <= '~' && base > ' ' && peek(text, end) <= '~') {
            return end;
        }
        if (base == IDEOGRAPHIC_SPACE) {
            return ideographicSpacesEnd(text, at);
        }
        if (!standsAlone(base) || (base == '…' && text.startsWith("[+", end))) {
            return at; // The second would pass for the mark of a shortened text.
        }
        boolean mayStartLine = at == 0 || Character.isWhitespace(text.charAt(at - 1));
        if (mayStartLine && TRIANGLES.indexOf(base) >= 0 && !text.startsWith("▶\uFE0F", at)) {
            return at; // Where a line starts or wraps, it would pass for the start of an argument. An emoji would not.
        }
        if (isEmoji(base)) {
            return emojiEnd(text, base, end);
        }
        if ((base >= '0' && base <= '9') || base == '#' || base == '*') {
            int cap = peek(text, end) == EMOJI_STYLE ? end + 1 : end;
            return peek(text, cap) == KEYCAP ? cap + 1 : end;
        }
        return Character.isLetter(base) ? letterEnd(text, base, end) : end;
    }

    private static boolean standsAlone(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.PRIVATE_USE,
                    Character.SURROGATE,
                    Character.SPACE_SEPARATOR,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.NON_SPACING_MARK,
                    Character.COMBINING_SPACING_MARK,
                    Character.ENCLOSING_MARK -> false;
            case Character.UNASSIGNED -> isRecentEmoji(c);
            default -> !drawsNothing(c) && (c < 0x2023 || Character.isIdeographic(c) || RESERVED.indexOf(c) < 0);
        };
    }

    /** Letters, symbols and signs by their category, but blank on the screen. */
    private static boolean drawsNothing(int c) {
        return switch (c) {
            case 0x115F, 0x1160, 0x3164, 0xFFA0 -> true; // Hangul fillers
            case 0x2800, 0x303F, 0xFFFC, 0x1D159, 0x13441, 0x13442 -> true; // blank symbols
            case 0x034F, 0x17B4, 0x17B5, 0x2D7F, 0x16FE4 -> true; // blank signs
            default -> (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF); // variation selectors
        };
    }

    private static int letterEnd(String text, int base, int start) {
        int end = start;
        int stacked = 0;
        int previous = base;
        while (true) {
            int c = peek(text, end);
            int type = Character.getType(c);
            if (c == ZWJ || c == ZWNJ) {
                if (!joins(base, previous, peek(text, end + 1))) {
                    return end;
                }
            } else if (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK) {
                stacked += type == Character.NON_SPACING_MARK ? 1 : 0;
                if (c == previous || stacked > (base < 0x0590 ? MAX_ACCENTS : MAX_SIGNS) || !sitsOn(base, c)) {
                    return end;
                }
            } else {
                return end;
            }
            previous = c;
            end += Character.charCount(c);
        }
    }

    private static boolean sitsOn(int base, int sign) {
        boolean strikesThrough = (sign >= 0x0334 && sign <= 0x0338) || (sign >= 0x20D0 && sign <= 0x20FF);
        UnicodeScript script = UnicodeScript.of(sign);
        return !strikesThrough
                && !drawsNothing(sign)
                && (script == UnicodeScript.INHERITED || script == UnicodeScript.of(base));
    }

    /** A joiner is spelling inside a word, and after the sign that ends an Indic word. */
    private static boolean joins(int base, int previous, int next) {
        UnicodeScript script = UnicodeScript.of(base);
        if (previous == ZWJ || previous == ZWNJ || !SPELLED_WITH_JOINERS.contains(script)) {
            return false;
        }
        return UnicodeScript.of(next) == script || (previous != base && UnicodeScript.of(previous) == script);
    }

    private static int emojiEnd(String text, int base, int start) {
        if (base == BLACK_FLAG) {
            for (String tags : FLAG_TAGS) {
                if (text.startsWith(tags, start)) {
                    return start + tags.length();
                }
            }
        }
        int style = peek(text, start);
        int end = style == EMOJI_STYLE || style == TEXT_STYLE ? start + 1 : start;
        int joined = peek(text, end + 1);
        return peek(text, end) == ZWJ && isEmoji(joined) && standsAlone(joined) ? end + 1 : end;
    }

    /** By block, because Java 17 has no emoji property. */
    private static boolean isEmoji(int c) {
        return (c >= 0x1F000 && c <= 0x1FAFF)
                || (c >= 0x2600 && c <= 0x27BF)
                || (c >= 0x2194 && c <= 0x2199)
                || (c >= 0x23E9 && c <= 0x23FA)
                || (c >= 0xA9 && c <= 0x3299 && "©®‼⁉™ℹ↩↪⌚⌛⌨⏏Ⓜ▪▫▶◀◻◼◽◾⤴⤵⬅⬆⬇⬛⬜⭐⭕〰〽㊗㊙".indexOf(c) >= 0);
    }

    /** Where Unicode has been adding emoji since the tables of Java 17. */
    private static boolean isRecentEmoji(int c) {
        return (c >= 0x1FA70 && c <= 0x1FAFF)
                || (c >= 0x1F900 && c <= 0x1F9FF)
                || (c >= 0x1F6D8 && c <= 0x1F6DF)
                || c == 0x1F7F0;
    }

    /** One or two are ordinary beside East Asian text. In a command they would pass for the space between words. */
    private static int ideographicSpacesEnd(String text, int at) {
        int end = peek(text, at + 1) == IDEOGRAPHIC_SPACE ? at + 2 : at + 1;
        int before = at == 0 ? '\n' : text.codePointBefore(at);
        int after = peek(text, end);
        boolean amidText = (before == '\n' || !Character.isWhitespace(before)) && standsAlone(after);
        boolean indentsNumber = before == '\n' && Character.isDigit(after);
        return amidText && (isEastAsian(before) || isEastAsian(after) || indentsNumber) ? end : at;
    }

    private static boolean isEastAsian(int c) {
        return Character.isIdeographic(c)
                || (c > IDEOGRAPHIC_SPACE && c <= 0x30FF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xFF01 && c <= 0xFF5E)
                || c == '“';
    }

    private static int peek(String text, int at) {
        return at < text.length() ? text.codePointAt(at) : 0;
    }

    private static String tags(String region) {
        StringBuilder tags = new StringBuilder();
        region.chars().forEach(letter -> tags.appendCodePoint(0xE0000 + letter));
        return tags.appendCodePoint(0xE007F).toString();
    }
}
