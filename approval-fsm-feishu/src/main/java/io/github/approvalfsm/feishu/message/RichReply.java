package io.github.approvalfsm.feishu.message;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.api.MessageContent;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.model.RichText.Style;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Draws a reply as a post of text, code and rules, in which nothing is markup. A post has no headings, lists, quotes or
 * code within a line, so bold type, bullets, a bar and backticks stand for them. An address stays text, since a link
 * node whose address the platform dislikes fails the whole message.
 */
public final class RichReply {
    /** The languages that the platform documents. It is not known what it does with another. */
    private static final Set<String> LANGUAGES = Set.of(
            "BASH C CPP GO HTML JAVA JAVASCRIPT JSON KOTLIN PHP PYTHON RUBY RUST SHELL SQL SWIFT TYPESCRIPT XML YAML"
                    .split(" "));

    private RichReply() {}

    public static MessageContent of(RichText text) {
        ObjectNode post = Json.object();
        ArrayNode paragraphs = post.putObject("zh_cn").putArray("content");
        List<Block> blocks = text.blocks();
        for (int i = 0; i < blocks.size(); i++) {
            if (i > 0 && needsEmptyLine(blocks.get(i - 1), blocks.get(i))) {
                addLine(List.of(), false, paragraphs);
            }
            add(blocks.get(i), paragraphs);
        }
        return new MessageContent("post", post.toString(), false, refusal -> Optional.empty());
    }

    /** Code and rules have margins of their own, and a heading belongs with what follows it. */
    private static boolean needsEmptyLine(Block above, Block below) {
        Set<Kind> framed = Set.of(Kind.CODE, Kind.RULE);
        return !below.continues(above)
                && above.kind() != Kind.HEADING
                && !framed.contains(above.kind())
                && !framed.contains(below.kind());
    }

    private static void add(Block block, ArrayNode paragraphs) {
        switch (block.kind()) {
            case RULE -> paragraphs.addArray().addObject().put("tag", "hr");
            case CODE -> {
                ObjectNode code = paragraphs.addArray().addObject();
                code.put("tag", "code_block").put("text", block.text());
                String language = block.label().toUpperCase(Locale.ROOT);
                if (LANGUAGES.contains(language)) {
                    code.put("language", language);
                }
            }
            default -> block.lines().forEach(line -> addLine(line, block.kind() == Kind.HEADING, paragraphs));
        }
    }

    private static void addLine(List<Span> line, boolean isHeading, ArrayNode paragraphs) {
        ArrayNode nodes = paragraphs.addArray();
        for (Span span : line.isEmpty() ? List.of(Span.of("")) : line) {
            ObjectNode node = nodes.addObject().put("tag", "text");
            node.put("text", span.styles().contains(Style.CODE) ? "`" + span.text() + "`" : span.text());
            if (isHeading || span.styles().contains(Style.BOLD)) {
                node.withArray("style").add("bold");
            }
            if (span.styles().contains(Style.ITALIC)) {
                node.withArray("style").add("italic");
            }
            if (span.styles().contains(Style.STRIKE)) {
                node.withArray("style").add("lineThrough");
            }
        }
    }
}
