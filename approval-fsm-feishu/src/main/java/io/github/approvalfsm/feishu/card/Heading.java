package io.github.approvalfsm.feishu.card;

import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;

/** The title and colour that say where a request stands. Green means allowed, with nothing known to have gone wrong. */
public record Heading(Phrase title, String colour) {
    static Heading of(CardView.Face face) {
        if (face instanceof CardView.Finished finished) {
            return finished.report()
                    .filter(report -> finished.kind() == Outcome.Kind.APPROVED)
                    .map(report -> of(report.status()))
                    .orElseGet(() -> of(finished.kind()));
        }
        return face instanceof CardView.Pending
                ? new Heading(Phrase.TITLE_PENDING, "orange")
                : new Heading(Phrase.TITLE_CONFIRMING, "blue");
    }

    public static Heading of(Outcome.Kind kind) {
        return switch (kind) {
            case APPROVED -> new Heading(Phrase.TITLE_APPROVED, "green");
            case REJECTED -> new Heading(Phrase.TITLE_REJECTED, "red");
            case UNCONFIRMED -> new Heading(Phrase.TITLE_UNCONFIRMED, "yellow");
            case EXPIRED -> new Heading(Phrase.TITLE_EXPIRED, "grey");
            case CANCELLED -> new Heading(Phrase.TITLE_CANCELLED, "grey");
            case RUN_ENDED -> new Heading(Phrase.TITLE_RUN_ENDED, "grey");
            case UNDELIVERABLE -> new Heading(Phrase.TITLE_UNDELIVERABLE, "grey");
            case NOT_ACCEPTED -> new Heading(Phrase.TITLE_NOT_ACCEPTED, "grey");
        };
    }

    private static Heading of(Execution.Status status) {
        return switch (status) {
            case SUCCEEDED -> new Heading(Phrase.TITLE_SUCCEEDED, "green");
            case FAILED -> new Heading(Phrase.TITLE_FAILED, "carmine");
            case SKIPPED -> new Heading(Phrase.TITLE_SKIPPED, "grey");
        };
    }
}
