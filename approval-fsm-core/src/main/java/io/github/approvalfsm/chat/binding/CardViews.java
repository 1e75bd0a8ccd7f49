package io.github.approvalfsm.chat.binding;

import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.spi.CardView;
import java.util.List;
import java.util.function.UnaryOperator;

/** Makes a view with other text, or other people, for a platform that refuses the given one. */
public final class CardViews {
    private CardViews() {}

    /** Returns whom the view asks to decide; empty if it has no buttons, or anyone may. */
    public static List<String> approvers(CardView view) {
        return view.face() instanceof CardView.Pending pending ? pending.approvers() : List.of();
    }

    /** Returns the view with only these approvers named. */
    public static CardView withApprovers(CardView view, List<String> approvers) {
        return view.face() instanceof CardView.Pending face
                ? view.with(pending(face, face.votes(), approvers, face.escalated()))
                : view;
    }

    /** Returns the view with {@code change} applied to its requester and to every text that came from outside. */
    public static CardView rewritten(CardView view, UnaryOperator<String> change) {
        UnaryOperator<Excerpt> prose = excerpt -> new Excerpt(change.apply(excerpt.kept()), excerpt.omitted());
        return new CardView(
                change.apply(view.requestId()),
                view.code(),
                view.text().map(text -> text.rewritten(change, prose)),
                withRemarks(view.face(), prose),
                view.waiting(),
                change.apply(view.origin()),
                change.apply(view.requester()),
                view.question().map(asking -> asking.rewritten(change)));
    }

    /** Leaves out what may come while a request keeps its buttons: votes, an escalation and waiting requests. */
    static CardView withoutProgress(CardView view) {
        return view.face() instanceof CardView.Pending face
                ? withFace(view, pending(face, List.of(), face.approvers(), false), 0)
                : view;
    }

    /** Cuts the comment of a rejection and the note of a result, which are no part of the request. */
    static CardView withShorterRemarks(CardView view, int codePoints) {
        return view.with(withRemarks(view.face(), excerpt -> excerpt.shortenedTo(codePoints)));
    }

    /** Cuts the remarks, and the request's reason and details. */
    static CardView withShorterBackground(CardView view, int codePoints) {
        return shortened(view, codePoints, UnaryOperator.identity());
    }

    /** Cuts the remarks and every part of the request. */
    static CardView withShorterRequest(CardView view, int codePoints) {
        return shortened(
                view,
                codePoints,
                text -> Excerpt.of(text).shortenedTo(codePoints).marked());
    }

    private static CardView shortened(CardView view, int codePoints, UnaryOperator<String> essential) {
        UnaryOperator<Excerpt> prose = excerpt -> excerpt.shortenedTo(codePoints);
        return new CardView(
                essential.apply(view.requestId()),
                essential.apply(view.code()),
                view.text().map(text -> text.rewritten(essential, prose)),
                withRemarks(view.face(), prose),
                view.waiting(),
                view.origin(),
                view.requester(),
                view.question().map(asking -> asking.rewritten(essential)));
    }

    private static CardView withFace(CardView view, CardView.Face face, int waiting) {
        return new CardView(
                view.requestId(),
                view.code(),
                view.text(),
                face,
                waiting,
                view.origin(),
                view.requester(),
                view.question());
    }

    private static CardView.Pending pending(
            CardView.Pending face, List<String> votes, List<String> approvers, boolean escalated) {
        return new CardView.Pending(
                face.ticket(), face.offered(), face.deadline(), votes, face.required(), approvers, escalated);
    }

    private static CardView.Face withRemarks(CardView.Face face, UnaryOperator<Excerpt> change) {
        if (face instanceof CardView.Task task) {
            return task.withProgress(change.apply(task.progress()));
        }
        if (face instanceof CardView.Closed closed) {
            return new CardView.Closed(
                    closed.kind(), closed.cause(), closed.by(), closed.chosen(), change.apply(closed.words()));
        }
        if (!(face instanceof CardView.Finished finished)) {
            return face;
        }
        return new CardView.Finished(
                finished.kind(),
                finished.cause(),
                finished.decision(),
                finished.by(),
                change.apply(finished.comment()),
                finished.report().map(report -> new CardView.Report(report.status(), change.apply(report.note()))));
    }
}
