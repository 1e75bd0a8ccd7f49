package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.Phrase;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;

/** Draws the requests that a card offered before. Each has one row, since a row for each part would not fit. */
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
        history.forEach(past -> elements.add(row(past)));
        return elements;
    }

    private ObjectNode row(CardView.Past past) {
        CardView.Finished result = past.result();
        List<ObjectNode> content = new ArrayList<>();
        String name = past.text()
                .map(text -> text.tool() + " " + text.operation())
                .orElse(past.summary().marked());
        String firstLine = (past.requestId() + "  " + name).strip();
        content.add(CardElements.literal(firstLine.isEmpty() ? "…" : firstLine));
        past.text().ifPresent(text -> request(content, text, Explanations.scopeMatters(result)));
        content.addAll(people.named(result.by()));
        part(content, Phrase.LABEL_COMMENT, result.comment().marked());
        result.report()
                .ifPresent(report ->
                        part(content, Phrase.LABEL_RESULT, report.note().marked()));
        Explanations.of(result).forEach(phrase -> content.add(note(phrase)));
        return CardElements.row(phrases.text(Heading.of(result).title()), content);
    }

    private void request(List<ObjectNode> content, RequestText text, boolean withScope) {
        if (!text.target().isEmpty()) {
            content.add(CardElements.literal(text.target()));
        }
        part(content, Phrase.LABEL_REASON, text.reason().marked());
        part(content, Phrase.LABEL_DETAILS, text.details().marked());
        if (withScope) {
            part(content, Phrase.LABEL_SCOPE, text.grantScope());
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
