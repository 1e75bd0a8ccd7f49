package io.github.approvalfsm.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A request's target, or one of its arguments or changes, ready to show. Show the name and the text literally, never as markup,
 * and so that neither can be taken for a label of the card's own.
 *
 * @param name the argument's name or the change's path, on one line; empty for the target
 * @param text the whole value, with real line breaks and tabs. For a change it is the diff, in which each line of
 *     content starts with {@code +┊}, {@code -┊} or a space and {@code ┊}
 * @param lines how many lines the value has; a final line break starts none
 * @param crlf whether every line ends in CRLF. The text then has plain line breaks, so say this once beside it.
 * @param change the kind and size of the change that this part shows; empty for any other part
 */
public record RequestPart(String name, String text, int lines, boolean crlf, Optional<Counts> change) {
    private static final String NEXT_LINE = "\n↳ ";
    private static final int LONGEST_SHORT = 120;

    /**
     * What a change does.
     *
     * @param kind whether it edits, creates or deletes a file, or replaces a fragment
     * @param added how many lines the diff shows as added
     * @param removed how many lines it shows as removed
     */
    public record Counts(TextChange.Kind kind, int added, int removed) {
        /** Returns a kind in the English words that a diff uses for it, such as {@code new file}. */
        public static String nameOf(TextChange.Kind kind) {
            return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }

        /** Returns both counts, as in {@code +3 −1}. */
        public String signed() {
            return "+" + added + " −" + removed;
        }
    }

    /** Makes a part that is no change. */
    public RequestPart(String name, String text, int lines, boolean crlf) {
        this(name, text, lines, crlf, Optional.empty());
    }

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
        return name.isEmpty() && change.isEmpty();
    }

    /** Returns whether it needs the card's full width: it is a change, or has several lines, an indent or over 120 characters. */
    public boolean isBlock() {
        return change.isPresent()
                || text.length() > LONGEST_SHORT
                || text.indexOf('\n') >= 0
                || text.startsWith(" ")
                || text.startsWith("\t");
    }

    /**
     * Returns a line for each file that this part changes, such as {@code a.go · +3 −1}. A value that holds a patch has
     * those that the patch names. It is worked out on each call.
     */
    public List<String> changedFiles() {
        return change.map(counts -> List.of(name.replace(" · ", " ⟦U+00B7⟧ ")
                        + (counts.kind() == TextChange.Kind.EDIT ? "" : " (" + Counts.nameOf(counts.kind()) + ")")
                        + " · " + counts.signed()))
                .orElseGet(() -> isBlock() ? Patches.filesOf(text) : List.of());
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
        return change.map(counts -> Counts.nameOf(counts.kind()) + ", " + counts.signed())
                        .orElse(lines + (lines == 1 ? " line" : " lines"))
                + (crlf ? ", CRLF" : "");
    }

    @Override
    public String toString() {
        return "RequestPart[]";
    }
}
