package io.github.approvalfsm.text;

import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.model.RichText.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Rich text as one string, in which a line break ends each block, and the places where its blocks and styles start. So it
 * can be masked and cut as a string is.
 */
record FlatText(String text, NavigableMap<Integer, Block> blocks, NavigableMap<Integer, Set<Style>> styles) {
    static FlatText of(RichText rich) {
        StringBuilder text = new StringBuilder();
        NavigableMap<Integer, Block> blocks = new TreeMap<>();
        NavigableMap<Integer, Set<Style>> styles = new TreeMap<>();
        for (Block block : rich.blocks()) {
            blocks.put(text.length(), block);
            for (Span span : block.spans()) {
                styles.put(text.length(), span.styles());
                text.append(span.text());
            }
            styles.put(text.length(), Set.of());
            text.append('\n');
        }
        return new FlatText(text.toString(), blocks, styles);
    }

    static FlatText plain(String text) {
        return of(new RichText(List.of(Block.of(Kind.PARAGRAPH, Span.of(text)))));
    }

    /** Returns the rich text between two places. The rest of an item that started earlier gets no second bullet. */
    RichText slice(int from, int to) {
        List<Block> sliced = new ArrayList<>();
        blocks.subMap(blocks.floorKey(from), to).forEach((start, block) -> {
            Integer next = blocks.higherKey(start);
            int end = Math.min(to, next == null ? text.length() : next);
            List<Span> spans = spans(Math.max(from, start), text.charAt(end - 1) == '\n' ? end - 1 : end);
            // A host's masker may have written on the empty line of a rule.
            boolean isPlain = block.kind() == Kind.ITEM ? start < from : block.kind() == Kind.RULE && !spans.isEmpty();
            sliced.add(new Block(
                    isPlain ? Kind.PARAGRAPH : block.kind(),
                    isPlain ? "" : block.label(),
                    block.depth(),
                    block.isQuoted(),
                    spans));
        });
        return new RichText(sliced);
    }

    private List<Span> spans(int from, int to) {
        List<Span> spans = new ArrayList<>();
        for (int start = from, end; start < to; start = end) {
            Integer next = styles.higherKey(start);
            end = next == null ? to : Math.min(to, next);
            spans.add(new Span(
                    text.substring(start, end), styles.floorEntry(start).getValue()));
        }
        return spans;
    }

    /**
     * Lays these blocks and styles over a changed text, line by line. What changed in a line takes the style of its first
     * character. If the lines do not pair up, the result is plain.
     */
    FlatText rewritten(String changed) {
        String[] before = text.split("\n", -1);
        String[] after = changed.split("\n", -1);
        if (before.length != after.length || !changed.endsWith("\n")) {
            return plain(changed.stripTrailing());
        }
        FlatText result = new FlatText(changed, new TreeMap<>(), new TreeMap<>());
        for (int line = 0, from = 0, to = 0; line < before.length; line++) {
            if (blocks.containsKey(from)) {
                result.blocks.put(to, blocks.get(from));
            }
            String old = before[line];
            String now = after[line];
            int same = commonStart(old, now);
            int sameAtEnd = commonStart(reversed(old.substring(same)), reversed(now.substring(same)));
            for (Map.Entry<Integer, Set<Style>> style :
                    styles.subMap(from, from + old.length() + 1).entrySet()) {
                int column = style.getKey() - from;
                int moved = column <= same ? column : now.length() - Math.min(sameAtEnd, old.length() - column);
                result.styles.put(to + moved, style.getValue());
            }
            from += old.length() + 1;
            to += now.length() + 1;
        }
        return result;
    }

    private static int commonStart(String one, String other) {
        int length = 0;
        while (length < one.length() && length < other.length() && one.charAt(length) == other.charAt(length)) {
            length++;
        }
        return length;
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }
}
