package io.github.approvalfsm.recipes;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.MessengerContract;
import java.util.List;

class ToyMessengerTest extends MessengerContract {
    private final ToyPlatform platform = new ToyPlatform();

    @Override
    protected Messenger messenger() {
        return new ToyMessenger(platform);
    }

    @Override
    protected List<Shown> cardsIn(String chat) {
        return platform.messagesIn(chat).stream()
                .map(message -> new Shown(message.id(), message.plainText(), decisions(message)))
                .toList();
    }

    @Override
    protected Click press(String chat, String cardId, Decision decision, String user) {
        String data = platform.press(cardId, decision.name());
        return ToyMessenger.toClick(cardId, user, data).orElseThrow();
    }

    @Override
    protected void failNextWrite(MessengerException.Kind kind) {
        platform.answerNextWith(
                switch (kind) {
                    case TRANSIENT -> 503;
                    case CARD_GONE -> 404;
                    case CONTENT_REFUSED -> 413;
                    case PERMANENT -> 403;
                });
    }

    private static List<Decision> decisions(ToyPlatform.Message message) {
        return message.buttons().stream()
                .map(button -> Decision.valueOf(button.label()))
                .toList();
    }
}
