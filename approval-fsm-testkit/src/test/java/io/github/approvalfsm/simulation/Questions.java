package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Makes questions and responses. It also restates what came of a question in the terms of a request, so that every judge
 * of the stack, the deadlines and the cards holds for questions too.
 */
final class Questions {
    /** Each would decide an approval, if anything took it for a decision. */
    private static final List<String> LABELS = List.of("approve", "同意", "Allow");

    private Questions() {}

    static Question roll(String id, String text, Panel askedOf, World world) {
        Dice dice = world.dice;
        Question.Builder question =
                Question.builder(Content.flawed(text, world)).id(id);
        int options = dice.below(LABELS.size() + 1);
        LABELS.subList(0, options).forEach(question::option);
        if (dice.percent(30)) {
            question.severalChoices();
        }
        if (options > 0 && dice.percent(30)) {
            question.withoutWords();
        }
        if (dice.percent(15)) {
            question.timeout(Duration.ofMillis(dice.between(1, dice.oneOf(2_000, 40_000))));
        }
        return (askedOf == null ? question : question.askedOf(askedOf.toApprovers())).build();
    }

    /** Returns what someone chooses, which is now and then more than was offered, or nothing. */
    static Click.Response anyResponse(Dice dice) {
        if (dice.percent(20)) {
            return new Click.Response(List.of(), true);
        }
        List<Integer> options = IntStream.range(0, dice.oneOf(0, 1, 1, 1, 2))
                .mapToObj(each -> dice.oneOf(1, 1, 1, 1, 2, 2, 3, 0, 4))
                .toList();
        return new Click.Response(options, false);
    }

    /** Returns whether the press is of its request's kind, and for a question, whether its card offers that. */
    static boolean fits(Press press) {
        if (!press.ask.isQuestion() || press.response == null) {
            return !press.ask.isQuestion() && press.response == null;
        }
        Question question = press.ask.question;
        List<Integer> chosen = press.response.options();
        List<Integer> offered =
                IntStream.rangeClosed(1, question.options().size()).boxed().toList();
        return press.response.declines()
                || (offered.containsAll(chosen)
                        && (question.takesSeveral() || chosen.size() < 2)
                        && (question.takesWords() || press.comment.isEmpty())
                        && !(chosen.isEmpty() && press.comment.isEmpty()));
    }

    static ApprovalRequest asRequest(Question question) {
        var request = ApprovalRequest.builder("question").id(question.id()).target(question.text());
        question.timeout().ifPresent(request::timeout);
        question.approvers().ifPresent(request::approvers);
        return request.build();
    }

    static CardView asViewOfRequest(CardView view) {
        return view.face() instanceof CardView.Closed end
                ? view.with(new CardView.Finished(
                        asKindOfOutcome(end.kind()),
                        end.cause(),
                        Optional.empty(),
                        end.by(),
                        end.words(),
                        Optional.empty()))
                : view;
    }

    private static Outcome.Kind asKindOfOutcome(Answer.Kind kind) {
        return kind == Answer.Kind.ANSWERED || kind == Answer.Kind.DECLINED
                ? Outcome.Kind.CANCELLED
                : Outcome.Kind.valueOf(kind.name());
    }

    static Outcome asOutcome(Answer answer) {
        return new Outcome(
                answer.questionId(),
                asKindOfOutcome(answer.kind()),
                answer.cause(),
                Optional.empty(),
                answer.by().stream().toList(),
                answer.text(),
                answer.reason(),
                answer.at());
    }

    static boolean hasResponse(Answer answer) {
        return answer.isAnswered() || answer.kind() == Answer.Kind.DECLINED;
    }

    /** Returns the events that a request would have had in place of this one. */
    static List<AuditEvent> asEventsOfRequest(AuditEvent event) {
        if (event instanceof AuditEvent.QuestionAsked asked) {
            return List.of(new AuditEvent.Asked(event.run(), event.at(), asRequest(asked.question())));
        } else if (event instanceof AuditEvent.AnswerRefused click) {
            return List.of(new AuditEvent.ClickRefused(
                    event.run(), event.at(), click.requestId(), click.operator(), Decision.REJECT, click.reason()));
        } else if (event instanceof AuditEvent.QuestionEnded ended) {
            Answer answer = ended.answer();
            AuditEvent end =
                    new AuditEvent.Ended(event.run(), event.at(), asRequest(ended.question()), asOutcome(answer));
            return !hasResponse(answer)
                    ? List.of(end)
                    : List.of(
                            new AuditEvent.ClickAccepted(
                                    event.run(),
                                    event.at(),
                                    answer.questionId(),
                                    answer.by().orElseThrow(),
                                    Decision.REJECT,
                                    ClickResult.Progress.DECIDED),
                            end);
        }
        return List.of(event);
    }
}
