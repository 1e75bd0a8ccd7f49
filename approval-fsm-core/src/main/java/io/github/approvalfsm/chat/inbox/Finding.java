package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.Feedback;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Replicas.Kind;
import io.github.approvalfsm.chat.Replicas.Response;
import io.github.approvalfsm.chat.Replicas.Responses;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import java.util.Optional;

/**
 * What came of a message on all replicas together.
 *
 * @param isComplete false if a replica was silent
 */
record Finding(Response weightiest, boolean isComplete) {
    static Finding of(Response here, Responses others) {
        Response weightiest =
                others.heard().stream().reduce(here, (one, next) -> next.kind().compareTo(one.kind()) > 0 ? next : one);
        return new Finding(weightiest, others.isComplete());
    }

    boolean isSurelyNothing() {
        return isComplete && weightiest.kind() == Kind.NOTHING;
    }

    /** Returns what the sender is told, or nothing if the message is for the bot's own code. */
    Optional<Words> reply(Typed typed, Wording wording) {
        if (weightiest.kind() == Kind.SUBMITTED) {
            var decision = typed.decision().orElseThrow().decision();
            return Optional.of(Feedback.of(weightiest.result().orElseThrow(), decision, wording)
                    .text());
        }
        return phraseFor(typed).map(phrase -> typed.replyWith(phrase, wording));
    }

    private Optional<Phrase> phraseFor(Typed typed) {
        if (!isComplete && typed.isStop()) {
            return Optional.of(Phrase.ANSWER_STOP_UNCHECKED);
        }
        if (!isComplete && typed.decision().isPresent() && weightiest.kind().compareTo(Kind.CARD_ENDED) < 0) {
            return Optional.of(Phrase.ANSWER_UNCHECKED);
        }
        return switch (weightiest.kind()) {
            case STOPPED -> Optional.of(Phrase.ANSWER_STOPPED);
            case GRANT_ENDED -> Optional.of(Phrase.ANSWER_GRANT_ENDED);
            case OTHER_CODE -> Optional.of(Phrase.ANSWER_OTHER_REQUEST);
            case CARD_ENDED -> Optional.of(Phrase.ANSWER_NOT_ACTIVE);
            case MAY_NOT_STOP -> Optional.of(Phrase.ANSWER_MAY_NOT_STOP);
            case NOT_BEGUN -> Optional.of(Phrase.ANSWER_STOP_NOTED);
            case QUESTION_WAITS -> Optional.of(Phrase.QUESTION_NOT_TYPED);
            case REQUEST_WAITS -> Optional.of(Phrase.ANSWER_HINT);
            case NOTHING, SUBMITTED -> typed.replyIfNothingFits();
        };
    }
}
