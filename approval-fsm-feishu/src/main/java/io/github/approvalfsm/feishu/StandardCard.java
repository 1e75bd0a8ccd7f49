package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built-in look of the three faces. */
final class StandardCard implements CardRenderer {
    private static final Pattern PERSON_ID = Pattern.compile("o[un]_[A-Za-z0-9_]{1,60}");

    /** The preview is not documented to be free of markup, so it takes only the harmless start of a tool's name. */
    private static final Pattern PREVIEW = Pattern.compile("[\\p{L}\\p{N}_. -]{1,40}");

    // These keep any card under the platform's 200 elements, and its people small beside its text.
    private static final int MOST_HISTORY = 5;
    private static final int MOST_PEOPLE = 10;
    private static final int LONGEST_OTHER_ID = 40;

    private final Wording wording;
    private final DateTimeFormatter clock;

    StandardCard(Wording wording, ZoneId zone) {
        this.wording = Objects.requireNonNull(wording, "wording is null");
        clock = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'xxx", Locale.ROOT)
                .withZone(Objects.requireNonNull(zone, "zone is null"));
    }

    @Override
    public String render(CardView view) {
        Heading heading = heading(view.face());
        Wording.Text title = wording.text(heading.title());
        ObjectNode card = Json.object().put("schema", "2.0");
        card.putObject("config").set("summary", Elements.localised(Json.object(), title.plus(preview(view))));
        card.putObject("header").put("template", heading.colour()).set("title", Elements.plain(title));
        ArrayNode body = card.putObject("body").putArray("elements");

        field(body, Phrase.LABEL_REQUEST, view.requestId());
        view.text()
                .ifPresentOrElse(
                        text -> request(body, text, scopeMatters(view.face())), () -> note(body, Phrase.NOTE_NO_TEXT));
        if (view.face() instanceof CardView.Pending pending) {
            pending(body, pending);
        } else if (view.face() instanceof CardView.Confirming confirming) {
            deciders(body, confirming.decision().allows(), confirming.by());
            note(body, chosen(confirming.decision()));
        } else if (view.face() instanceof CardView.Finished finished) {
            finished(body, finished);
        }
        if (view.waiting() > 0) {
            note(body, Phrase.NOTE_WAITING, view.waiting());
        }
        history(body, view.history());
        return card.toString();
    }

    private void request(ArrayNode body, RequestText text, boolean withScope) {
        field(body, Phrase.LABEL_TOOL, text.tool());
        field(body, Phrase.LABEL_OPERATION, text.operation());
        field(body, Phrase.LABEL_TARGET, text.target());
        field(body, Phrase.LABEL_REASON, text.reason().marked());
        field(body, Phrase.LABEL_DETAILS, text.details().marked());
        if (withScope) {
            field(body, Phrase.LABEL_SCOPE, text.grantScope());
        }
    }

    private void pending(ArrayNode body, CardView.Pending pending) {
        if (pending.offered().contains(Decision.ALLOW_FOR_RUN)) {
            note(body, Phrase.NOTE_SCOPE);
        }
        deciders(body, true, pending.votes());
        if (pending.required() > 1) {
            note(body, Phrase.NOTE_VOTES, pending.votes().size(), pending.required());
        }
        body.add(Elements.sideBySide(pending.offered().stream()
                .map(decision -> button(pending.ticket(), decision))
                .toList()));
        if (pending.offered().contains(Decision.REJECT)) {
            body.add(reasonForm(pending.ticket()));
        }
        pending.deadline().ifPresent(deadline -> note(body, Phrase.NOTE_DEADLINE, clock.format(deadline)));
    }

    private ObjectNode button(String ticket, Decision decision) {
        var value = Buttons.value(ticket, decision);
        return switch (decision) {
            case ALLOW_ONCE -> Elements.button(wording.text(Phrase.BUTTON_ALLOW), "primary", value);
            case ALLOW_FOR_RUN -> Elements.button(wording.text(Phrase.BUTTON_ALLOW_FOR_RUN), "default", value);
            case REJECT -> Elements.button(wording.text(Phrase.BUTTON_REJECT), "danger", value);
        };
    }

    private ObjectNode reasonForm(String ticket) {
        ObjectNode input = Elements.tag("input")
                .put("name", Buttons.REASON_INPUT)
                .put("max_length", Limits.COMMENT_LENGTH)
                .set("placeholder", Elements.plain(wording.text(Phrase.INPUT_REASON)));
        ObjectNode submit = Elements.button(
                        wording.text(Phrase.BUTTON_REJECT_WITH_REASON),
                        "danger",
                        Buttons.value(ticket, Decision.REJECT))
                .put("name", Buttons.submitName(ticket))
                .put("form_action_type", "submit");
        ObjectNode form = Elements.tag("form").put("name", "approval_form");
        form.putArray("elements").add(input).add(submit);
        return form;
    }

    private void finished(ArrayNode body, CardView.Finished finished) {
        Optional<Decision> decision = finished.decision();
        boolean unconfirmed = finished.kind() == Outcome.Kind.UNCONFIRMED;
        deciders(body, decision.map(Decision::allows).orElse(finished.kind() == Outcome.Kind.APPROVED), finished.by());
        field(body, Phrase.LABEL_COMMENT, finished.comment().marked());
        if (finished.cause() == Cause.GRANTED) {
            note(body, Phrase.NOTE_GRANTED);
        } else {
            decision.filter(made -> unconfirmed || made == Decision.ALLOW_FOR_RUN)
                    .ifPresent(made -> note(body, chosen(made)));
        }
        if (finished.cause() == Cause.DECIDED_ELSEWHERE) {
            note(body, Phrase.NOTE_ELSEWHERE);
        }
        if (unconfirmed) {
            note(body, Phrase.NOTE_UNCONFIRMED);
        }
    }

    private void history(ArrayNode body, List<CardView.Past> history) {
        if (history.isEmpty()) {
            return;
        }
        body.add(Elements.tag("hr"));
        note(body, Phrase.LABEL_HISTORY);
        for (CardView.Past past : history.subList(0, Math.min(MOST_HISTORY, history.size()))) {
            List<ObjectNode> content = new ArrayList<>();
            String line = (past.requestId() + "  " + past.summary().marked()).strip();
            content.add(Elements.literal(line.isEmpty() ? "…" : line));
            content.addAll(people(past.result().by()));
            body.add(Elements.row(wording.text(heading(past.result()).title()), content));
        }
    }

    private void deciders(ArrayNode body, boolean allowed, List<String> ids) {
        if (!ids.isEmpty()) {
            body.add(Elements.row(
                    wording.text(allowed ? Phrase.LABEL_ALLOWED_BY : Phrase.LABEL_REJECTED_BY), people(ids)));
        }
    }

    private List<ObjectNode> people(List<String> ids) {
        List<String> persons = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String id : ids.subList(0, Math.min(MOST_PEOPLE, ids.size()))) {
            if (PERSON_ID.matcher(id).matches()) {
                persons.add(id);
            } else {
                others.add(Excerpt.of(id).shortenedTo(LONGEST_OTHER_ID).marked());
            }
        }
        List<ObjectNode> elements = new ArrayList<>();
        if (!persons.isEmpty()) {
            elements.add(Elements.people(persons));
        }
        if (!others.isEmpty()) {
            elements.add(Elements.literal(String.join(", ", others)));
        }
        if (ids.size() > MOST_PEOPLE) {
            elements.add(Elements.note(wording.text(Phrase.NOTE_MORE_PEOPLE, ids.size() - MOST_PEOPLE), "grey"));
        }
        return elements;
    }

    private void field(ArrayNode body, Phrase label, String text) {
        if (!text.isEmpty()) {
            body.add(Elements.row(wording.text(label), List.of(Elements.literal(text))));
        }
    }

    private void note(ArrayNode body, Phrase phrase, Object... values) {
        body.add(Elements.note(wording.text(phrase, values), "grey"));
    }

    private static String preview(CardView view) {
        Matcher tool = PREVIEW.matcher(view.text().map(RequestText::tool).orElse(""));
        return tool.lookingAt() ? " · " + tool.group() + (tool.end() < tool.regionEnd() ? "…" : "") : "";
    }

    private static boolean scopeMatters(CardView.Face face) {
        if (face instanceof CardView.Pending pending) {
            return pending.offered().contains(Decision.ALLOW_FOR_RUN);
        }
        if (face instanceof CardView.Finished finished) {
            return finished.cause() == Cause.GRANTED || finished.decision().equals(Optional.of(Decision.ALLOW_FOR_RUN));
        }
        return face instanceof CardView.Confirming confirming && confirming.decision() == Decision.ALLOW_FOR_RUN;
    }

    private static Phrase chosen(Decision decision) {
        return switch (decision) {
            case ALLOW_ONCE -> Phrase.NOTE_CHOSE_ALLOW;
            case ALLOW_FOR_RUN -> Phrase.NOTE_CHOSE_ALLOW_FOR_RUN;
            case REJECT -> Phrase.NOTE_CHOSE_REJECT;
        };
    }

    private static Heading heading(CardView.Face face) {
        if (!(face instanceof CardView.Finished finished)) {
            return face instanceof CardView.Pending
                    ? new Heading(Phrase.TITLE_PENDING, "orange")
                    : new Heading(Phrase.TITLE_CONFIRMING, "blue");
        }
        return switch (finished.kind()) {
            case APPROVED -> new Heading(Phrase.TITLE_APPROVED, "green");
            case REJECTED -> new Heading(Phrase.TITLE_REJECTED, "red");
            case UNCONFIRMED -> new Heading(Phrase.TITLE_UNCONFIRMED, "yellow");
            case EXPIRED -> new Heading(Phrase.TITLE_EXPIRED, "grey");
            case CANCELLED -> new Heading(Phrase.TITLE_CANCELLED, "grey");
            case RUN_ENDED -> new Heading(Phrase.TITLE_RUN_ENDED, "grey");
            case UNDELIVERABLE -> new Heading(Phrase.TITLE_UNDELIVERABLE, "grey");
            case NOT_ACCEPTED -> new Heading(Phrase.TITLE_NOT_ACCEPTED, "grey");
        };
    }

    private record Heading(Phrase title, String colour) {}
}
