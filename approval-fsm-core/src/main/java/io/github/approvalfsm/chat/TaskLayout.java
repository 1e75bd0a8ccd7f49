package io.github.approvalfsm.chat;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.spi.CardView;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays out a task card. It names no requester and asks nobody, so that it notifies nobody. */
final class TaskLayout {
    private static final int MOST_GIVERS = 3;

    private TaskLayout() {}

    static CardLayout of(CardView.Task task, String origin, Wording wording, ZoneId zone) {
        Words title = wording.text(
                switch (task.state()) {
                    case WORKING -> Phrase.TASK_WORKING;
                    case WAITING -> Phrase.TASK_WAITING;
                    case ENDED -> Phrase.TASK_ENDED;
                    case STOPPED -> Phrase.TASK_STOPPED;
                    case INTERRUPTED -> Phrase.TASK_INTERRUPTED;
                });
        List<Element> body = new ArrayList<>();
        if (!origin.isEmpty()) {
            body.add(new Element.Row(wording.text(Phrase.LABEL_ORIGIN), origin));
        }
        if (!task.progress().isEmpty()) {
            body.add(new Element.Row(
                    wording.text(Phrase.LABEL_PROGRESS), task.progress().marked()));
        }
        if (!task.stoppedBy().isEmpty()) {
            Words label = wording.text(Phrase.LABEL_STOPPED_BY);
            body.add(new Element.People(label, Element.People.Role.DECIDED, task.stoppedBy(), Optional.empty()));
        }
        if (task.ran() + task.refused() > 0) {
            body.add(new Element.Note(wording.text(Phrase.TASK_CALLS, task.ran(), task.refused()), false));
        }
        if (task.grants().leftOut() > 0) {
            body.add(new Element.Note(
                    wording.text(Phrase.GRANTS_LEFT_OUT, task.grants().leftOut()), false));
        }
        task.grants().shown().forEach(grant -> addGrant(grant, body, wording, zone));
        task.ticket()
                .map(ticket -> new Element.Button(
                        wording.text(Phrase.BUTTON_STOP), Element.Button.Style.DANGER, ButtonValue.ofStop(ticket)))
                .ifPresent(stop -> body.add(new Element.Buttons(List.of(stop))));
        // A platform may refuse a card with no body.
        List<Element> elements = body.isEmpty() ? List.of(new Element.Note(title, false)) : body;
        return new CardLayout(title, task.ticket().isPresent() ? Tone.CONFIRMING : Tone.NEUTRAL, title, elements);
    }

    private static void addGrant(CardView.Grant grant, List<Element> body, Wording wording, ZoneId zone) {
        if (!grant.label().isEmpty()) {
            body.add(new Element.Row(wording.text(Phrase.LABEL_GRANT), grant.label()));
        }
        int others = grant.givers().size() - MOST_GIVERS;
        if (!grant.givers().isEmpty()) {
            body.add(new Element.People(
                    wording.text(Phrase.LABEL_GIVEN_BY),
                    Element.People.Role.DECIDED,
                    grant.givers().stream().limit(MOST_GIVERS).toList(),
                    others > 0 ? Optional.of(wording.text(Phrase.NOTE_MORE_PEOPLE, others)) : Optional.empty()));
        }
        Words end = grant.endedEarly()
                .map(cause -> wording.text(whyEnded(cause)))
                .orElseGet(() -> wording.text(
                        Phrase.GRANT_UNTIL, CardBody.CLOCK.format(grant.endsAt().atZone(zone))));
        body.add(new Element.Note(wording.text(Phrase.GRANT_USES, end, grant.uses()), false));
    }

    private static Phrase whyEnded(Cause cause) {
        return switch (cause) {
            case STOPPED -> Phrase.GRANT_STOPPED;
            case CANCELLED -> Phrase.GRANT_REVOKED;
            default -> Phrase.GRANT_ENDED;
        };
    }
}
