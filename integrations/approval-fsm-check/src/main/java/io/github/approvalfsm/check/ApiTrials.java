package io.github.approvalfsm.check;

import static io.github.approvalfsm.check.TestChat.newKey;
import static io.github.approvalfsm.check.TestChat.note;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Reminder;
import java.util.List;
import java.util.Optional;

/** Trials that the platform's own responses settle. */
public record ApiTrials(TestChat chat) {
    public Finding card() throws InterruptedException {
        chat.end(chat.send(TestChat.request("card", chat.person())));
        return Finding.HOLDS;
    }

    /** Gives a card the face that it has when even the request's text was refused. */
    public Finding bareCard() throws InterruptedException {
        CardView whole = note("bare-card", "This text is about to go.");
        String cardId = chat.send(whole);
        chat.write(messenger -> messenger.update(cardId, new CardView("", Optional.empty(), whole.face(), 0, "", "")));
        return Finding.HOLDS;
    }

    /** Sends a card, its update and a file to the person alone. */
    public Finding directChat() throws InterruptedException {
        chat.end(chat.send(chat.person(), newKey(), TestChat.request("direct-chat", chat.person())));
        return fileTo(chat.person());
    }

    /** Sends a card without buttons that shows {@code target}. */
    public Finding accepts(String name, String target) throws InterruptedException {
        chat.send(note(name, target));
        return Finding.HOLDS;
    }

    public Finding repeatedKey() throws InterruptedException {
        String key = newKey();
        CardView view = note("repeated-key", "This card should appear once.");
        return Finding.holdsIf(
                chat.send(chat.id(), key, view).equals(chat.send(chat.id(), key, view)), "A second card was posted.");
    }

    /** Mentions {@code nobody}, an id of the right shape that the platform does not know. */
    public Finding unknownPerson(String nobody) throws InterruptedException {
        String cardId = chat.send(TestChat.request("unknown-person", nobody));
        var reminder = new Reminder("unknown-person", List.of(nobody), Optional.empty());
        chat.write(messenger -> messenger.remind(cardId, newKey(), reminder));
        chat.end(cardId);
        return Finding.HOLDS;
    }

    public Finding file() throws InterruptedException {
        return fileTo(chat.id());
    }

    private Finding fileTo(String address) throws InterruptedException {
        var file = new RequestFile("tenant-check.txt", "A request that is too large for a card comes as a file.\n你好\n");
        chat.write(messenger -> messenger.sendFile(address, newKey(), file));
        return Finding.HOLDS;
    }
}
