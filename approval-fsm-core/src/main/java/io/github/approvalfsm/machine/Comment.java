package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.spi.Masker;

/** The reason given with a rejection: as typed, for the host, and made ready for the card. */
public final class Comment {
    static final Comment NONE = new Comment("", Excerpt.of(""));
    private static final int SHOWN_LENGTH = 200;

    final String typed;
    final Excerpt shown;

    private Comment(String typed, Excerpt shown) {
        this.typed = typed;
        this.shown = shown;
    }

    public static Comment of(Decision decision, String typed, Masker masker) {
        if (decision.allows() || typed.isEmpty()) {
            return NONE;
        }
        try {
            return new Comment(
                    typed,
                    Excerpt.of(VisibleText.line(Submission.mask(typed, masker))).shortenedTo(SHOWN_LENGTH));
        } catch (Throwable maskerFailed) {
            // The rejection counts all the same; only the card goes without the unmasked words.
            return new Comment(typed, NONE.shown);
        }
    }
}
