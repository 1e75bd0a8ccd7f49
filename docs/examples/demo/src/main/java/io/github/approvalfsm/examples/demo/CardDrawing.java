package io.github.approvalfsm.examples.demo;

import io.github.approvalfsm.testkit.FeishuCard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Draws the card JSON that the fake received, in a frame. */
record CardDrawing(String language, boolean colored) {
    private static final int WIDTH = 62;
    private static final int LABEL_WIDTH = 13;
    private static final Map<String, Integer> ANSI_COLORS = Map.of("orange", 33, "green", 32, "red", 31, "blue", 34);
    private static final int ANSI_GREY = 90;

    List<String> draw(int number, FeishuCard card) {
        List<String> lines = new ArrayList<>();
        String title = " " + card.title(language) + " ";
        String tag = " #" + number + " ";
        lines.add("┌─" + paint(title, card.color()) + "─".repeat(WIDTH - Cells.width(title + tag)) + tag + "─┐");
        card.rows(language).forEach(row -> lines.addAll(draw(row)));
        if (card.hasButtons()) {
            lines.add(framed(""));
            lines.add(framed("[ " + String.join(" ]  [ ", card.buttons(language)) + " ]"));
        }
        lines.add(rule("└", "┘"));
        return lines;
    }

    private static List<String> draw(List<String> row) {
        if (row.equals(List.of("---"))) {
            return List.of(rule("├", "┤"));
        }
        if (row.size() == 1) {
            return Cells.wrap(row.get(0), WIDTH).stream()
                    .map(CardDrawing::framed)
                    .toList();
        }
        List<String> lines = new ArrayList<>();
        String label = Cells.pad(row.get(0) + " ", LABEL_WIDTH);
        String content = String.join("  ", row.subList(1, row.size())).replace("\n", "  ");
        for (String line : Cells.wrap(content, WIDTH - Cells.width(label))) {
            lines.add(framed((lines.isEmpty() ? label : " ".repeat(Cells.width(label))) + line));
        }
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
