package io.github.approvalfsm.examples.demo;

import io.github.approvalfsm.testkit.FeishuCard;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Draws the card JSON that the fake received, in a frame. */
record CardDrawing(String language, boolean colored) {
    private static final int WIDTH = 62;
    private static final int LABEL_WIDTH = 13;
    private static final String INDENT = " ".repeat(LABEL_WIDTH);
    private static final Map<String, Integer> ANSI_COLORS =
            Map.of("orange", 33, "green", 32, "red", 31, "carmine", 35, "blue", 34);
    private static final int ANSI_GREY = 90;

    List<String> draw(String name, FeishuCard card) {
        List<String> lines = new ArrayList<>();
        String title = " " + card.title(language) + " ";
        String tag = " " + name + " ";
        lines.add("┌─" + paint(title, card.color()) + "─".repeat(WIDTH - Cells.width(title + tag)) + tag + "─┐");
        Deque<FeishuCard.Panel> panels = new ArrayDeque<>(card.panels(language));
        card.rows(language).forEach(row -> lines.addAll(draw(row, panels)));
        if (card.hasButtons()) {
            lines.add(framed(""));
            // A question's card gives each button a row.
            String gap = card.buttons("en_us").contains("Allow") ? "  " : "\n";
            lines.addAll(beside("", "", "[ " + String.join(" ]" + gap + "[ ", card.buttons(language)) + " ]"));
        }
        lines.add(rule("└", "┘"));
        return lines;
    }

    private static List<String> draw(List<String> row, Deque<FeishuCard.Panel> panelsLeft) {
        if (!panelsLeft.isEmpty() && row.get(0).startsWith(panelsLeft.element().title() + "\n")) {
            return draw(panelsLeft.remove());
        }
        if (row.size() == 1) {
            return beside("", "", row.get(0));
        }
        String label = Cells.pad(row.get(0) + " ", LABEL_WIDTH);
        String content = String.join("  ", row.subList(1, row.size()));
        if (Cells.width(label) == LABEL_WIDTH) {
            return beside(label, INDENT, content);
        }
        List<String> lines = beside("", "", row.get(0));
        lines.addAll(beside(INDENT, INDENT, content));
        return lines;
    }

    private static List<String> draw(FeishuCard.Panel panel) {
        List<String> lines = beside("", "", panel.title() + (panel.folded() ? "  [+]" : ""));
        if (!panel.folded()) {
            lines.addAll(beside("  ┃ ", "  ┃ ", panel.text()));
        }
        return lines;
    }

    /** Wraps the text to the right of a margin, which is {@code first} on its first line. */
    private static List<String> beside(String first, String further, String text) {
        List<String> lines = new ArrayList<>();
        text.lines()
                .flatMap(line -> Cells.wrap(line, WIDTH - Cells.width(further)).stream())
                .forEachOrdered(line -> lines.add(framed((lines.isEmpty() ? first : further) + line)));
        return lines;
    }

    private static String framed(String line) {
        return "│ " + Cells.pad(line, WIDTH) + " │";
    }

    private static String rule(String left, String right) {
        return left + "─".repeat(WIDTH + 2) + right;
    }

    private String paint(String text, String color) {
        return colored ? "\033[1;" + ANSI_COLORS.getOrDefault(color, ANSI_GREY) + "m" + text + "\033[0m" : text;
    }
}
