package io.github.approvalfsm.markdown;

import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.model.RichText.Style;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;

/** Turns what is within a paragraph, a heading or a cell into spans. */
final class Inlines {
    private final Set<String> shownInLinks = new HashSet<>();
    private final Room room;

    Inlines(Room room) {
        this.room = room;
    }

    /** Removes padding, and replaces the two characters that override the direction of letters, with which an address could read as another. */
    static String toShow(String text) {
        return ChineseEmphasis.unpadded(text).replace('\u202D', '\uFFFD').replace('\u202E', '\uFFFD');
    }

    static String textOf(List<Span> spans) {
        return spans.stream().map(Span::text).collect(Collectors.joining());
    }

    List<Span> of(Node parent) {
        List<Span> spans = new ArrayList<>();
        addChildren(parent, Set.of(), spans);
        return spans;
    }

    /** Returns whether a link that has been read shows this address and title. */
    boolean hasShown(String address, @Nullable String title) {
        return shownInLinks.contains(target(address, title));
    }

    private void addChildren(Node parent, Set<Style> styles, List<Span> spans) {
        for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
            if (node instanceof Text text) {
                add(text.getLiteral(), styles, spans);
            } else if (node instanceof Code code) {
                add(code.getLiteral(), with(styles, Style.CODE), spans);
            } else if (node instanceof HtmlInline html) {
                add(html.getLiteral(), styles, spans);
            } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
                add("\n", styles, spans);
            } else if (node instanceof Link link) {
                addLink(link, target(link.getDestination(), link.getTitle()), styles, spans);
            } else if (node instanceof Image image) {
                add("🖼 ", styles, spans);
                addLink(image, target(image.getDestination(), image.getTitle()), styles, spans);
            } else if (node instanceof StrongEmphasis) {
                addChildren(node, with(styles, Style.BOLD), spans);
            } else if (node instanceof Emphasis) {
                addChildren(node, with(styles, Style.ITALIC), spans);
            } else if (node instanceof Strikethrough) {
                addChildren(node, with(styles, Style.STRIKE), spans);
            }
        }
    }

    private void addLink(Node link, String target, Set<Style> styles, List<Span> spans) {
        shownInLinks.add(room.take(target));
        int labelStart = spans.size();
        addChildren(link, styles, spans);
        String label = textOf(spans.subList(labelStart, spans.size()));
        if (!target.isEmpty() && !target.equals(label) && !target.equals("mailto:" + label)) {
            add(label.isEmpty() ? target : " (" + target + ")", styles, spans);
        }
    }

    private static String target(String address, @Nullable String title) {
        return title == null || title.isEmpty() ? address : address + " \"" + title + "\"";
    }

    private static void add(String text, Set<Style> styles, List<Span> spans) {
        spans.add(new Span(toShow(text), styles));
    }

    private static Set<Style> with(Set<Style> styles, Style added) {
        Set<Style> all = EnumSet.of(added);
        all.addAll(styles);
        return all;
    }
}
