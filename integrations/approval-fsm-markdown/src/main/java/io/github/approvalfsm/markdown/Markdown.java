package io.github.approvalfsm.markdown;

import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * Reads a model's answer, for {@code approvals.reply(message, Markdown.parse(answer))}. It knows CommonMark, and GitHub's
 * tables and strike-through.
 *
 * <p>A link becomes its label and then its address, and so does an image, which is never loaded. A narrow table becomes
 * a grid of fixed width, and a wide one a list with an item for each row. A line break stays one.
 *
 * <p>Any text gives a result. HTML, broken markup, and what is nested in more than 8 lists, 16 quotes or 16 spans are
 * shown as they were written. So is a whole text of over {@value #LONGEST} characters, one with thousands of
 * brackets between two blank lines, or one whose repeated addresses or column names would make it over ten times as long.
 */
public final class Markdown {
    /** The longest text that is read as Markdown, in characters. */
    public static final int LONGEST = 1_000_000;

    /** To the parser, a list and its item are two levels. */
    private static final int DEEPEST = 2 * Block.DEEPEST;

    /** What one paragraph with 10,000 brackets may cost the parser. */
    private static final long MOST_PAIRS_OF_BRACKETS = 10_000L * 10_000;

    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(
                    TablesExtension.create(),
                    // A single tilde means "about", or a home folder.
                    StrikethroughExtension.builder().requireTwoTildes(true).build()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .maxOpenBlockParsers(DEEPEST)
            .maxInlineNesting(DEEPEST)
            .build();

    private Markdown() {}

    /** Returns the rich text, on any thread. Null or a blank text gives one without blocks, for which nothing is posted. */
    public static RichText parse(@Nullable String markdown) {
        if (markdown == null || markdown.isBlank()) {
            return new RichText(List.of());
        }
        List<Block> blocks = markdown.length() > LONGEST || hasTooManyBrackets(markdown) ? List.of() : read(markdown);
        return blocks.stream().allMatch(block -> block.text().isBlank())
                ? new RichText(List.of(Block.of(Kind.PARAGRAPH, Span.of(Inlines.toShow(markdown)))))
                : new RichText(blocks, Optional.of(new RichText.Source(markdown, Markdown::parse)));
    }

    /** At each link the parser visits every bracket that is still open in the paragraph, which takes quadratic time. */
    private static boolean hasTooManyBrackets(String markdown) {
        long pairs = Arrays.stream(markdown.split("\n\r?\n"))
                .mapToLong(paragraph ->
                        paragraph.chars().filter(sign -> sign == '[').count())
                .map(brackets -> brackets * brackets)
                .sum();
        return pairs > MOST_PAIRS_OF_BRACKETS;
    }

    private static List<Block> read(String markdown) {
        try {
            String padded = ChineseEmphasis.padded(markdown);
            return new BlockReader(padded).read(PARSER.parse(padded));
        } catch (IllegalArgumentException | Room.Exhausted tooLarge) {
            // The parser refuses a table of over a million cells with the first of these.
            return List.of();
        }
    }
}
