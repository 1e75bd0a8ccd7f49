package io.github.approvalfsm.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How a {@link Question} ended. It never allows a tool to run, whatever was chosen or written.
 *
 * @param questionId the question's id
 * @param kind how it ended
 * @param cause what ended it; {@link Cause#DECIDED} if a person answered or declined
 * @param choices the labels of the chosen options, in the question's order; empty unless it was answered
 * @param text the words that the person typed, unmasked, or an empty string
 * @param by who answered, declined, or stopped the run
 * @param reason why it ended, for a developer; it may quote the platform
 * @param at when it ended
 */
public record Answer(
        String questionId,
        Kind kind,
        Cause cause,
        List<String> choices,
        String text,
        Optional<Operator> by,
        String reason,
        Instant at)
        implements Ending {

    private static final String NO_GUESS = " Do not make up an answer, and do not take this for a yes.";

    /** The ways in which a question can end. */
    public enum Kind {
        /** A person chose at least one option, or wrote something. */
        ANSWERED,
        /** A person said that they will not answer. */
        DECLINED,
        /** Nobody answered in time. */
        EXPIRED,
        /** The host withdrew it or closed the engine, or a person stopped the run. */
        CANCELLED,
        /** Its run ended first. */
        RUN_ENDED,
        /** It could not be shown. */
        UNDELIVERABLE,
        /** It was never queued: its id was seen before, it is over a limit, or its team is empty. */
        NOT_ACCEPTED
    }

    /** Copies the list. */
    public Answer {
        choices = List.copyOf(choices);
    }

    /** Returns whether there is a choice or words to act on. */
    public boolean isAnswered() {
        return kind == Kind.ANSWERED;
    }

    /** Returns English text to give a model as the tool's result. It holds no id and no platform error. */
    @Override
    public String messageForModel() {
        String chose = choices.isEmpty()
                ? ""
                : choices.stream().map(Outcome::quoted).collect(Collectors.joining(", ", " They chose: ", "."));
        String wrote = text.isEmpty() ? "" : " They wrote: " + Outcome.quoted(text) + ".";
        return switch (kind) {
            case ANSWERED -> "A person answered." + chose + wrote + " An answer is not an approval of any action.";
            case DECLINED -> "A person declined to answer." + wrote + NO_GUESS;
            case EXPIRED -> "Nobody answered the question in time." + NO_GUESS;
            case CANCELLED, RUN_ENDED ->
                cause == Cause.STOPPED
                        ? "A person stopped this task without answering. Do no more work on it."
                        : "The question was withdrawn before anyone answered." + NO_GUESS;
            case UNDELIVERABLE, NOT_ACCEPTED ->
                cause == Cause.TOO_LARGE
                        ? "The question was too long to show, so nobody was asked. Ask a shorter one."
                        : "The question could not be put to anyone." + NO_GUESS;
        };
    }

    @Override
    public String toString() {
        return "Answer[" + questionId + " " + kind + ", cause " + cause + "]";
    }
}
