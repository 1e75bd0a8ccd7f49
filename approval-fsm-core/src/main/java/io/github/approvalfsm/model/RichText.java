package io.github.approvalfsm.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A reply with headings, lists, quotes, code and emphasis. All its text is literal, and it has no way to mention a person,
 * load an image or put a label over an address. {@code Markdown.parse}, in {@code approval-fsm-markdown}, makes one.
 *
 * @param blocks what is shown, from top to bottom
 * @param source the markup that the blocks were read from, if any
 */
public record RichText(List<Block> blocks, Optional<Source> source) {
    /** Copies the list. */
    public RichText {
        blocks = List.copyOf(blocks);
        Objects.requireNonNull(source, "source is null");
    }

    /** Makes a text that was not read from markup. */
    public RichText(List<Block> blocks) {
        this(blocks, Optional.empty());
    }

    /**
     * Markup, which is never shown. The engine looks for secrets in it too, because a password such as {@code a*b*c}
     * loses its asterisks when it is read.
     *
     * @param text the markup
     * @param parser reads the markup again, on the engine's executor, once a secret in it has been masked
     */
    public record Source(String text, Function<String, RichText> parser) {
        @Override
        public String toString() {
            return "Source[" + text.length() + " characters]";
        }
    }

    /** What a block is. */
    public enum Kind {
        /** Lines of text. */
        PARAGRAPH,
        /** A heading of any level. */
        HEADING,
        /** The first paragraph of a list's item. */
        ITEM,
        /** Lines of fixed width: code, or the grid of a table. */
        CODE,
        /** A horizontal line, which has no text. */
        RULE
    }

    /** How a span is emphasised. */
    public enum Style {
        /** Bold. */
        BOLD,
        /** Italic. */
        ITALIC,
        /** Struck through. */
        STRIKE,
        /** Code within a line. */
        CODE
    }

    /**
     * A stretch of text in one set of styles.
     *
     * @param text its characters, with {@code \n} between lines
     * @param styles its emphasis
     */
    public record Span(String text, Set<Style> styles) {
        /** Copies the set. */
        public Span {
            Objects.requireNonNull(text, "text is null");
            styles = Set.copyOf(styles);
        }

        /** Returns a span in these styles. */
        public static Span of(String text, Style... styles) {
            return new Span(text, Set.copyOf(List.of(styles)));
        }

        private String plainText() {
            String code = styles.contains(Style.CODE) ? "`" + text + "`" : text;
            return styles.contains(Style.STRIKE) ? "~" + code + "~" : code;
        }

        @Override
        public String toString() {
            return "Span[" + text.length() + " characters, " + styles + "]";
        }
    }

    /**
     * One block. Blocks do not nest, since a chat's do not: each says how deep in lists it stands, and whether in a quote.
     *
     * @param kind what it is
     * @param label the digits of a numbered item, the language of code, or empty
     * @param depth how many lists are around it, up to {@link #DEEPEST}; an item's own list counts
     * @param isQuoted whether a quote is around it
     * @param spans its text; empty spans are left out
     */
    public record Block(Kind kind, String label, int depth, boolean isQuoted, List<Span> spans) {
        /** The most lists that can be around a block. */
        public static final int DEEPEST = 8;

        private static final Pattern NUMBER = Pattern.compile("\\d{0,9}");
        private static final Pattern LANGUAGE = Pattern.compile("[\\w+#-]{0,20}");
        private static final String INDENT = "    ";

        /** Refuses a label or a depth that does not suit the kind, and a rule with text. */
        public Block {
            spans = spans.stream().filter(span -> !span.text().isEmpty()).toList();
            if (!(kind == Kind.ITEM ? NUMBER : LANGUAGE).matcher(label).matches()) {
                throw new IllegalArgumentException("label must be an item's number, a language's name, or empty");
            }
            int least = kind == Kind.ITEM ? 1 : 0;
            if (depth < least || depth > DEEPEST) {
                throw new IllegalArgumentException(
                        "depth must be from " + least + " to " + DEEPEST + ", but is " + depth);
            }
            if (kind == Kind.RULE && !spans.isEmpty()) {
                throw new IllegalArgumentException("a rule has no text");
            }
        }

        /** Returns a block without a label, in no quote and in no list but an item's own. */
        public static Block of(Kind kind, Span... spans) {
            return new Block(kind, "", kind == Kind.ITEM ? 1 : 0, false, List.of(spans));
        }

        /** Returns the text of its spans. */
        public String text() {
            return spans.stream().map(Span::text).collect(Collectors.joining());
        }

        /** Returns whether it is in one list with the block before it, so that no gap should part them. */
        public boolean continues(Block previous) {
            boolean startsAnotherList = kind == Kind.ITEM
                    && previous.kind == Kind.ITEM
                    && depth + previous.depth == 2
                    && label.isEmpty() != previous.label.isEmpty();
            return depth > 0 && previous.depth > 0 && !startsAnotherList;
        }

        /** Returns its lines for a platform that has no lists or quotes: each starts with its bar, indent and bullet. */
        public List<List<Span>> lines() {
            String bar = isQuoted ? "▎" : "";
            String margin = bar + INDENT.repeat(depth);
            String bullet = label.isEmpty() ? "• " : label + ". ";
            List<List<Span>> lines = new ArrayList<>();
            lines.add(lineAfter(kind == Kind.ITEM ? bar + INDENT.repeat(depth - 1) + bullet : margin));
            for (Span span : spans) {
                String[] pieces = span.text().split("\n", -1);
                for (int i = 0; i < pieces.length; i++) {
                    if (i > 0) {
                        lines.add(lineAfter(margin));
                    }
                    if (!pieces[i].isEmpty()) {
                        lines.get(lines.size() - 1).add(new Span(pieces[i], span.styles()));
                    }
                }
            }
            return lines;
        }

        private static List<Span> lineAfter(String margin) {
            return new ArrayList<>(margin.isEmpty() ? List.of() : List.of(Span.of(margin)));
        }

        private String plainText() {
            return switch (kind) {
                case RULE -> "———";
                case CODE -> text();
                default ->
                    lines().stream()
                            .map(line -> line.stream().map(Span::plainText).collect(Collectors.joining()))
                            .collect(Collectors.joining("\n"));
            };
        }

        @Override
        public String toString() {
            return "Block[" + kind + ", " + spans.size() + " spans]";
        }
    }

    /** Returns it as a messenger without rich text shows it. Code within a line and struck words keep a mark at each end. */
    public String plainText() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < blocks.size(); i++) {
            if (i > 0) {
                text.append(blocks.get(i).continues(blocks.get(i - 1)) ? "\n" : "\n\n");
            }
            text.append(blocks.get(i).plainText());
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return "RichText[" + blocks.size() + " blocks]";
    }
}
