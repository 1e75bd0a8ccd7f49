package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.text.VisibleText;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.spi.Masker;

/** The words that a person gave with a rejection: as typed, for the host, and made ready for the card. */
public record Comment(String typed, Excerpt shown) {
    public static final Comment NONE = new Comment("", Excerpt.of(""));

    private static final int SHOWN_LENGTH = 200;

    public static Comment of(Decision decision, String typed, Masker masker) {
        if (decision.allows() || typed.isEmpty()) {
            return NONE;
        }
        try {
            return new Comment(
                    typed,
                    Excerpt.of(VisibleText.line(PreparedRequest.mask(typed, masker)))
                            .shortenedTo(SHOWN_LENGTH));
        } catch (Throwable maskerFailed) {
            // The rejection counts all the same; only the card goes without the unmasked words.
            return new Comment(typed, NONE.shown);
        }
    }

    @Override
    public String toString() {
        return "Comment[]";
    }
}
