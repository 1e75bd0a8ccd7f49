package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Lays one request out as short fields and blocks. A block is open or folded as a whole, and never cut. */
final class RequestDrawing {
    // Heights are in lines on a phone. These keep the buttons within about two screens of the title.
    private static final int CHARACTERS_IN_A_LINE = 40;
    private static final int TALLEST_FIELD = 6;
    private static final int TALLEST_OPEN_BLOCK = 15;
    private static final int ALL_OPEN_BLOCKS = 24;

    /** A short text, and the card's own word for it. */
    record Field(Phrase label, String text) {}

    private final Wording wording;
    private final List<Field> fields = new ArrayList<>();
    private final List<ObjectNode> blocks = new ArrayList<>();
    private int roomForOpenBlocks;

    private RequestDrawing(Wording wording, int roomForOpenBlocks) {
        this.wording = wording;
        this.roomForOpenBlocks = roomForOpenBlocks;
    }

    static RequestDrawing ofSubject(Wording wording, RequestText text, boolean withScope) {
        RequestDrawing drawing = new RequestDrawing(wording, ALL_OPEN_BLOCKS);
        drawing.field(Phrase.LABEL_TOOL, text.tool());
        drawing.field(Phrase.LABEL_OPERATION, text.operation());
        drawing.request(text, withScope);
        return drawing;
    }

    List<Field> fields() {
        return fields;
    }

    /** Returns what takes the card's full width, to stand below the fields. */
    List<ObjectNode> blocks() {
        return blocks;
    }

    private void request(RequestText text, boolean withScope) {
        text.file().ifPresent(file -> blocks.add(fileNote(file)));
        for (RequestPart part : text.parts()) {
            if (part.isBlock()) {
                block(part);
            } else if (part.isTarget()) {
                fields.add(new Field(Phrase.LABEL_TARGET, part.text()));
            }
        }
        // One text holds them all, because a row for each would soon pass the platform's count of elements.
        String arguments = text.parts().stream()
                .filter(part -> !part.isBlock() && !part.isTarget())
                .map(RequestPart::asText)
                .collect(Collectors.joining("\n"));
        if (!arguments.isEmpty()) {
            fields.add(new Field(Phrase.LABEL_ARGUMENTS, arguments));
        }
        field(Phrase.LABEL_REASON, text.reason().marked());
        field(Phrase.LABEL_DETAILS, text.details().marked());
        if (withScope && !text.grantScope().isEmpty()) {
            fields.add(new Field(Phrase.LABEL_SCOPE, text.grantScope()));
        }
    }

    private void field(Phrase label, String text) {
        if (heightOf(text) > TALLEST_FIELD) {
            RequestPart prose = RequestPart.of("", text.replace("\n↳ ", "\n"));
            blocks.add(CardElements.panel(
                    title(wording.text(label), prose), CardElements.literal(prose.text()), takesRoom(text)));
        } else if (!text.isEmpty()) {
            fields.add(new Field(label, text));
        }
    }

    private void block(RequestPart part) {
        // The sign keeps an argument that is named like a label of the card from passing for it, and the mark
        // keeps a name from stating its own count of lines.
        Object name = part.isTarget()
                ? wording.text(Phrase.LABEL_TARGET)
                : "▸ " + part.name().replace(" · ", " ⟦U+00B7⟧ ");
        blocks.add(CardElements.panel(title(name, part), CodeBlock.orPlain(part.text()), takesRoom(part.text())));
    }

    private Words title(Object name, RequestPart part) {
        String text = part.text();
        Words title = part.lines() > 1
                ? wording.text(Phrase.BLOCK_LINES, name, part.lines())
                : wording.text(Phrase.BLOCK_ONE_LINE, name, text.codePointCount(0, text.length()));
        return part.crlf() ? title.plus(" · CRLF") : title;
    }

    /** Returns whether a block with this text starts open. */
    private boolean takesRoom(String text) {
        int height = heightOf(text);
        boolean open = height <= Math.min(TALLEST_OPEN_BLOCK, roomForOpenBlocks);
        roomForOpenBlocks -= open ? height : 0;
        return open;
    }

    private static int heightOf(String text) {
        return Math.max(RequestPart.linesOf(text), text.length() / CHARACTERS_IN_A_LINE);
    }

    private ObjectNode fileNote(RequestText.Attachment file) {
        String size = String.format(Locale.ROOT, "%.1f KB", file.bytes() / 1024.0);
        return CardElements.note(wording.text(Phrase.NOTE_IN_FILE, file.name(), size), "red");
    }
}
