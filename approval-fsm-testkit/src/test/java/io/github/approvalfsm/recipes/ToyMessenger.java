package io.github.approvalfsm.recipes;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.recipes.ToyPlatform.Button;
import io.github.approvalfsm.recipes.ToyPlatform.Reply;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** The manual's example of a binding. */
record ToyMessenger(ToyPlatform platform) implements Messenger {
    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        return platform.post(chat, idempotencyKey, text(view), buttons(view)).thenApply(ToyMessenger::messageId);
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        return platform.edit(cardId, text(view), buttons(view)).thenAccept(ToyMessenger::messageId);
    }

    private static String messageId(Reply reply) {
        return switch (reply.status()) {
            case 200 -> reply.messageId();
            case 403 -> throw new MessengerException(Kind.PERMANENT, "add the bot to the chat");
            case 404 -> throw new MessengerException(Kind.CARD_GONE, "the message was deleted");
            case 413 -> throw new MessengerException(Kind.CONTENT_REFUSED, "the message is too long");
            default -> throw new MessengerException(Kind.TRANSIENT, "status " + reply.status());
        };
    }

    private static List<Button> buttons(CardView view) {
        if (!(view.face() instanceof CardView.Pending pending)) {
            return List.of();
        }
        return pending.offered().stream()
                .map(decision -> new Button(decision.name(), decision.name() + ":" + pending.ticket()))
                .toList();
    }

    /** Reads a callback that the platform is known to have sent. */
    static Optional<Click> toClick(String messageId, String userId, String data) {
        String[] parts = data.split(":", 2);
        return Stream.of(Decision.values())
                .filter(decision -> parts.length == 2 && decision.name().equals(parts[0]))
                .map(decision -> Click.of(parts[1], messageId, Operator.of(userId), decision))
                .findFirst();
    }

    private static String text(CardView view) {
        List<String> lines = new ArrayList<>(List.of(view.code() + ": " + status(view.face())));
        view.text()
                .ifPresent(text -> lines.addAll(List.of(
                        text.tool(),
                        text.operation(),
                        text.target(),
                        text.grantScope(),
                        text.reason().marked(),
                        text.details().marked())));
        lines.add(view.waiting() + " more waiting, newest first");
        return String.join("\n", lines);
    }

    private static String status(CardView.Face face) {
        if (face instanceof CardView.Finished finished) {
            return finished.kind() == Outcome.Kind.UNCONFIRMED
                    ? "result unknown"
                    : finished.kind().name();
        }
        return face instanceof CardView.Pending ? "waiting for a decision" : "confirming";
    }
}
