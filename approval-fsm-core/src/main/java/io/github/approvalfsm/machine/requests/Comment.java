package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.text.VisibleText;

/** A few words that a person or the host adds to a card: as given, and made ready to show. */
public record Comment(String typed, Excerpt shown) {
    public static final Comment NONE = new Comment("", Excerpt.of(""));

    private static final int SHOWN_LENGTH = 200;

    /** Only a rejection keeps its comment. */
    public static Comment of(Decision decision, String typed, Masker masker) {
        return decision.allows() ? NONE : of(typed, masker);
    }

    public static Comment of(Click click, Masker masker) {
        return click.response().isPresent()
                ? of(click.comment(), masker, Limits.COMMENT_LENGTH)
                : of(click.decision(), click.comment(), masker);
    }

    public static Comment of(String typed, Masker masker) {
        return of(typed, masker, SHOWN_LENGTH);
    }

    private static Comment of(String typed, Masker masker, int shownLength) {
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
