package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.text.VisibleText;

/**
 * A few words that a person or the host adds to a card: as given, and as a card's view has them. The host's words are
 * made ready to show at once. A person's are not, since a click must not run the host's masker: they stay as typed
 * until the engine hands the view to the messenger.
 */
public record Comment(String typed, Excerpt shown) {
    public static final Comment NONE = new Comment("", Excerpt.of(""));

    private static final int SHOWN_LENGTH = 200;

    /** An approval keeps no comment. */
    public static Comment of(Click.Action action, String typed) {
        return action instanceof Decision decision && decision.allows() ? NONE : new Comment(typed, Excerpt.of(typed));
    }

    public static Comment of(String typed, Masker masker) {
        return of(typed, masker, SHOWN_LENGTH);
    }

    public static Comment of(String typed, Masker masker, int shownLength) {
        if (typed.isEmpty()) {
            return NONE;
        }
        try {
            return new Comment(
                    typed, Excerpt.of(VisibleText.line(masker.mask(typed))).shortenedTo(shownLength));
        } catch (Throwable maskerFailed) {
            // The rejection or report still counts. Only the card goes without these words.
            return new Comment(typed, NONE.shown);
        }
    }

    @Override
    public String toString() {
        return "Comment[]";
    }
}
