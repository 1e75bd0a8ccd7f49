package io.github.approvalfsm.feishu.card;

import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a face must say beyond its title, so that a reader knows what was decided and why there are no buttons. */
final class Explanations {
    private static final Map<Cause, Phrase> BY_CAUSE = Map.of(
            Cause.GRANTED, Phrase.NOTE_GRANTED,
            Cause.DECIDED_ELSEWHERE, Phrase.NOTE_ELSEWHERE,
            Cause.SHUTDOWN, Phrase.NOTE_SHUTDOWN,
            Cause.TOO_LARGE, Phrase.NOTE_TOO_LARGE,
            Cause.EXPIRED_UNSEEN, Phrase.NOTE_EXPIRED_UNSEEN,
            Cause.NO_APPROVER, Phrase.NOTE_NO_APPROVER);

    private Explanations() {}

    static List<Phrase> of(CardView.Finished finished) {
        List<Phrase> notes = new ArrayList<>();
        boolean unconfirmed = finished.kind() == Outcome.Kind.UNCONFIRMED;
        finished.decision()
                .filter(made -> finished.cause() != Cause.GRANTED && (unconfirmed || made == Decision.ALLOW_FOR_RUN))
                .ifPresent(made -> notes.add(chosen(made)));
        Optional.ofNullable(BY_CAUSE.get(finished.cause())).ifPresent(notes::add);
        if (unconfirmed) {
            notes.add(Phrase.NOTE_UNCONFIRMED);
        }
        return notes;
    }

    static Phrase chosen(Decision decision) {
        return switch (decision) {
            case ALLOW_ONCE -> Phrase.NOTE_CHOSE_ALLOW;
            case ALLOW_FOR_RUN -> Phrase.NOTE_CHOSE_ALLOW_FOR_RUN;
            case REJECT -> Phrase.NOTE_CHOSE_REJECT;
        };
    }

    static boolean saysWhyNoText(CardView.Face face) {
        return face instanceof CardView.Finished finished && finished.cause() == Cause.TOO_LARGE;
    }

    static boolean scopeMatters(CardView.Face face) {
        if (face instanceof CardView.Pending pending) {
            return pending.offered().contains(Decision.ALLOW_FOR_RUN);
        }
        if (face instanceof CardView.Finished finished) {
            return finished.cause() == Cause.GRANTED || finished.decision().equals(Optional.of(Decision.ALLOW_FOR_RUN));
        }
        return face instanceof CardView.Confirming confirming && confirming.decision() == Decision.ALLOW_FOR_RUN;
    }
}
