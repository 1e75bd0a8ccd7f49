package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.Phrase;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Draws the requests that a card offered before. Each has one row, since a row for each field would not fit, and its blocks below it. */
final class History {
    private final Phrasebook phrases;
    private final People people;

    History(Phrasebook phrases, People people) {
        this.phrases = phrases;
        this.people = people;
    }

    List<ObjectNode> draw(List<CardView.Past> history) {
        List<ObjectNode> elements = new ArrayList<>();
        if (!history.isEmpty()) {
            elements.add(CardElements.tag("hr"));
            elements.add(note(Phrase.LABEL_HISTORY));
        }
        history.forEach(past -> elements.addAll(entry(past)));
        return elements;
    }

    private List<ObjectNode> entry(CardView.Past past) {
        CardView.Finished result = past.result();
        List<ObjectNode> content = new ArrayList<>();
        String name = past.text()
                .map(text -> text.tool() + " " + text.operation())
                .orElse(past.summary().marked());
        String firstLine = (past.requestId() + "  " + name).strip();
        content.add(CardElements.literal(firstLine.isEmpty() ? "…" : firstLine));
        Optional<RequestDrawing> drawing =
                past.text().map(text -> RequestDrawing.ofPast(phrases, text, Explanations.scopeMatters(result)));
        drawing.ifPresent(request -> request.fields().forEach(field -> field(content, field)));
        content.addAll(people.named(result.by()));
        part(content, Phrase.LABEL_COMMENT, result.comment().marked());
        result.report()
                .ifPresent(report ->
                        part(content, Phrase.LABEL_RESULT, report.note().marked()));
        Explanations.of(result).forEach(phrase -> content.add(note(phrase)));
        List<ObjectNode> elements = new ArrayList<>();
        elements.add(CardElements.row(phrases.text(Heading.of(result).title()), content));
        drawing.ifPresent(request -> elements.addAll(request.blocks()));
        return elements;
    }

    /** What ran follows its tool with no label. */
    private void field(List<ObjectNode> content, RequestDrawing.Field field) {
        if (field.label() == Phrase.LABEL_TARGET || field.label() == Phrase.LABEL_ARGUMENTS) {
            content.add(CardElements.literal(field.text()));
        } else {
            part(content, field.label(), field.text());
        }
    }

    private void part(List<ObjectNode> content, Phrase label, String text) {
        if (!text.isEmpty()) {
            content.add(note(label));
            content.add(CardElements.literal(text));
        }
    }

    private ObjectNode note(Phrase phrase) {
        return CardElements.note(phrases.text(phrase), "grey");
    }
}
