package io.github.approvalfsm.examples.demo;

import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.io.PrintWriter;
import java.util.List;

/** Draws the run's task card, and presses its Stop button. A terminal cannot redraw it in place, so it skips most changes. */
final class TaskPane {
    private final FeishuChat chat;
    private final CardDrawing drawing;
    private final PrintWriter out;
    private List<List<String>> drawnProgress = List.of();

    TaskPane(FeishuChat chat, CardDrawing drawing, PrintWriter out) {
        this.chat = chat;
        this.drawing = drawing;
        this.out = out;
    }

    /** Waits until there is a task card, and draws it if the agent has said something new. */
    void drawProgress() {
        FeishuCard card = chat.awaitTaskCard(any -> true);
        List<List<String>> progress = card.rows("en_us").stream()
                .filter(row -> row.get(0).equals("Agent says"))
                .toList();
        if (card.hasButtons() && !progress.equals(drawnProgress)) {
            drawnProgress = progress;
            draw(card);
        }
    }

    /** Waits until the card says that the run is over, and draws it. */
    void drawEnd() {
        draw(chat.awaitTaskCard(card -> !card.hasButtons()));
    }

    void stop(String person) {
        FeishuAnswer answer = chat.awaitTaskCard(FeishuCard::hasButtons).click(person, "Stop");
        if (answer.errorCode().isPresent()) {
            throw new IllegalStateException("The bot did not take the click: " + answer);
        }
        out.println(person + " clicks Stop on the task card. Toast: " + answer.toast(drawing.language()));
    }

    private void draw(FeishuCard card) {
        out.println();
        drawing.draw(chat.id(), card).forEach(out::println);
    }
}
