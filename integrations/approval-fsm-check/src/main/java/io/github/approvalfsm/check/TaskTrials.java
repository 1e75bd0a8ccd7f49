package io.github.approvalfsm.check;

import static io.github.approvalfsm.check.TestChat.newKey;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.CardView.Task.State;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Trials of the task card, which shows a run's progress and has its Stop button. */
public final class TaskTrials {
    private final TestChat chat;
    private final Terminal terminal;

    /** The card that the person is asked about. */
    private String cardId = "";

    public TaskTrials(TestChat chat, Terminal terminal) {
        this.chat = chat;
        this.terminal = terminal;
    }

    /** Takes a task card under another message through its faces, of which the last names the person and has no button. */
    public Finding card() throws InterruptedException {
        String parent = chat.send(TestChat.note("task-card", "A task card follows under this one."));
        String id = chat.send(parent, newKey(), open(State.WORKING, "Starting", 0));
        chat.write(messenger -> messenger.update(id, open(State.WAITING, "Asking", 1)));
        terminal.pause(chat.spacing());
        chat.end(id);
        return Finding.HOLDS;
    }

    /** Updates a new task card with one line of the platform's markup as its progress. */
    public Finding progress(String markup) throws IOException, InterruptedException {
        cardId = chat.send(open(State.WORKING, "Starting", 0));
        terminal.ask("A task card has come. Clear your notifications, and then press Enter here.");
        chat.write(messenger -> messenger.update(cardId, open(State.WORKING, markup, 1)));
        return terminal.confirm(
                "Has the task card changed without a notification, to say exactly this?\n" + markup + "\n");
    }

    /** Waits for a press of Stop on the card of {@link #progress}. Clicks arrive through {@code person}. */
    public Finding stop(PersonTrials person) throws InterruptedException {
        if (cardId.isEmpty()) {
            return Finding.skipped("It needs a task card.");
        }
        terminal.print("Press Stop (停止) on that task card.");
        return person.awaitClick(cardId, click -> click.action() instanceof Click.Stop);
    }

    private static CardView open(State state, String progress, int ran) {
        var face = new CardView.Task(state, Optional.of(TestChat.TICKET), Excerpt.of(progress), ran, 0, List.of());
        return CardView.of(face, "Tenant check");
    }
}
