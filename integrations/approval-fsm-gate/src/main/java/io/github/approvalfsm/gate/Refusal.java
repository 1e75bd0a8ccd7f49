package io.github.approvalfsm.gate;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;

/**
 * Why a call does not run, in English. A call of {@link AskUser} runs no tool either, and gets its answer this way.
 *
 * @param forModel the tool's result for the model, which also tells it how to go on
 * @param forUser the same without instructions, for a tool whose result goes straight to the end user
 * @param isError false only for how a question ended, which a framework must not treat as a failed call
 * @param hasReason whether {@code forModel} quotes a person's or a rule's reason, which is worth passing on even where that is costly
 */
public record Refusal(String forModel, String forUser, boolean isError, boolean hasReason) {
    /** The most that a model is told about its arguments, in characters. */
    static final int PROBLEM_LENGTH = 4000;

    private static final String NO_DETOUR = " Do not try to reach the same end another way.";
    private static final String NOT_RUN = "The action was not run";
    private static final String REJECTED = NOT_RUN + ", because it was rejected.";

    private static final String NOT_PERMITTED = "This action is not permitted, so it was not run.";

    static final Refusal DENIED = new Refusal(NOT_PERMITTED + NO_DETOUR, NOT_RUN + ", because it is not permitted.");

    static final Refusal REPEATED = new Refusal(
            "A person has just rejected this same action, so nobody was asked again and it was not run." + NO_DETOUR,
            REJECTED);

    static final Refusal FAULT = new Refusal(
            "A fault kept this action from being checked or recorded, so it was not run. Nobody rejected it."
                    + NO_DETOUR,
            NOT_RUN + ", because of a fault.");

    private Refusal(String forModel, String forUser) {
        this(forModel, forUser, true, false);
    }

    static Refusal deniedBy(Rule rule) {
        if (rule.because().isEmpty()) {
            return DENIED;
        }
        String why = " The rule says: \"" + rule.because() + "\"";
        return new Refusal(NOT_PERMITTED + why + NO_DETOUR, DENIED.forUser + why, true, true);
    }

    static Refusal of(Answer answer) {
        return new Refusal(answer.messageForModel(), answer.messageForModel(), false, false);
    }

    static Refusal wrongArguments(String problem) {
        return new Refusal(
                "The arguments are wrong, so the tool was not run: " + cut(problem, PROBLEM_LENGTH),
                NOT_RUN + ", because its arguments were wrong.");
    }

    static Refusal of(Outcome outcome) {
        return new Refusal(
                outcome.messageForModel(),
                switch (outcome.kind()) {
                    case REJECTED -> REJECTED;
                    case EXPIRED -> NOT_RUN + ", because nobody approved it in time.";
                    default -> NOT_RUN + ", because it could not be approved.";
                },
                true,
                outcome.kind() == Outcome.Kind.REJECTED && !outcome.comment().isEmpty());
    }

    /** Never cuts an emoji in two, since half of one is not text that a model's API can be sent. */
    static String cut(String text, int codePoints) {
        Excerpt start = Excerpt.of(text).shortenedTo(codePoints);
        return start.omitted() == 0
                ? text
                : start.shortenedTo(codePoints - "...".length()).kept() + "...";
    }

    /** Leaves the texts out, since they may quote an argument or a person's comment. */
    @Override
    public String toString() {
        return "Refusal";
    }
}
