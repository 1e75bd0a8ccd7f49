package io.github.approvalfsm.chat;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;

/** The title and the tone that say where a request stands. */
record Heading(Phrase title, Tone tone) {
    static Heading of(CardView view) {
        CardView.Face face = view.face();
        if (face instanceof CardView.Closed closed) {
            // An answer never takes the tone of an approval.
            Phrase title = switch (closed.kind()) {
                case ANSWERED -> Phrase.TITLE_ANSWERED;
                case DECLINED -> Phrase.TITLE_DECLINED;
                default -> Phrase.TITLE_UNANSWERED;
            };
            return new Heading(title, Tone.NEUTRAL);
        }
        if (face instanceof CardView.Finished finished && isStopped(finished)) {
            return new Heading(Phrase.TITLE_STOPPED, Tone.NEUTRAL);
        }
        if (face instanceof CardView.Finished finished) {
            return finished.report()
                    .filter(report -> finished.kind() == Outcome.Kind.APPROVED)
                    .map(report -> of(report.status()))
                    .orElseGet(() -> of(finished.kind()));
        }
        return face instanceof CardView.Pending
                ? new Heading(view.question().isPresent() ? Phrase.TITLE_QUESTION : Phrase.TITLE_PENDING, Tone.WAITING)
                : new Heading(Phrase.TITLE_CONFIRMING, Tone.CONFIRMING);
    }

    /** A request that was decided before the stop ends unconfirmed, and its card says that instead. */
    static boolean isStopped(CardView.Finished finished) {
        return finished.cause() == Cause.STOPPED && finished.kind() == Outcome.Kind.CANCELLED;
    }

    static Heading of(Outcome.Kind kind) {
        return switch (kind) {
            case APPROVED -> new Heading(Phrase.TITLE_APPROVED, Tone.ALLOWED);
            case REJECTED -> new Heading(Phrase.TITLE_REJECTED, Tone.REJECTED);
            case UNCONFIRMED -> new Heading(Phrase.TITLE_UNCONFIRMED, Tone.UNKNOWN);
            case EXPIRED -> new Heading(Phrase.TITLE_EXPIRED, Tone.NEUTRAL);
            case CANCELLED -> new Heading(Phrase.TITLE_CANCELLED, Tone.NEUTRAL);
            case RUN_ENDED -> new Heading(Phrase.TITLE_RUN_ENDED, Tone.NEUTRAL);
            case UNDELIVERABLE -> new Heading(Phrase.TITLE_UNDELIVERABLE, Tone.NEUTRAL);
            case NOT_ACCEPTED -> new Heading(Phrase.TITLE_NOT_ACCEPTED, Tone.NEUTRAL);
        };
    }

    private static Heading of(Execution.Status status) {
        return switch (status) {
            case SUCCEEDED -> new Heading(Phrase.TITLE_SUCCEEDED, Tone.ALLOWED);
            case FAILED -> new Heading(Phrase.TITLE_FAILED, Tone.FAILED);
            case SKIPPED -> new Heading(Phrase.TITLE_SKIPPED, Tone.NEUTRAL);
        };
    }
}
