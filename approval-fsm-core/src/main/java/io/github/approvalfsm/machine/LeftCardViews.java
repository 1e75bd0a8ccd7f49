package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.text.VisibleText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Draws a card that an earlier process has left: with the end that its trail tells, or else as a shutdown would have. */
public final class LeftCardViews {
    private LeftCardViews() {}

    public static CardView whole(LeftCard left, Masker masker) {
        CardView.Finished face = left.answer()
                .map(answer -> faceOf(answer, masker))
                .or(() -> left.outcome().map(outcome -> faceOf(outcome, left.report(), masker)))
                .orElseGet(() -> endedByRestart(left.decision()));
        return new CardView(
                VisibleText.line(left.request().id()),
                "",
                new PreparedRequest(left.request(), masker).text(),
                face,
                0,
                Comment.of(left.origin().title(), masker).shown().marked(),
                Opening.requesterOf(left.origin()),
                left.request().question().map(question -> askingOf(question, left.answer())));
    }

    /** For a platform that refuses the whole. It says only how the request has ended. */
    public static CardView plain(CardView whole) {
        CardView.Finished end = (CardView.Finished) whole.face();
        Excerpt nothing = Comment.NONE.shown();
        Optional<CardView.Report> report = end.report().map(told -> new CardView.Report(told.status(), nothing));
        CardView.Face face = new CardView.Finished(end.kind(), end.cause(), end.decision(), List.of(), nothing, report);
        return new CardView(whole.requestId(), "", Optional.empty(), face, 0, "", "", whole.question());
    }

    private static CardView.Finished endedByRestart(Optional<Decision> decision) {
        Outcome.Kind kind = decision.isPresent() ? Outcome.Kind.UNCONFIRMED : Outcome.Kind.CANCELLED;
        return new CardView.Finished(kind, Cause.SHUTDOWN, decision, List.of(), Comment.NONE.shown(), Optional.empty());
    }

    private static CardView.Finished faceOf(Outcome outcome, Optional<Execution> report, Masker masker) {
        return new CardView.Finished(
                outcome.kind(),
                outcome.cause(),
                outcome.decision(),
                namesOf(outcome.decidedBy().stream()),
                Comment.of(outcome.comment(), masker).shown(),
                report.map(ran -> new CardView.Report(
                        ran.status(), Comment.of(ran.note(), masker).shown())));
    }

    private static CardView.Finished faceOf(Answer answer, Masker masker) {
        return new CardView.Finished(
                answer.cause() == Cause.DECIDED
                        ? Outcome.Kind.CANCELLED
                        : Outcome.Kind.valueOf(answer.kind().name()),
                answer.cause(),
                Optional.empty(),
                namesOf(answer.by().stream()),
                Comment.of(answer.text(), masker, Limits.COMMENT_LENGTH).shown(),
                Optional.empty());
    }

    private static CardView.Asking askingOf(Question question, Optional<Answer> ended) {
        List<String> labels =
                question.options().stream().map(Question.Option::label).toList();
        return CardView.Asking.of(question)
                .with(ended.filter(answer -> answer.cause() == Cause.DECIDED)
                        .map(answer -> new Click.Response(
                                answer.choices().stream()
                                        .map(label -> labels.indexOf(label) + 1)
                                        .toList(),
                                !answer.isAnswered())));
    }

    private static List<String> namesOf(Stream<Operator> people) {
        return people.map(person -> VisibleText.line(person.id())).toList();
    }
}
