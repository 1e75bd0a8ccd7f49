package io.github.approvalfsm.model;

/**
 * A request's target or one of its arguments, ready to show. Show the name and the text literally, never as markup,
 * and so that neither can be taken for a label of the card's own.
 *
 * @param name the argument's name, on one line; empty for the target
 * @param text the whole value, with real line breaks and tabs
 * @param lines how many lines the value has; a final line break starts none
 * @param crlf whether every line ends in CRLF. The text then has plain line breaks, so say this once beside it.
 */
public record RequestPart(String name, String text, int lines, boolean crlf) {
    private static final String NEXT_LINE = "\n↳ ";
    private static final int LONGEST_SHORT = 120;

    /** Makes a part of text that is ready to show, and counts its lines. */
    public static RequestPart of(String name, String text) {
        return new RequestPart(name, text, linesOf(text), false);
    }

    /** Returns how many lines {@code text} has. A final line break starts none. */
    public static int linesOf(String text) {
        int lines = text.isEmpty() || text.endsWith("\n") ? 0 : 1;
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            lines++;
        }
        return lines;
    }

    /** Returns whether this is the request's target, which has no name. */
    public boolean isTarget() {
        return name.isEmpty();
    }

    /** Returns whether it needs the card's full width: it has a line break, is indented, or has over 120 characters. */
    public boolean isBlock() {
        return text.length() > LONGEST_SHORT
                || text.indexOf('\n') >= 0
                || text.startsWith(" ")
                || text.startsWith("\t");
    }

    /** Returns the text with {@code ↳} before each further line, for a place that has no block to keep it in. */
    public String continued() {
        return text.replace("\n", NEXT_LINE);
    }

    /** Returns this part as {@link RequestText#target()} has it, such as {@code ▸ path: a.go}. */
    public String asText() {
        if (isTarget()) {
            return crlf ? continued() + "\n▸ (" + size() + ")" : continued();
        }
        return isBlock() ? heading() + NEXT_LINE + continued() : heading() + (text.isEmpty() ? "" : " " + text);
    }

    /** A name cannot end the heading early and pass for its own value. */
    String heading() {
        String label =
                isTarget() ? "Target" : "▸ " + name.replace(": ", ":⟦SP⟧").replace("：", "⟦U+FF1A⟧");
        return label + (text.isEmpty() ? " (empty):" : isBlock() ? " (" + size() + "):" : ":");
    }

    private String size() {
        return lines + (lines == 1 ? " line" : " lines") + (crlf ? ", CRLF" : "");
    }

    @Override
    public String toString() {
        return "RequestPart[]";
    }
}
