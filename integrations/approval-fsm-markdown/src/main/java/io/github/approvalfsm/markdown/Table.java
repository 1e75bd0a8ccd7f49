package io.github.approvalfsm.markdown;

import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.model.RichText.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays a table out in what every chat can show: a grid of fixed width, or a list if the grid's lines would wrap. */
final class Table {
    private static final int WIDEST_GRID = 72;
    private static final Pattern BAR_BETWEEN_CELLS = Pattern.compile("(?<!^|\\\\)\\|(?!$)");
    private static final Pattern DOUBLE_WIDTH = Pattern.compile(
            "[\\p{IsHan}\\u3000-\\u30FF\\uAC00-\\uD7A3\\uFF01-\\uFF60\\u2705\\u274C\\x{1F300}-\\x{1FAFF}]");

    /** The cells of each row. The first row names the columns, and all are of one length. */
    private final List<List<List<Span>>> rows;

    private final int[] widths;

    Table(List<List<List<Span>>> rows) {
        this.rows = rows;
        widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> widthOf(textOf(row.get(column))))
                        .reduce(1, Math::max))
                .toArray();
    }

    /** Counts the cells in a row's Markdown. */
    static long cellsIn(String row) {
        return BAR_BETWEEN_CELLS.matcher(row.strip()).results().count() + 1;
    }

    boolean suitsAGrid() {
        return rows.size() == 1 || Arrays.stream(widths).map(width -> width + 3).sum() + 1 <= WIDEST_GRID;
    }

    String grid(Room room) {
        List<String> lines = new ArrayList<>();
        for (List<List<Span>> row : rows) {
            StringBuilder line = new StringBuilder("|");
            for (int column = 0; column < widths.length; column++) {
                String cell = textOf(row.get(column));
                line.append(' ')
                        .append(cell)
                        .append(" ".repeat(widths[column] - widthOf(cell)))
                        .append(" |");
            }
            lines.add(room.take(line.toString()));
        }
        lines.add(
                1,
                Arrays.stream(widths)
                        .mapToObj(width -> "-".repeat(width + 2))
                        .collect(Collectors.joining("|", "|", "|")));
        return String.join("\n", lines);
    }

    /** Returns the text of an item for each row, with a line for each cell that starts with its column's name. */
    List<List<Span>> items(Room room) {
        List<String> names = rows.get(0).stream().map(Table::textOf).toList();
        List<List<Span>> items = new ArrayList<>();
        for (List<List<Span>> row : rows.subList(1, rows.size())) {
            List<Span> item = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                item.add(Span.of(column == 0 ? "" : "\n"));
                item.add(Span.of(room.take(names.get(column).isEmpty() ? "" : names.get(column) + ": "), Style.BOLD));
                item.addAll(row.get(column));
            }
            items.add(item);
        }
        return items;
    }

    /** A grid has no styles, and a struck word must not read as if it held. */
    private static String textOf(List<Span> cell) {
        return cell.stream()
                .map(span -> span.styles().contains(Style.STRIKE) ? "~" + span.text() + "~" : span.text())
                .collect(Collectors.joining());
    }

    private static int widthOf(String text) {
        return text.codePointCount(0, text.length())
                + (int) DOUBLE_WIDTH.matcher(text).results().count();
    }
}
