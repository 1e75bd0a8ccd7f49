package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.CardRenderer;
import io.github.approvalfsm.feishu.Phrase;
import io.github.approvalfsm.feishu.common.Json;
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
public final class StandardCard implements CardRenderer {
    private static final Pattern PERSON_ID = Pattern.compile("o[un]_[A-Za-z0-9_]{1,60}");

    /** The preview is not documented to be free of markup, so it takes only the harmless start of a tool's name. */
    private static final Pattern PREVIEW = Pattern.compile("[\\p{L}\\p{N}_. -]{1,40}");

    // These keep any card under the platform's 200 elements, and its people small beside its text.
    private static final int MOST_HISTORY = 5;
    private static final int MOST_PEOPLE = 10;
    private static final int LONGEST_OTHER_ID = 40;

    private final Phrasebook phrases;
    private final DateTimeFormatter clock;

    public StandardCard(Phrasebook phrases, ZoneId zone) {
        this.phrases = Objects.requireNonNull(phrases, "phrases is null");
        clock = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'xxx", Locale.ROOT)
                .withZone(Objects.requireNonNull(zone, "zone is null"));
    }

    @Override
    public String render(CardView view) {
        Heading heading = heading(view.face());
        Bilingual title = phrases.text(heading.title());
        ObjectNode card = Json.object().put("schema", "2.0");
        card.putObject("config").set("summary", CardElements.localised(Json.object(), title.plus(preview(view))));
        card.putObject("header").put("template", heading.colour()).set("title", CardElements.plain(title));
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
            case ALLOW_ONCE -> CardElements.button(phrases.text(Phrase.BUTTON_ALLOW), "primary", value);
            case ALLOW_FOR_RUN -> CardElements.button(phrases.text(Phrase.BUTTON_ALLOW_FOR_RUN), "default", value);
            case REJECT -> CardElements.button(phrases.text(Phrase.BUTTON_REJECT), "danger", value);
        };
    }

    private ObjectNode commentForm(String ticket) {
        ObjectNode input = CardElements.tag("input")
                .put("name", ButtonValues.COMMENT_INPUT)
                .put("max_length", Limits.COMMENT_LENGTH)
                .set("placeholder", CardElements.plain(phrases.text(Phrase.INPUT_REASON)));
        ObjectNode submit = CardElements.button(
                        phrases.text(Phrase.BUTTON_REJECT_WITH_REASON),
                        "danger",
                        ButtonValues.value(ticket, Decision.REJECT))
                .put("name", ButtonValues.submitName(ticket))
                .put("form_action_type", "submit");
        ObjectNode form = CardElements.tag("form").put("name", "approval_form");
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
        body.add(CardElements.tag("hr"));
        note(body, Phrase.LABEL_HISTORY);
        for (CardView.Past past : history.subList(0, Math.min(MOST_HISTORY, history.size()))) {
            List<ObjectNode> content = new ArrayList<>();
            String line = (past.requestId() + "  " + past.summary().marked()).strip();
            content.add(CardElements.literal(line.isEmpty() ? "…" : line));
            content.addAll(people(past.result().by()));
            body.add(CardElements.row(phrases.text(heading(past.result()).title()), content));
        }
    }

    private void deciders(ArrayNode body, boolean allowed, List<String> ids) {
        if (!ids.isEmpty()) {
            body.add(CardElements.row(
                    phrases.text(allowed ? Phrase.LABEL_ALLOWED_BY : Phrase.LABEL_REJECTED_BY), people(ids)));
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
            elements.add(CardElements.people(persons));
        }
        if (!others.isEmpty()) {
            elements.add(CardElements.literal(String.join(", ", others)));
        }
        if (ids.size() > MOST_PEOPLE) {
            elements.add(CardElements.note(phrases.text(Phrase.NOTE_MORE_PEOPLE, ids.size() - MOST_PEOPLE), "grey"));
        }
        return elements;
    }

    private void field(ArrayNode body, Phrase label, String text) {
        if (!text.isEmpty()) {
            body.add(CardElements.row(phrases.text(label), List.of(CardElements.literal(text))));
        }
    }

    private void note(ArrayNode body, Phrase phrase, Object... values) {
        body.add(CardElements.note(phrases.text(phrase, values), "grey"));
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
