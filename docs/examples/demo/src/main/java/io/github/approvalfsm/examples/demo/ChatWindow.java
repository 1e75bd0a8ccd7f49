package io.github.approvalfsm.examples.demo;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Draws each change of the card, and clicks on what it drew. One thread does all the printing, so no prompt is torn. */
final class ChatWindow {
    private static final int POLL_MILLIS = 20;
    private static final int MOST_POLLS = 1500;

    private final BlockingQueue<Runnable> toPrint = new LinkedBlockingQueue<>();
    private final List<FeishuCard> drawn = new ArrayList<>();
    private final FeishuChat chat;
    private final ApprovalRun run;
    private final CardDrawing drawing;
    private final PrintWriter out;

    ChatWindow(FeishuChat chat, ApprovalRun run, CardDrawing drawing, PrintWriter out) {
        this.chat = chat;
        this.run = run;
        this.drawing = drawing;
        this.out = out;
        chat.watch(card -> toPrint.add(() -> draw(card)));
    }

    /** Queues a line, from any thread. */
    void post(String line) {
        toPrint.add(() -> out.println(line));
    }

    /** Prints what happens until the card shows the run's state, and gives the request that then waits for a click. */
    Optional<String> catchUp() throws InterruptedException {
        for (int polls = 0; polls < MOST_POLLS; polls++) {
            RunSnapshot state = run.snapshot();
            if (toPrint.isEmpty() && shows(state)) {
                return state.active().map(RunSnapshot.Pending::id);
            }
            Runnable next = toPrint.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (next != null) {
                next.run();
            }
        }
        throw new IllegalStateException(
                "The card never caught up: " + run.snapshot().lastError().orElse("no error"));
    }

    void perform(Command command) {
        int number = switch (command.card()) {
            case Command.CURRENT -> drawn.size();
            case Command.OLD -> lastRequestsCard();
            default -> command.card();
        };
        if (number < 1 || number > drawn.size()) {
            out.println("There is no such card yet.");
        } else if (!drawn.get(number - 1).hasButtons()) {
            out.println("Card #" + number + " has no buttons.");
        } else if (command.reason().length() > Limits.COMMENT_LENGTH) {
            out.println("A reason may have at most " + Limits.COMMENT_LENGTH + " characters.");
        } else {
            click(number, command);
        }
    }

    private void click(int number, Command command) {
        FeishuCard card = drawn.get(number - 1);
        String label = command.allows() ? "Allow" : "Reject";
        FeishuAnswer answer = command.reason().isEmpty()
                ? card.click(command.person(), label)
                : card.submit(
                        command.person(),
                        "Reject with reason",
                        Map.of(card.inputs().get(0), command.reason()));
        if (answer.errorCode().isPresent()) {
            throw new IllegalStateException("The bot did not take the click: " + answer);
        }
        String which = (number < drawn.size() ? "the old card #" : "card #") + number;
        out.println(command.person() + " clicks " + label + " on " + which + ". Toast: "
                + answer.toast(drawing.language()));
    }

    /** The newest card with buttons that a face without them has replaced; 0 if there is none. */
    private int lastRequestsCard() {
        int number = drawn.size() - 1;
        while (number > 0
                && !(drawn.get(number - 1).hasButtons() && !drawn.get(number).hasButtons())) {
            number--;
        }
        return number;
    }

    private boolean shows(RunSnapshot state) {
        return !drawn.isEmpty()
                && state.lastRenderedVersion() == state.version()
                && looksLikeLastDrawn(chat.card())
                && chat.card().hasButtons() == state.active().isPresent();
    }

    private void draw(FeishuCard card) {
        // The engine paints a card again after each click, in case the platform undid a write.
        if (!looksLikeLastDrawn(card)) {
            drawn.add(card);
            out.println();
            drawing.draw(drawn.size(), card).forEach(out::println);
        }
    }

    private boolean looksLikeLastDrawn(FeishuCard card) {
        return !drawn.isEmpty() && drawn.get(drawn.size() - 1).json().equals(card.json());
    }
}
