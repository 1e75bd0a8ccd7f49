package io.github.approvalfsm.chat;

import io.github.approvalfsm.chat.Element.Block;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Lays a request's text out as short rows, and then blocks. A block is open or folded as a whole, and never cut. */
final class RequestLayout {
    // Heights are in lines on a phone. These keep the buttons within about two screens of the title.
    private static final int CHARACTERS_IN_A_LINE = 40;
    private static final int TALLEST_ROW = 6;
    private static final int TALLEST_OPEN_BLOCK = 15;
    private static final int ALL_OPEN_BLOCKS = 24;

    /**
     * Code may scroll sideways. On a phone a wide gap would then look like the end of its line, and deep indentation like
     * an empty line.
     */
    private static final Pattern WIDE_GAP = Pattern.compile("[^\\s┊] {17,}+\\S| {33}");

    /** A longer line is prose or data, which reads better wrapped. */
    private static final int LONGEST_LINE_OF_CODE = 160;

    private static final Pattern START_OF_DIFF = Pattern.compile("diff -|--- \\S|@@ -\\d");

    private final Wording wording;
    private final List<Element> rows = new ArrayList<>();
    private final List<Element> blocks = new ArrayList<>();
    private int roomForOpenBlocks = ALL_OPEN_BLOCKS;

    private RequestLayout(Wording wording) {
        this.wording = wording;
    }

    static List<Element> of(RequestText text, boolean withScope, Wording wording) {
        RequestLayout layout = new RequestLayout(wording);
        layout.rowOrBlock(Phrase.LABEL_TOOL, text.tool());
        layout.rowOrBlock(Phrase.LABEL_OPERATION, text.operation());
        text.file().ifPresent(layout::pointTo);
        layout.parts(text.parts());
        layout.row(Phrase.LABEL_FILES, text.changedFiles());
        layout.rowOrBlock(Phrase.LABEL_REASON, text.reason().marked());
        layout.rowOrBlock(Phrase.LABEL_DETAILS, text.details().marked());
        if (withScope) {
            layout.row(Phrase.LABEL_SCOPE, text.grantScope());
        }
        layout.rows.addAll(layout.blocks);
        return layout.rows;
    }

    private void pointTo(RequestText.Attachment file) {
        String size = String.format(Locale.ROOT, "%.1f KB", file.bytes() / 1024.0);
        blocks.add(new Element.Note(wording.text(Phrase.NOTE_IN_FILE, file.name(), size), true));
    }

    private void parts(List<RequestPart> parts) {
        // The short arguments share one row, because platforms limit how many elements a card has.
        StringJoiner arguments = new StringJoiner("\n");
        for (RequestPart part : parts) {
            if (part.change().isPresent()) {
                change(part, part.change().get());
            } else if (part.isBlock()) {
                block(nameOf(part), part, styleOf(part));
            } else if (part.isTarget()) {
                row(Phrase.LABEL_TARGET, part.text());
            } else {
                arguments.add(part.asText());
            }
        }
        row(Phrase.LABEL_ARGUMENTS, arguments.toString());
    }

    private void change(RequestPart part, RequestPart.Counts counts) {
        Phrase title = switch (counts.kind()) {
            case EDIT -> Phrase.BLOCK_EDIT;
            case NEW_FILE -> Phrase.BLOCK_NEW_FILE;
            case DELETED_FILE -> Phrase.BLOCK_DELETED_FILE;
            case FRAGMENT -> Phrase.BLOCK_FRAGMENT;
        };
        // A diff spends lines on its context, so it may take all the room.
        add(wording.text(title, escaped(part.name()), counts.signed()), part, styleOf(part), ALL_OPEN_BLOCKS);
    }

    /** An argument's name comes from outside. It starts with "▸" so that it cannot pass for a label of the card. */
    private Object nameOf(RequestPart part) {
        return part.isTarget() ? wording.text(Phrase.LABEL_TARGET) : "▸ " + escaped(part.name());
    }

    /** A name in a title must not be able to state a false count of lines. */
    private static String escaped(String name) {
        return name.replace(" · ", " ⟦U+00B7⟧ ");
    }

    private void rowOrBlock(Phrase label, String text) {
        if (heightOf(text) > TALLEST_ROW) {
            // A block has a frame, so its further lines need no mark.
            block(wording.text(label), RequestPart.of("", text.replace("\n↳ ", "\n")), Block.Style.WRAPPED);
        } else {
            row(label, text);
        }
    }

    private void row(Phrase label, String text) {
        if (!text.isEmpty()) {
            rows.add(new Element.Row(wording.text(label), text));
        }
    }

    private void block(Object name, RequestPart part, Block.Style style) {
        String text = part.text();
        Words title = part.lines() > 1
                ? wording.text(Phrase.BLOCK_LINES, name, part.lines())
                : wording.text(Phrase.BLOCK_ONE_LINE, name, text.codePointCount(0, text.length()));
        add(title, part, style, TALLEST_OPEN_BLOCK);
    }

    private void add(Words title, RequestPart part, Block.Style style, int tallestOpen) {
        int height = heightOf(part.text());
        boolean isOpen = height <= Math.min(tallestOpen, roomForOpenBlocks);
        roomForOpenBlocks -= isOpen ? height : 0;
        blocks.add(new Block(part.crlf() ? title.plus(" · CRLF") : title, part.text(), style, isOpen));
    }

    private static Block.Style styleOf(RequestPart part) {
        String text = part.text();
        boolean isOneLongLine = text.indexOf('\n') < 0 && !Character.isWhitespace(text.charAt(0));
        if (isOneLongLine
                || text.lines().anyMatch(line -> line.length() > LONGEST_LINE_OF_CODE)
                || WIDE_GAP.matcher(text.replace("\t", "    ")).find()) {
            return Block.Style.WRAPPED;
        }
        return part.change().isPresent() || START_OF_DIFF.matcher(text).lookingAt()
                ? Block.Style.DIFF
                : Block.Style.CODE;
    }

    private static int heightOf(String text) {
        return Math.max(RequestPart.linesOf(text), text.length() / CHARACTERS_IN_A_LINE);
    }
}
