package io.github.approvalfsm.examples.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Measures text in terminal cells, of which a Chinese character or an emoji takes two. */
final class Cells {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    private static final Pattern WIDE = Pattern.compile(
            "[\\x{1100}-\\x{115F}\\x{2E80}-\\x{A4CF}\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAFF}\\x{FE30}-\\x{FE6F}"
                    + "\\x{FF01}-\\x{FF60}\\x{FFE0}-\\x{FFE6}\\x{1F1E6}-\\x{1FAFF}\\x{20000}-\\x{3FFFD}]");

    private Cells() {}

    static int width(String text) {
        return graphemes(text).stream()
                .mapToInt(grapheme -> WIDE.matcher(grapheme).lookingAt() ? 2 : 1)
                .sum();
    }

    static String pad(String text, int cells) {
        return text + " ".repeat(Math.max(0, cells - width(text)));
    }

    /** Breaks at a space where the line has one, and between characters where it has none. */
    static List<String> wrap(String text, int cells) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (String grapheme : graphemes(text)) {
            while (width(line + grapheme) > cells) {
                int space = line.lastIndexOf(" ");
                int end = space > 0 ? space + 1 : line.length();
                lines.add(line.substring(0, end).stripTrailing());
                line.delete(0, end);
            }
            line.append(grapheme);
        }
        lines.add(line.toString());
        return lines;
    }

    private static List<String> graphemes(String text) {
        return GRAPHEME.matcher(text.replace('\t', ' '))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
