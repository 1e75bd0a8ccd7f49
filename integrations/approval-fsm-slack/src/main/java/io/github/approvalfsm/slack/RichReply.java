package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.model.RichText.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws a reply as Slack's rich text, in which nothing is markup. A link gets no label, so its address is what shows. */
final class RichReply {
    /** Slack documents no total, and has been reported to refuse 11,341 characters. */
    private static final int MOST_CHARACTERS = 8_000;

    private static final int MOST_JSON = 30_000;
    private static final int MOST_BLOCKS = 50;
    private static final int NOTIFICATION_LENGTH = 150;

    /** Such as {@code https://example.com/a_(b)?c=1}, without the punctuation of the sentence around it. */
    private static final Pattern ADDRESS = Pattern.compile(
            "https?://[A-Za-z0-9](?:[\\w.~:/?#@!$&*+,;=%-]{0,2000}(?:[\\w/#=%-]|\\([\\w.%-]{1,200}\\))){1,2}");

    private RichReply() {}

    static boolean fits(RichText text) {
        List<ObjectNode> blocks = blocks(text);
        return text.plainText().length() <= MOST_CHARACTERS
                && blocks.size() <= MOST_BLOCKS
                && Json.array(blocks).toString().length() <= MOST_JSON;
    }

    static ObjectNode message(RichText text) {
        Excerpt start = Excerpt.of(text.plainText()).shortenedTo(NOTIFICATION_LENGTH);
        return Messages.plain(start.kept() + (start.omitted() > 0 ? "…" : "")).set("blocks", Json.array(blocks(text)));
    }

    /** Slack leaves a gap between blocks and none within one, so a whole list shares a block. */
    private static List<ObjectNode> blocks(RichText text) {
        List<ObjectNode> drawn = new ArrayList<>();
        Block previous = Block.of(Kind.RULE);
        for (Block block : text.blocks()) {
            if (block.kind() == Kind.RULE) {
                drawn.add(Blocks.typed("divider"));
            } else if (previous.kind() != Kind.RULE && block.continues(previous)) {
                drawn.get(drawn.size() - 1).withArray("elements").add(part(block));
            } else {
                drawn.add(Blocks.richText(part(block)));
            }
            previous = block;
        }
        return drawn;
    }

    private static ObjectNode part(Block block) {
        if (block.kind() == Kind.CODE) {
            return bordered(Blocks.frame(block.text().isEmpty() ? " " : block.text()), block);
        }
        List<ObjectNode> elements = elements(block);
        if (block.kind() != Kind.ITEM) {
            return Blocks.holding(block.isQuoted() ? "rich_text_quote" : "rich_text_section", elements);
        }
        ObjectNode list = Blocks.holding("rich_text_list", List.of(Blocks.holding("rich_text_section", elements)))
                .put("style", "bullet")
                .put("indent", block.depth() - 1);
        int number = block.label().isEmpty() ? 0 : Integer.parseInt(block.label());
        if (number > 0) {
            list.put("style", "ordered").put("offset", number - 1);
        } else if (!block.label().isEmpty()) {
            // Slack's numbers start at one.
            list.withArray("/elements/0/elements").insert(0, Blocks.span("0. "));
        }
        return bordered(list, block);
    }

    private static ObjectNode bordered(ObjectNode part, Block block) {
        return block.isQuoted() ? part.put("border", 1) : part;
    }

    private static List<ObjectNode> elements(Block block) {
        List<ObjectNode> elements = new ArrayList<>();
        for (Span span : block.spans()) {
            List<ObjectNode> pieces =
                    span.styles().contains(Style.CODE) ? List.of(Blocks.span(span.text())) : withLinks(span.text());
            for (Style style : Style.values()) {
                if (span.styles().contains(style) || (style == Style.BOLD && block.kind() == Kind.HEADING)) {
                    String name = style.name().toLowerCase(Locale.ROOT);
                    pieces.forEach(piece -> piece.withObject("/style").put(name, true));
                }
            }
            elements.addAll(pieces);
        }
        // Slack refuses an empty list of elements, and an empty text.
        return elements.isEmpty() ? List.of(Blocks.span(" ")) : elements;
    }

    private static List<ObjectNode> withLinks(String text) {
        List<ObjectNode> pieces = new ArrayList<>();
        int end = 0;
        for (Matcher address = ADDRESS.matcher(text); address.find(); end = address.end()) {
            if (address.start() > end) {
                pieces.add(Blocks.span(text.substring(end, address.start())));
            }
            pieces.add(Blocks.typed("link").put("url", address.group()));
        }
        if (end < text.length()) {
            pieces.add(Blocks.span(text.substring(end)));
        }
        return pieces;
    }
}
