package io.github.approvalfsm.examples.demo;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Draws each change of a card in two chats, and clicks on what it drew. One thread does all the printing, so no prompt is torn. */
final class ChatWindow {
    private static final int POLL_MILLIS = 20;
    private static final int MOST_POLLS = 1500;

    private final BlockingQueue<Runnable> toPrint = new LinkedBlockingQueue<>();
    private final List<FeishuCard> drawn = new ArrayList<>();
    private final Map<String, FeishuCard> lastDrawnByMessage = new HashMap<>();
    private final FeishuChat team;
    private final FeishuChat onCall;
    private final ApprovalRun run;
    private final CardDrawing drawing;
    private final PrintWriter out;

    ChatWindow(FeishuChat team, FeishuChat onCall, ApprovalRun run, CardDrawing drawing, PrintWriter out) {
        this.team = team;
        this.onCall = onCall;
        this.run = run;
        this.drawing = drawing;
        this.out = out;
        List.of(team, onCall).forEach(chat -> chat.watch(card -> toPrint.add(() -> draw(chat, card))));
    }

    /** Queues a line, from any thread. */
    void post(String line) {
        toPrint.add(() -> out.println(line));
    }

    /** Prints what happens until the cards show the run's state, and gives the request that waits for a click, if any is left. */
    Optional<String> catchUp(Future<?> agent) throws InterruptedException {
        for (int polls = 0; polls < MOST_POLLS; polls++) {
            boolean agentIsDone = agent.isDone();
            RunSnapshot state = run.snapshot();
            if ((agentIsDone || state.active().isPresent()) && shows(state) && toPrint.isEmpty()) {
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
            case Command.CURRENT -> currentCard();
            case Command.OLD -> lastRequestsCard();
            default -> command.card();
        };
        if (number < 1 || number > drawn.size()) {
            out.println("There is no such card yet.");
        } else if (!drawn.get(number - 1).hasButtons()) {
            out.println("Card #" + number + " has no buttons.");
        } else if (asksQuestion(drawn.get(number - 1)) && !activeRequest().equals(Agent.QUESTION)) {
            out.println("Card #" + number + " asked a question, so it allows and rejects nothing.");
        } else if (command.reason().length() > Limits.COMMENT_LENGTH) {
            out.println("The box takes at most " + Limits.COMMENT_LENGTH + " characters.");
        } else {
            click(number, command);
        }
    }

    private void click(int number, Command command) {
        FeishuCard card = drawn.get(number - 1);
        String person =
                isOnCall(card) && command.person().equals(Command.APPROVER) ? Command.ON_CALL : command.person();
        String label = labelFor(command, card);
        FeishuAnswer answer = Set.of("Reject with reason", "Send answer").contains(label)
                ? card.submit(person, label, Map.of(card.inputs().get(0), command.reason()))
                : card.click(person, label);
        if (answer.errorCode().isPresent()) {
            throw new IllegalStateException("The bot did not take the click: " + answer);
        }
        String which = (!isCurrentFace(card) ? "the old card #" : "card #") + number;
        out.println(person + " clicks " + label + " on " + which + ". Toast: " + answer.toast(drawing.language()));
    }

    private static String labelFor(Command command, FeishuCard card) {
        if (!asksQuestion(card)) {
            return command.allows() ? "Allow" : command.reason().isEmpty() ? "Reject" : "Reject with reason";
        }
        String typed = Command.fold(command.reason());
        return card.buttons("en_us").stream()
                .filter(label -> label.startsWith(typed + ". "))
                .findFirst()
                .orElse(Set.of("decline", "不回答").contains(typed) ? "Decline to answer" : "Send answer");
    }

    /** The newest face of the active request: in the on-call chat once it is there, and otherwise in the team's. */
    private int currentCard() {
        return lastNumberOf(
                card -> stillWaits(card) && (isOnCall(card) || onCall.cards().isEmpty()));
    }

    /** The newest card with buttons for a request that has ended; 0 if there is none. */
    private int lastRequestsCard() {
        return lastNumberOf(card -> card.buttons("en_us").contains("Allow") && !stillWaits(card));
    }

    private String activeRequest() {
        return run.snapshot().active().map(RunSnapshot.Pending::id).orElse("");
    }

    private int lastNumberOf(Predicate<FeishuCard> wanted) {
        int number = drawn.size();
        while (number > 0 && !wanted.test(drawn.get(number - 1))) {
            number--;
        }
        return number;
    }

    private boolean shows(RunSnapshot state) {
        List<FeishuCard> cards = new ArrayList<>(team.cards());
        cards.addAll(onCall.cards());
        if (state.lastRenderedVersion() != state.version() || !cards.stream().allMatch(this::isCurrentFace)) {
            return false;
        }
        // Alice leaves the last request alone, so there is nothing to click until it has been escalated.
        return state.active()
                .map(RunSnapshot.Pending::id)
                .map(id -> (id.equals(Agent.ESCALATING_REQUEST) ? onCall.cards() : cards)
                        .stream().anyMatch(FeishuCard::hasButtons))
                .orElseGet(() -> cards.stream().noneMatch(FeishuCard::hasButtons));
    }

    private static boolean asksQuestion(FeishuCard card) {
        return card.hasButtons() && card.title("en_us").equals("Question");
    }

    /** Returns whether this picture has buttons, and its message still has them. */
    private boolean stillWaits(FeishuCard card) {
        return card.hasButtons()
                && lastDrawnByMessage.getOrDefault(card.messageId(), card).hasButtons();
    }

    private boolean isOnCall(FeishuCard card) {
        return onCall.cards().stream().anyMatch(there -> there.messageId().equals(card.messageId()));
    }

    private void draw(FeishuChat chat, FeishuCard card) {
        // The engine paints a card again after each click, in case the platform undid a write.
        if (!isCurrentFace(card)) {
            drawn.add(card);
            lastDrawnByMessage.put(card.messageId(), card);
            out.println();
            drawing.draw(chat.id() + " #" + drawn.size(), card).forEach(out::println);
        }
    }

    private boolean isCurrentFace(FeishuCard card) {
        FeishuCard last = lastDrawnByMessage.get(card.messageId());
        return last != null && last.json().equals(card.json());
    }
}
