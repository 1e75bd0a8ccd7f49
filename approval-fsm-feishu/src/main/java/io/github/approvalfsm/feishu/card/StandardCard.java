package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.feishu.CardRenderer;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built-in look of the three faces. */
public final class StandardCard implements CardRenderer {
    /** The preview is not documented to be free of markup, so it takes only the harmless start of a tool's name. */
    private static final Pattern PREVIEW = Pattern.compile("[\\p{L}\\p{N}_. -]{1,40}");

    private final Wording wording;
    private final People people;
    private final DateTimeFormatter clock;

    public StandardCard(Wording wording, ZoneId zone) {
        this.wording = Objects.requireNonNull(wording, "wording is null");
        people = new People(wording);
        clock = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'xxx", Locale.ROOT)
                .withZone(Objects.requireNonNull(zone, "zone is null"));
    }

    @Override
    public String render(CardView view) {
        Heading heading = Heading.of(view.face());
        Words title = wording.text(heading.title());
        ObjectNode card = Json.object().put("schema", "2.0");
        card.putObject("config").set("summary", CardElements.localised(Json.object(), title.plus(preview(view))));
        card.putObject("header").put("template", heading.colour()).set("title", CardElements.plain(title));
        ArrayNode body = card.putObject("body").putArray("elements");

        field(body, Phrase.LABEL_ORIGIN, view.origin());
        row(body, Phrase.LABEL_REQUESTER, people.requester(view.requester()));
        field(body, Phrase.LABEL_REQUEST, view.requestId());
        view.text().ifPresent(text -> request(body, text, Explanations.scopeMatters(view.face())));
        if (view.text().isEmpty() && !Explanations.saysWhyNoText(view.face())) {
            note(body, Phrase.NOTE_NO_TEXT);
        }
        if (view.face() instanceof CardView.Pending pending) {
            pending(body, pending);
        } else if (view.face() instanceof CardView.Confirming confirming) {
            deciders(body, confirming.decision().allows(), confirming.by());
            note(body, Explanations.chosen(confirming.decision()));
        } else if (view.face() instanceof CardView.Finished finished) {
            finished(body, finished);
        }
        if (view.waiting() > 0) {
            note(body, Phrase.NOTE_WAITING, view.waiting());
        }
        return card.toString();
    }

    private void request(ArrayNode body, RequestText text, boolean withScope) {
        RequestDrawing drawing = RequestDrawing.ofSubject(wording, text, withScope);
        drawing.fields().forEach(field -> field(body, field.label(), field.text()));
        body.addAll(drawing.blocks());
    }

    private void pending(ArrayNode body, CardView.Pending pending) {
        if (pending.offered().contains(Decision.ALLOW_FOR_RUN)) {
            note(body, Phrase.NOTE_SCOPE);
        }
        row(body, Phrase.LABEL_APPROVERS, people.mentioned(pending.approvers()));
        if (pending.escalated()) {
            body.add(CardElements.note(wording.text(Phrase.NOTE_ESCALATED), "red"));
        }
        deciders(body, true, pending.votes());
        if (pending.required() > 1) {
            note(body, Phrase.NOTE_VOTES, pending.votes().size(), pending.required());
        }
        body.add(CardElements.sideBySide(pending.offered().stream()
                .map(decision -> button(pending.ticket(), decision))
                .toList()));
        if (pending.offered().contains(Decision.REJECT)) {
            body.add(commentForm(pending.ticket()));
        }
        pending.deadline().ifPresent(deadline -> note(body, Phrase.NOTE_DEADLINE, clock.format(deadline)));
    }

    private ObjectNode button(String ticket, Decision decision) {
        var value = ButtonValues.value(ticket, decision);
        return switch (decision) {
            case ALLOW_ONCE -> CardElements.button(wording.text(Phrase.BUTTON_ALLOW), "primary", value);
            case ALLOW_FOR_RUN -> CardElements.button(wording.text(Phrase.BUTTON_ALLOW_FOR_RUN), "default", value);
            case REJECT -> CardElements.button(wording.text(Phrase.BUTTON_REJECT), "danger", value);
        };
    }

    private ObjectNode commentForm(String ticket) {
        ObjectNode input = CardElements.tag("input")
                .put("name", ButtonValues.COMMENT_INPUT)
                .put("max_length", Limits.COMMENT_LENGTH)
                .set("placeholder", CardElements.plain(wording.text(Phrase.INPUT_REASON)));
        ObjectNode submit = CardElements.button(
                        wording.text(Phrase.BUTTON_REJECT_WITH_REASON),
                        "danger",
                        ButtonValues.value(ticket, Decision.REJECT))
                .put("name", ButtonValues.submitName(ticket))
                .put("form_action_type", "submit");
        ObjectNode form = CardElements.tag("form").put("name", "approval_form");
        form.putArray("elements").add(input).add(submit);
        return form;
    }

    private void finished(ArrayNode body, CardView.Finished finished) {
        boolean allowed = finished.decision().map(Decision::allows).orElse(finished.kind() == Outcome.Kind.APPROVED);
        deciders(body, allowed, finished.by());
        field(body, Phrase.LABEL_COMMENT, finished.comment().marked());
        finished.report()
                .ifPresent(
                        report -> field(body, Phrase.LABEL_RESULT, report.note().marked()));
        Explanations.of(finished).forEach(phrase -> note(body, phrase));
    }

    private void deciders(ArrayNode body, boolean allowed, List<String> ids) {
        row(body, allowed ? Phrase.LABEL_ALLOWED_BY : Phrase.LABEL_REJECTED_BY, people.named(ids));
    }

    private void field(ArrayNode body, Phrase label, String text) {
        row(body, label, text.isEmpty() ? List.of() : List.of(CardElements.literal(text)));
    }

    private void row(ArrayNode body, Phrase label, List<ObjectNode> content) {
        if (!content.isEmpty()) {
            body.add(CardElements.row(wording.text(label), content));
        }
    }

    private void note(ArrayNode body, Phrase phrase, Object... values) {
        body.add(CardElements.note(wording.text(phrase, values), "grey"));
    }

    private static String preview(CardView view) {
        Matcher tool = PREVIEW.matcher(view.text().map(RequestText::tool).orElse(""));
        return tool.lookingAt() ? " · " + tool.group() + (tool.end() < tool.regionEnd() ? "…" : "") : "";
    }
}
