package io.github.approvalfsm.chat;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;

/**
 * What a person is told about their click or typed decision, as a toast, a private message or a reply.
 *
 * @param kind whether it counted
 * @param text what to say
 */
public record Feedback(Kind kind, Words text) {
    /** Whether a decision counted. */
    public enum Kind {
        /** It ended the request. */
        SUCCESS,
        /** It counted, and the request waits for more votes or for the gateway. */
        INFO,
        /** It did not count, or nobody knows whether it did. */
        WARNING
    }

    /** Puts the engine's result for a click into words, whichever kind of card it was on. */
    public static Feedback of(ClickResult result, Click click, Wording wording) {
        if (click.action() instanceof Click.Stop) {
            return result.reason()
                    .map(refusal -> warning(phraseForStop(refusal), wording))
                    .orElseGet(() -> new Feedback(Kind.SUCCESS, wording.text(Phrase.ANSWER_STOPPED)));
        }
        if (!(click.action() instanceof Click.Response response)) {
            return of(result, (Decision) click.action(), wording);
        }
        if (result.isAccepted()) {

            return new Feedback(
                    Kind.SUCCESS, wording.text(response.declines() ? Phrase.TITLE_DECLINED : Phrase.TITLE_ANSWERED));
        }
        ClickResult.Reason refusal = result.reason().orElseThrow();
        return warning(
                switch (refusal) {
                    case NOT_APPROVER -> Phrase.QUESTION_NOT_YOURS;
                    case NOT_OFFERED -> Phrase.QUESTION_NEEDS_ANSWER;
                    case ALREADY_DECIDED, EXPIRED, WITHDRAWN, RUN_ENDED, UNKNOWN_RUN -> Phrase.QUESTION_CLOSED;
                    default -> phraseFor(refusal);
                },
                wording);
    }

    /** Puts the engine's result for a decision into words. */
    public static Feedback of(ClickResult result, Decision decision, Wording wording) {
        if (result.ending().isPresent()) {
            return ended(result.ending().get(), wording);
        }
        if (!result.isAccepted()) {
            return warning(phraseFor(result.reason().orElseThrow()), wording);
        }
        return switch (result.progress().orElseThrow()) {
            case DECIDED -> new Feedback(Kind.SUCCESS, wording.text(phraseFor(decision)));
            case CONFIRMING -> new Feedback(Kind.INFO, wording.text(Phrase.ANSWER_CONFIRMING));
            case VOTE_COUNTED -> new Feedback(Kind.INFO, wording.text(Phrase.ANSWER_VOTE_COUNTED));
        };
    }

    /** Says that the request had already ended, and how. */
    public static Feedback ended(Outcome.Kind outcome, Wording wording) {
        Words title = wording.text(Heading.of(outcome).title());
        return new Feedback(Kind.WARNING, wording.text(Phrase.ANSWER_ENDED, title));
    }

    /** Says the phrase as a warning. */
    public static Feedback warning(Phrase phrase, Wording wording) {
        return new Feedback(Kind.WARNING, wording.text(phrase));
    }

    private static Phrase phraseForStop(ClickResult.Reason refusal) {
        return switch (refusal) {
            case NOT_APPROVER -> Phrase.ANSWER_MAY_NOT_STOP;
            case RUN_ENDED, UNKNOWN_RUN -> Phrase.ANSWER_TASK_OVER;
            default -> phraseFor(refusal);
        };
    }

    private static Phrase phraseFor(Decision decision) {
        return switch (decision) {
            case ALLOW_ONCE -> Phrase.ANSWER_ALLOWED;
            case ALLOW_FOR_RUN -> Phrase.ANSWER_ALLOWED_FOR_RUN;
            case ALLOW_FOR_A_WHILE -> Phrase.ANSWER_ALLOWED_FOR_A_WHILE;
            case REJECT -> Phrase.ANSWER_REJECTED;
        };
    }

    private static Phrase phraseFor(ClickResult.Reason refusal) {
        return switch (refusal) {
            case MALFORMED_TICKET -> Phrase.ANSWER_BAD_BUTTON;
            case OTHER_INSTANCE -> Phrase.ANSWER_OTHER_INSTANCE;
            case UNKNOWN_RUN, RUN_ENDED -> Phrase.ANSWER_NOT_ACTIVE;
            case WRONG_CARD -> Phrase.ANSWER_WRONG_CARD;
            case UNKNOWN_REQUEST -> Phrase.ANSWER_UNKNOWN_REQUEST;
            case ALREADY_DECIDED -> Phrase.ANSWER_ALREADY_DECIDED;
            case EXPIRED -> Phrase.ANSWER_EXPIRED;
            case WITHDRAWN -> Phrase.ANSWER_WITHDRAWN;
            case QUEUED -> Phrase.ANSWER_QUEUED;
            case BEING_CONFIRMED -> Phrase.ANSWER_BEING_CONFIRMED;
            case NOT_SHOWN_YET -> Phrase.ANSWER_NOT_SHOWN_YET;
            case NOT_APPROVER -> Phrase.ANSWER_NOT_APPROVER;
            case REQUESTER -> Phrase.ANSWER_REQUESTER;
            case NOT_OFFERED -> Phrase.ANSWER_NOT_OFFERED;
            case TOO_SOON -> Phrase.ANSWER_TOO_SOON;
            case ALREADY_VOTED -> Phrase.ANSWER_ALREADY_VOTED;
        };
    }
}
