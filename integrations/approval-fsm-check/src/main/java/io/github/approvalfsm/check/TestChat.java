package io.github.approvalfsm.check;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** The chat that the check writes to. It calls the messenger itself, since the engine would mend what goes wrong. */
public final class TestChat {
    /** The ticket of every card that is sent from here. */
    public static final String TICKET = "tenant-check";

    private final Messenger messenger;
    private final String id;
    private final String person;
    private final Duration spacing;
    private final Terminal terminal;
    private final Map<String, CardView> withButtons = new LinkedHashMap<>();

    /** Writes to the chat {@code id}, at most once in {@code spacing}, and mentions only {@code person}. */
    public TestChat(Messenger messenger, String id, String person, Terminal terminal, Duration spacing) {
        this.messenger = messenger;
        this.id = id;
        this.person = person;
        this.terminal = terminal;
        this.spacing = spacing;
    }

    public String id() {
        return id;
    }

    public String person() {
        return person;
    }

    Messenger messenger() {
        return messenger;
    }

    Duration spacing() {
        return spacing;
    }

    public static String newKey() {
        return UUID.randomUUID().toString();
    }

    /** Returns a face without buttons. */
    public static CardView note(String name, String target) {
        return new CardView(name, Optional.of(text(List.of(RequestPart.of("", target)))), withdrawn(), 0, "", "");
    }

    /** Returns a face with buttons, which mentions one person. */
    static CardView request(String name, String approver, RequestPart... parts) {
        var buttons = new CardView.Pending(
                TICKET,
                List.of(Decision.ALLOW_ONCE, Decision.REJECT),
                Optional.empty(),
                List.of(),
                1,
                List.of(approver),
                false);
        return new CardView(name, Optional.of(text(List.of(parts))), buttons, 0, "", "");
    }

    private CardView ended(CardView view) {
        if (view.face() instanceof CardView.Task task) {
            var stopped = new CardView.Task(
                    CardView.Task.State.STOPPED, Optional.empty(), task.progress(), 1, 0, List.of(person));
            return CardView.of(stopped, view.origin());
        }
        return new CardView(view.requestId(), view.text(), withdrawn(), 0, "", "");
    }

    /** Waits for a write, and throws its {@link MessengerException}. */
    public static <T> T await(CompletionStage<T> write) throws InterruptedException {
        try {
            return write.toCompletableFuture().get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof MessengerException refused ? refused : new IllegalStateException(e);
        }
    }

    /** Makes one write, after a pause that keeps it within the platform's limits. */
    public <T> T write(Function<Messenger, CompletionStage<T>> write) throws InterruptedException {
        terminal.pause(spacing);
        return await(write.apply(messenger));
    }

    public String send(CardView view) throws InterruptedException {
        return send(id, newKey(), view);
    }

    public String send(String address, String key, CardView view) throws InterruptedException {
        String cardId = write(platform -> platform.send(address, key, view));
        if (view.ticket().isPresent()) {
            withButtons.put(cardId, view);
        }
        return cardId;
    }

    /** Takes a card's buttons off, without a pause. */
    void end(String cardId) throws InterruptedException {
        CardView view = withButtons.get(cardId);
        if (view != null) {
            await(messenger.update(cardId, ended(view)));
            withButtons.remove(cardId);
        }
    }

    public void endAll() throws InterruptedException {
        for (String cardId : List.copyOf(withButtons.keySet())) {
            try {
                terminal.pause(spacing);
                end(cardId);
            } catch (MessengerException refused) {
                terminal.print("A card keeps its buttons, which do nothing. " + refused.getMessage());
            }
        }
    }

    private static RequestText text(List<RequestPart> parts) {
        return RequestText.of(
                "tenant-check", "", parts, "", Excerpt.of("A test. Nothing is executed."), Excerpt.of(""));
    }

    private static CardView.Finished withdrawn() {
        return new CardView.Finished(
                Outcome.Kind.CANCELLED, Cause.CANCELLED, Optional.empty(), List.of(), Excerpt.of(""), Optional.empty());
    }
}
