package io.github.approvalfsm.chat;

import io.github.approvalfsm.chat.Element.Button;
import io.github.approvalfsm.chat.Element.People.Role;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Lays out a card's body: where the run came from, the request, and then what its face has to say. */
final class CardBody {
    /** This keeps a card's people small beside its text. */
    private static final int MOST_PEOPLE = 10;

    static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'xxx", Locale.ROOT);

    private static final Map<Cause, Phrase> EXPLANATIONS = Map.of(
            Cause.GRANTED, Phrase.NOTE_GRANTED,
            Cause.DECIDED_ELSEWHERE, Phrase.NOTE_ELSEWHERE,
            Cause.SHUTDOWN, Phrase.NOTE_SHUTDOWN,
            Cause.TOO_LARGE, Phrase.NOTE_TOO_LARGE,
            Cause.EXPIRED_UNSEEN, Phrase.NOTE_EXPIRED_UNSEEN,
            Cause.NO_APPROVER, Phrase.NOTE_NO_APPROVER);

    private final Wording wording;
    private final Optional<RequestText.GrantTerms> grantTerms;
    private final List<Element> elements = new ArrayList<>();

    private CardBody(Wording wording, Optional<RequestText.GrantTerms> grantTerms) {
        this.grantTerms = grantTerms;
        this.wording = wording;
    }

    static List<Element> of(CardView view, Wording wording, ZoneId zone) {
        CardBody body = new CardBody(wording, view.text().flatMap(RequestText::grantTerms));
        body.origin(view);
        if (view.question().isPresent()) {
            body.question(view, zone);
        } else {
            body.request(view, zone);
        }
        if (view.waiting() > 0) {
            body.note(Phrase.NOTE_WAITING, view.waiting());
        }
        return body.elements;
    }

    /** A question shows no code, since nothing that is typed in the chat can answer it. */
    private void question(CardView view, ZoneId zone) {
        QuestionLayout question = new QuestionLayout(view, wording);
        elements.addAll(question.text());
        if (view.face() instanceof CardView.Pending pending) {
            elements.addAll(question.options());
            people(Phrase.LABEL_ASKED_OF, Role.ASKED, pending.approvers());
            elements.addAll(question.controls(pending.ticket()));
            deadline(pending, zone);
        } else if (view.face() instanceof CardView.Closed closed) {
            row(Phrase.LABEL_CHOSEN, question.labelsOf(closed.chosen()));
            row(Phrase.LABEL_WORDS, closed.words().marked());
            boolean isStopped = closed.cause() == Cause.STOPPED;
            people(isStopped ? Phrase.LABEL_STOPPED_BY : Phrase.LABEL_RESPONDED_BY, Role.DECIDED, closed.by());
            if (closed.cause() != Cause.DECIDED && !isStopped) {
                note(whyUnanswered(closed));
            }
        }
    }

    private static Phrase whyUnanswered(CardView.Closed closed) {
        return switch (closed.kind()) {
            case UNDELIVERABLE, NOT_ACCEPTED -> Phrase.NOTE_QUESTION_UNSHOWN;
            case EXPIRED -> EXPLANATIONS.getOrDefault(closed.cause(), Phrase.TITLE_EXPIRED);
            case RUN_ENDED -> Phrase.TITLE_RUN_ENDED;
            default -> EXPLANATIONS.getOrDefault(closed.cause(), Phrase.TITLE_CANCELLED);
        };
    }

    private void request(CardView view, ZoneId zone) {
        text(view);
        if (view.face() instanceof CardView.Pending pending) {
            pending(pending, zone);
        } else if (view.face() instanceof CardView.Confirming confirming) {
            deciders(confirming.decision().allows(), confirming.by());
            note(chosen(confirming.decision()), howLong());
        } else if (view.face() instanceof CardView.Finished finished) {
            finished(finished);
        }
    }

    private void origin(CardView view) {
        row(Phrase.LABEL_ORIGIN, view.origin());
        if (!view.requester().isEmpty()) {
            people(Phrase.LABEL_REQUESTER, Role.REQUESTER, List.of(view.requester()));
        }
    }

    private void text(CardView view) {
        row(Phrase.LABEL_REQUEST, view.code());
        view.text().ifPresent(text -> elements.addAll(RequestLayout.of(text, scopeMatters(view.face()), wording)));
        boolean causeSaysWhy = view.face() instanceof CardView.Finished finished && finished.cause() == Cause.TOO_LARGE;
        if (view.text().isEmpty() && !causeSaysWhy) {
            note(Phrase.NOTE_NO_TEXT);
        }
    }

    private void pending(CardView.Pending pending, ZoneId zone) {
        if (pending.offered().contains(Decision.ALLOW_FOR_RUN)) {
            note(Phrase.NOTE_SCOPE);
        }
        if (pending.offered().contains(Decision.ALLOW_FOR_A_WHILE)) {
            boolean endsWithRun =
                    grantTerms.filter(RequestText.GrantTerms::endsWithRun).isPresent();
            note(endsWithRun ? Phrase.NOTE_TIMED_SCOPE_IN_RUN : Phrase.NOTE_TIMED_SCOPE, howLong());
            if (pending.required() > 1) {
                note(Phrase.NOTE_TIMED_BY_ALL);
            }
        }
        people(Phrase.LABEL_APPROVERS, Role.ASKED, pending.approvers());
        if (pending.escalated()) {
            elements.add(new Element.Note(wording.text(Phrase.NOTE_ESCALATED), true));
        }
        deciders(true, pending.votes());
        if (pending.required() > 1) {
            note(Phrase.NOTE_VOTES, pending.votes().size(), pending.required());
        }
        elements.add(new Element.Buttons(pending.offered().stream()
                .map(decision -> button(ButtonValue.of(pending.ticket(), decision), decision))
                .toList()));
        if (pending.offered().contains(Decision.REJECT)) {
            ButtonValue reject = ButtonValue.of(pending.ticket(), Decision.REJECT);
            Button submit = new Button(wording.text(Phrase.BUTTON_REJECT_WITH_REASON), Button.Style.DANGER, reject);
            elements.add(new Element.Form(wording.text(Phrase.INPUT_REASON), Limits.COMMENT_LENGTH, submit, List.of()));
        }
        deadline(pending, zone);
    }

    private void deadline(CardView.Pending pending, ZoneId zone) {
        pending.deadline().ifPresent(deadline -> note(Phrase.NOTE_DEADLINE, CLOCK.format(deadline.atZone(zone))));
    }

    private Button button(ButtonValue value, Decision decision) {
        return switch (decision) {
            case ALLOW_ONCE -> new Button(wording.text(Phrase.BUTTON_ALLOW), Button.Style.PRIMARY, value);
            case ALLOW_FOR_RUN -> new Button(wording.text(Phrase.BUTTON_ALLOW_FOR_RUN), Button.Style.PLAIN, value);
            case ALLOW_FOR_A_WHILE ->
                new Button(wording.text(Phrase.BUTTON_ALLOW_FOR_A_WHILE, howLong()), Button.Style.PLAIN, value);
            case REJECT -> new Button(wording.text(Phrase.BUTTON_REJECT), Button.Style.DANGER, value);
        };
    }

    /** Gives a timed grant's duration in the largest unit that states it exactly. */
    private Words howLong() {
        if (grantTerms.isEmpty()) {
            return wording.text(Phrase.TIME_UNKNOWN);
        }
        Duration time = grantTerms.get().duration();
        if (time.toSecondsPart() != 0) {
            return wording.text(Phrase.TIME_SECONDS, time.toSeconds());
        }
        return time.toMinutesPart() != 0
                ? wording.text(Phrase.TIME_MINUTES, time.toMinutes())
                : wording.text(Phrase.TIME_HOURS, time.toHours());
    }

    /** The notes say what the title does not, so that a reader knows what was decided and why there are no buttons. */
    private void finished(CardView.Finished finished) {
        boolean allowed = finished.decision().map(Decision::allows).orElse(finished.kind() == Outcome.Kind.APPROVED);
        if (Heading.isStopped(finished)) {
            people(Phrase.LABEL_STOPPED_BY, Role.DECIDED, finished.by());
        } else {
            deciders(allowed, finished.by());
        }
        row(Phrase.LABEL_COMMENT, finished.comment().marked());
        finished.report()
                .ifPresent(report -> row(Phrase.LABEL_RESULT, report.note().marked()));

        boolean unconfirmed = finished.kind() == Outcome.Kind.UNCONFIRMED;
        finished.decision()
                .filter(made -> finished.cause() != Cause.GRANTED && (unconfirmed || made.grants()))
                .ifPresent(made -> note(chosen(made), howLong()));
        if (grantTerms.isPresent() && finished.decision().equals(Optional.of(Decision.ALLOW_ONCE))) {
            note(Phrase.NOTE_NO_GRANT);
        }
        if (finished.cause() == Cause.GRANTED && finished.decision().equals(Optional.of(Decision.ALLOW_FOR_A_WHILE))) {
            note(Phrase.NOTE_GRANTED_FOR_A_WHILE);
        } else {
            Optional.ofNullable(EXPLANATIONS.get(finished.cause())).ifPresent(this::note);
        }
        if (unconfirmed) {
            note(Phrase.NOTE_UNCONFIRMED);
        }
    }

    private void deciders(boolean allowed, List<String> ids) {
        people(allowed ? Phrase.LABEL_ALLOWED_BY : Phrase.LABEL_REJECTED_BY, Role.DECIDED, ids);
    }

    private void people(Phrase label, Role role, List<String> ids) {
        int listed = Math.min(MOST_PEOPLE, ids.size());
        if (listed > 0) {
            Optional<Words> more = listed == ids.size()
                    ? Optional.empty()
                    : Optional.of(wording.text(Phrase.NOTE_MORE_PEOPLE, ids.size() - listed));
            elements.add(new Element.People(wording.text(label), role, ids.subList(0, listed), more));
        }
    }

    private void row(Phrase label, String text) {
        if (!text.isEmpty()) {
            elements.add(new Element.Row(wording.text(label), text));
        }
    }

    private void note(Phrase phrase, Object... values) {
        elements.add(new Element.Note(wording.text(phrase, values), false));
    }

    private static Phrase chosen(Decision decision) {
        return switch (decision) {
            case ALLOW_ONCE -> Phrase.NOTE_CHOSE_ALLOW;
            case ALLOW_FOR_RUN -> Phrase.NOTE_CHOSE_ALLOW_FOR_RUN;
            case ALLOW_FOR_A_WHILE -> Phrase.NOTE_CHOSE_ALLOW_FOR_A_WHILE;
            case REJECT -> Phrase.NOTE_CHOSE_REJECT;
        };
    }

    /** The scope is shown only where a grant is offered, made or used. */
    private static boolean scopeMatters(CardView.Face face) {
        if (face instanceof CardView.Pending pending) {
            return pending.offered().stream().anyMatch(Decision::grants);
        }
        if (face instanceof CardView.Finished finished) {
            return finished.cause() == Cause.GRANTED
                    || finished.decision().filter(Decision::grants).isPresent();
        }
        return face instanceof CardView.Confirming confirming
                && confirming.decision().grants();
    }
}
