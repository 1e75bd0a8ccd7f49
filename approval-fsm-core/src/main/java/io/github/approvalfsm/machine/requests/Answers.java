package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Question;
import java.util.List;
import java.util.Optional;

/** Says what counts as an answer, and makes the one that the host gets. */
final class Answers {
    private Answers() {}

    /** Returns whether the question's card offers this response, with these words in its box. Declining always counts. */
    static boolean isOffered(Question question, Click.Response response, String words) {
        List<Integer> chosen = response.options();
        if (response.declines()) {
            return chosen.isEmpty();
        }
        return (words.isEmpty() ? !chosen.isEmpty() : question.takesWords())
                && (chosen.size() <= 1 || question.takesSeveral())
                && chosen.stream()
                        .allMatch(number ->
                                number >= 1 && number <= question.options().size());
    }

    static Answer given(Moment now, Question question, Click.Response response, String words, Operator by) {
        List<String> choices = response.options().stream()
                .map(number -> question.options().get(number - 1).label())
                .toList();
        Answer.Kind kind = response.declines() ? Answer.Kind.DECLINED : Answer.Kind.ANSWERED;
        return new Answer(
                question.id(),
                kind,
                Cause.DECIDED,
                choices,
                words,
                Optional.of(by),
                "a person responded",
                now.instant());
    }
}
