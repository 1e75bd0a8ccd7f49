package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.spi.CardView;
import org.jspecify.annotations.Nullable;

/** What is known of a card on the platform: whether it exists, where, and what it shows. */
final class Message {
    private @Nullable String id;

    /** The chat as incoming messages name it. */
    private String chat;

    private boolean sendMayHaveLanded;
    private boolean gone;
    private Moment wearsOutAt = Moment.END_OF_TIME;

    /** Null while nobody knows. */
    private @Nullable CardView shown;

    Message(String address) {
        chat = address;
    }

    @Nullable
    String id() {
        return id;
    }

    String chat() {
        return chat;
    }

    boolean mayExist() {
        return id != null || sendMayHaveLanded;
    }

    /** Returns whether it can never be updated again. */
    boolean isGone() {
        return gone;
    }

    void lose() {
        gone = true;
    }

    Moment wearsOutAt() {
        return wearsOutAt;
    }

    boolean shows(CardView view) {
        return view.equals(shown);
    }

    void writeStarted(Moment now, long lifetime) {
        if (!mayExist()) {
            wearsOutAt = now.plus(lifetime);
        }
    }

    /** Takes the id from any attempt of the send, however late. */
    boolean identify(WriteResult.Landed send) {
        if (id == null) {
            id = send.cardId();
            chat = send.chat();
            return true;
        }
        return false;
    }

    /** Returns whether it surely shows the write's view. A repeated send may have left the first attempt's. */
    boolean landed(Write write) {
        boolean certain = write.cardId() != null || !sendMayHaveLanded;
        shown = certain ? write.view() : null;
        return certain;
    }

    /** A write may have landed, or may yet, so the content is in doubt. */
    void doubt() {
        sendMayHaveLanded = true;
        shown = null;
    }
}
