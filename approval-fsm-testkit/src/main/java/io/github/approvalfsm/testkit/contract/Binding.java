package io.github.approvalfsm.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.MessengerContract;
import io.github.approvalfsm.testkit.MessengerContract.Feature;
import io.github.approvalfsm.testkit.MessengerContract.Shown;
import java.util.List;
import java.util.Set;

/** The binding under test and its stand-in platform. {@code MessengerContract} says what each abstract method means. */
public interface Binding {
    Messenger messenger();

    List<Shown> cardsIn(String chat);

    List<Shown> taskCardsIn(String chat);

    Click press(String chat, String cardId, Decision decision, String user);

    void failNextWrite(MessengerException.Kind kind);

    String chat(String name);

    String user(String name);

    Set<Feature> features();

    List<String> notifiedIn(String chat);

    List<String> textsIn(String chat);

    List<RequestFile> filesIn(String chat);

    String postAsPerson(String chat);

    Click respond(String chat, String cardId, MessengerContract.Gesture gesture, String user);

    default String send(String key, CardView view) {
        return ContractCalls.resultOf(messenger().send(chat("one"), key, view));
    }

    default void update(String cardId, CardView view) {
        ContractCalls.resultOf(messenger().update(cardId, view));
    }

    default Shown onlyCard() {
        List<Shown> cards = cardsIn(chat("one"));
        assertThat(cards).as("the cards in the chat").hasSize(1);
        return cards.get(0);
    }
}
