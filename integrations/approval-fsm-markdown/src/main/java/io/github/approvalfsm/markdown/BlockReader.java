package io.github.approvalfsm.markdown;

import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.ThematicBreak;

/** Turns the parser's tree of one text into a flat list of blocks. */
final class BlockReader {
    private static final Pattern LANGUAGE = Pattern.compile("[\\w+#-]{0,20}");
    private static final Pattern NUMBER = Pattern.compile("\\s*+(\\d{1,9})");
    private static final int LARGEST_NUMBER = 999_999_999;

    /** How deep in lists a block stands, and whether in a quote. */
    private record Place(int depth, boolean isQuoted) {
        Block block(Kind kind, String label, List<Span> spans) {
            return new Block(kind, label, depth, isQuoted, spans);
        }

        Block literal(Kind kind, String label, String text) {
            return block(kind, label, List.of(Span.of(Inlines.toShow(text))));
        }

        Place deeper() {
            return new Place(Math.min(depth + 1, Block.DEEPEST), isQuoted);
        }
    }

    private final List<Block> blocks = new ArrayList<>();
    private final IdentityHashMap<Block, LinkReferenceDefinition> definitions = new IdentityHashMap<>();
    private final String markdown;
    private final Room room;
    private final Inlines inlines;

    BlockReader(String markdown) {
        this.markdown = markdown;
        room = new Room(markdown);
        inlines = new Inlines(room);
    }

    List<Block> read(Node document) {
        children(document).forEach(node -> add(node, new Place(0, false)));
        // A line such as "[error]: timeout" defines a link, and would vanish if nothing refers to it.
        blocks.removeIf(block -> {
            LinkReferenceDefinition link = definitions.get(block);
            return link != null && inlines.hasShown(link.getDestination(), link.getTitle());
        });
        return blocks;
    }

    private void add(Node node, Place place) {
        if (node instanceof Paragraph) {
            addUnlessBlank(place.block(Kind.PARAGRAPH, "", inlines.of(node)));
        } else if (node instanceof Heading) {
            addUnlessBlank(place.block(Kind.HEADING, "", inlines.of(node)));
        } else if (node instanceof ThematicBreak) {
            blocks.add(place.block(Kind.RULE, "", List.of()));
        } else if (node instanceof BlockQuote) {
            children(node).forEach(child -> add(child, new Place(place.depth(), true)));
        } else if (node instanceof ListBlock) {
            addList(node, place.deeper());
        } else if (node instanceof FencedCodeBlock code) {
            addCode(code.getInfo(), code.getLiteral(), place);
        } else if (node instanceof IndentedCodeBlock code) {
            addCode("", code.getLiteral(), place);
        } else if (node instanceof TableBlock) {
            addTable(node, place);
        } else {
            Block asWritten = place.literal(Kind.PARAGRAPH, "", sourceOf(node));
            addUnlessBlank(asWritten);
            if (node instanceof LinkReferenceDefinition link) {
                definitions.put(asWritten, link);
            }
        }
    }

    private void addList(Node list, Place place) {
        int number = -1;
        for (Node item : children(list)) {
            if (list instanceof OrderedList ordered) {
                // An item keeps its number, unless it repeats the first, as in a list that is all "1.".
                int written = numberOf(item);
                boolean counts = number >= 0 && written == ordered.getMarkerStartNumber();
                number = counts ? Math.min(number + 1, LARGEST_NUMBER) : written;
            }
            List<Node> content = children(item);
            boolean startsWithText = item.getFirstChild() instanceof Paragraph;
            List<Span> text = startsWithText ? inlines.of(content.get(0)) : List.of();
            blocks.add(place.block(Kind.ITEM, number < 0 ? "" : Integer.toString(number), text));
            content.subList(startsWithText ? 1 : 0, content.size()).forEach(child -> add(child, place));
        }
    }

    private int numberOf(Node item) {
        Matcher digits =
                NUMBER.matcher(markdown).region(item.getSourceSpans().get(0).getInputIndex(), markdown.length());
        return digits.lookingAt() ? Integer.parseInt(digits.group(1)) : 1;
    }

    /** What follows a fence on its line is shown, unless it only names the language of some code. */
    private void addCode(String afterFence, String code, Place place) {
        boolean isLanguage = !code.isBlank() && LANGUAGE.matcher(afterFence).matches();
        if (!isLanguage) {
            addUnlessBlank(place.literal(Kind.PARAGRAPH, "", afterFence));
        }
        addUnlessBlank(place.literal(Kind.CODE, isLanguage ? afterFence : "", code.stripTrailing()));
    }

    private void addTable(Node node, Place place) {
        List<Node> rows = children(node).stream()
                .flatMap(headOrBody -> children(headOrBody).stream())
                .toList();
        int columns = children(rows.get(0)).size();
        if (rows.stream().anyMatch(row -> Table.cellsIn(sourceOf(row)) > columns)) {
            // The parser has dropped the cells that have no column.
            addCode("", sourceOf(node), place);
            return;
        }
        Table table = new Table(rows.stream()
                .map(row -> children(row).stream().map(inlines::of).toList())
                .toList());
        if (table.suitsAGrid()) {
            addCode("", table.grid(room), place);
        } else {
            table.items(room).forEach(item -> blocks.add(place.deeper().block(Kind.ITEM, "", item)));
        }
    }

    private void addUnlessBlank(Block block) {
        if (!block.text().isBlank()) {
            blocks.add(block);
        }
    }

    private String sourceOf(Node node) {
        return node.getSourceSpans().stream()
                .map(line -> markdown.substring(line.getInputIndex(), line.getInputIndex() + line.getLength()))
                .collect(Collectors.joining("\n"));
    }

    private static List<Node> children(Node parent) {
        List<Node> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            children.add(child);
        }
        return children;
    }
}
