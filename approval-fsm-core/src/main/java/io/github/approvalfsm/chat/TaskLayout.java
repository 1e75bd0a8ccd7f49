package io.github.approvalfsm.chat;

import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays out a task card. It names no requester and asks nobody, so that it notifies nobody. */
final class TaskLayout {
    private TaskLayout() {}

    static CardLayout of(CardView.Task task, String origin, Wording wording) {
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
        task.ticket()
                .map(ticket -> new Element.Button(
                        wording.text(Phrase.BUTTON_STOP), Element.Button.Style.DANGER, ButtonValue.ofStop(ticket)))
                .ifPresent(stop -> body.add(new Element.Buttons(List.of(stop))));
        // A platform may refuse a card with no body.
        List<Element> elements = body.isEmpty() ? List.of(new Element.Note(title, false)) : body;
        return new CardLayout(title, task.ticket().isPresent() ? Tone.CONFIRMING : Tone.NEUTRAL, title, elements);
    }
}
