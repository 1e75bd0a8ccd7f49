package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Ending;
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
        String origin = Comment.of(left.origin().title(), masker).shown().marked();
        if (left.task().isPresent()) {
            return CardView.of(left.task().get(), origin);
        }
        PreparedRequest shown = PreparedRequest.of(left.prompt().orElseThrow(), masker);
        return new CardView(
                VisibleText.line(left.prompt().orElseThrow().id()),
                "",
                shown.text(),
                faceOf(left, masker),
                0,
                origin,
                Opening.requesterOf(left.origin()),
                shown.asking().or(() -> blankAskingOf(left)));
    }

    /** For a platform that refuses the whole. It says only how the prompt has ended. */
    public static CardView plain(LeftCard left) {
        if (left.task().isPresent()) {
            return CardView.of(
                    new CardView.Task(left.task().get().state(), Optional.empty(), Excerpt.of(""), 0, 0, List.of()),
                    "");
        }
        return new CardView(
                VisibleText.line(left.prompt().orElseThrow().id()),
                "",
                Optional.empty(),
                withoutPeople(faceOf(left, text -> "")),
                0,
                "",
                "",
                blankAskingOf(left));
    }

    private static Optional<CardView.Asking> blankAskingOf(LeftCard left) {
        return left.prompt().orElseThrow() instanceof Question question
                ? Optional.of(new CardView.Asking(question.options(), question.takesSeveral(), question.takesWords())
                        .rewritten(text -> ""))
                : Optional.empty();
    }

    private static CardView.Face withoutPeople(CardView.Face face) {
        if (face instanceof CardView.Closed end) {
            return new CardView.Closed(end.kind(), end.cause(), List.of(), end.chosen(), end.words());
        }
        CardView.Finished end = (CardView.Finished) face;
        return new CardView.Finished(end.kind(), end.cause(), end.decision(), List.of(), end.comment(), end.report());
    }

    private static CardView.Face faceOf(LeftCard left, Masker masker) {
        Ending ending = left.ending().orElse(null);
        Excerpt nothing = Comment.NONE.shown();
        if (left.prompt().orElseThrow() instanceof Question question) {
            return ending instanceof Answer answer
                    ? faceOf(answer, question, masker)
                    : new CardView.Closed(Answer.Kind.CANCELLED, Cause.SHUTDOWN, List.of(), List.of(), nothing);
        }
        if (ending instanceof Outcome outcome) {
            return faceOf(outcome, left.report(), masker);
        }
        Outcome.Kind kind = left.decision().isPresent() ? Outcome.Kind.UNCONFIRMED : Outcome.Kind.CANCELLED;
        return new CardView.Finished(kind, Cause.SHUTDOWN, left.decision(), List.of(), nothing, Optional.empty());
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

    private static CardView.Closed faceOf(Answer answer, Question question, Masker masker) {
        List<String> labels =
                question.options().stream().map(Question.Option::label).toList();
        return new CardView.Closed(
                answer.kind(),
                answer.cause(),
                namesOf(answer.by().stream()),
                answer.choices().stream()
                        .map(label -> labels.indexOf(label) + 1)
                        .filter(number -> number > 0)
                        .toList(),
                Comment.of(answer.text(), masker, Limits.COMMENT_LENGTH).shown());
    }

    private static List<String> namesOf(Stream<Operator> people) {
        return people.map(person -> VisibleText.line(person.id())).toList();
    }
}
