package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what counts as an answer, and makes the one that the host gets. */
public final class Answers {
    private Answers() {}

    /** Returns whether a submission is of its request's kind: a decision for an approval, or what a question offers. */
    static boolean fits(Submission submission, Request request) {
        Click.Response response = submission.response();
        Question question = request.asked().question().orElse(null);
        if (question == null || response == null) {
            return question == null && response == null;
        }
        List<Integer> chosen = response.options();
        int offered = question.options().size();
        boolean hasWords = !submission.comment().typed().isEmpty();
        if (response.declines()) {
            return chosen.isEmpty();
        }
        return (hasWords ? question.takesWords() : !chosen.isEmpty())
                && (chosen.size() <= 1 || question.takesSeveral())
                && chosen.stream().allMatch(number -> number >= 1 && number <= offered);
    }

    /** Returns the answer to a question that ended with no person's response. */
    public static Answer none(Outcome outcome) {
        return of(outcome, Answer.Kind.valueOf(outcome.kind().name()), List.of());
    }

    /** Returns null unless the request is a question. */
    static @Nullable Answer of(ApprovalRequest asked, Outcome outcome, Click.@Nullable Response response) {
        Question question = asked.question().orElse(null);
        if (question == null || response == null) {
            return question == null ? null : none(outcome);
        }
        List<String> choices = response.options().stream()
                .map(number -> question.options().get(number - 1).label())
                .toList();
        return of(outcome, response.declines() ? Answer.Kind.DECLINED : Answer.Kind.ANSWERED, choices);
    }

    private static Answer of(Outcome outcome, Answer.Kind kind, List<String> choices) {
        return new Answer(
                outcome.requestId(),
                kind,
                outcome.cause(),
                choices,
                outcome.comment(),
                outcome.decidedBy().stream().findFirst(),
                outcome.reason(),
                outcome.at());
    }
}
