package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import org.jspecify.annotations.Nullable;

/** What is known of a card on the platform: whether it exists, where, and what it shows. */
final class Message {
    @Nullable
    String id;

    /** Where it landed, as incoming messages name that chat; empty until then. */
    String chat = "";

    /** Whether it can never be updated again. */
    boolean isGone;

    /** When the platform stops taking clicks on it. */
    Moment wearsOutAt = Moment.END_OF_TIME;

    /** Since when people can surely see its buttons. */
    long buttonsShownAt = Moment.NEVER;

    private boolean sendMayHaveLanded;

    /** Null while nobody knows. */
    private @Nullable CardView shown;

    boolean mayExist() {
        return id != null || sendMayHaveLanded || hasShownButtons();
    }

    boolean shows(CardView view) {
        return view.equals(shown);
    }

    boolean showsApproval() {
        return shown != null
                && shown.face() instanceof CardView.Finished finished
                && finished.kind() == Outcome.Kind.APPROVED;
    }

    boolean hasShownButtons() {
        return buttonsShownAt != Moment.NEVER;
    }

    void buttonsShown(Moment now) {
        buttonsShownAt = Math.min(buttonsShownAt, now.monotonic());
    }

    /** Returns whether it surely shows the write's view. A repeated send may have left the first attempt's. */
    boolean landed(Write write) {
        shown = write.cardId() != null || !sendMayHaveLanded ? write.view() : null;
        return shown != null;
    }

    /** A write may have landed, or may yet, so the content is in doubt. */
    void doubt() {
        sendMayHaveLanded = true;
        shown = null;
    }
}
