package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.fake.CardText;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

class FakeMessengerContractTest extends MessengerContract {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    @Override
    protected Messenger messenger() {
        return kit.messenger();
    }

    @Override
    protected List<Shown> cardsIn(String chat) {
        return kit.chat(chat).cards().stream()
                .map(card -> new Shown(card.cardId(), CardText.of(card.view()), card.buttons()))
                .toList();
    }

    @Override
    protected List<Shown> taskCardsIn(String chat) {
        return kit.chat(chat).taskCards().stream()
                .map(card -> new Shown(card.cardId(), card.text(), List.of()))
                .toList();
    }

    @Override
    protected Click press(String chat, String cardId, Decision decision, String user) {
        SeenCard card =
                kit.chat(chat).awaitCard("this id", seen -> seen.cardId().equals(cardId));
        return card.toClick(Operator.of(user), decision);
    }

    @Override
    protected Click respond(String chat, String cardId, Gesture gesture, String user) {
        if (gesture.button().equals("Stop")) {
            return kit.chat(chat).taskCard().toClick(Operator.of(user));
        }
        SeenCard card =
                kit.chat(chat).awaitCard("this id", seen -> seen.cardId().equals(cardId));
        if (gesture.button().equals("Decline to answer")) {
            return card.toDecline(Operator.of(user));
        }
        List<String> labels = gesture.button().equals("Send answer") ? gesture.ticked() : List.of(gesture.button());
        return card.toAnswer(
                Operator.of(user),
                gesture.words(),
                labels.stream()
                        .map(label -> label.replaceFirst("^\\d+\\. ", ""))
                        .toArray(String[]::new));
    }

    @Override
    protected void failNextWrite(MessengerException.Kind kind) {
        kit.messenger().failNext(kind);
    }

    @Override
    protected Set<Feature> features() {
        return Set.of(Feature.values());
    }

    @Override
    protected List<String> notifiedIn(String chat) {
        return kit.chat(chat).notifications().stream()
                .flatMap(notification -> notification.mentions().stream())
                .toList();
    }

    @Override
    protected List<String> textsIn(String chat) {
        Stream<String> reminders = kit.chat(chat).notifications().stream()
                .filter(notification -> notification.kind() == Notification.Kind.REMINDER)
                .map(Notification::requestId);
        return Stream.concat(reminders, kit.messenger().repliesTo(postAsPerson(chat)).stream())
                .toList();
    }

    @Override
    protected List<RequestFile> filesIn(String chat) {
        return kit.chat(chat).files();
    }

    @Override
    protected String postAsPerson(String chat) {
        return "message in " + chat;
    }
}
