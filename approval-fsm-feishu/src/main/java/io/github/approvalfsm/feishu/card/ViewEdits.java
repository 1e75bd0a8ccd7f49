package io.github.approvalfsm.feishu.card;

import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Makes a view with less text, or other text, than a given one. */
final class ViewEdits {
    private ViewEdits() {}

    /** Cuts the comments of rejections and the notes of results, which are no part of any request. */
    static CardView withShorterRemarks(int codePoints, CardView view) {
        UnaryOperator<Excerpt> cut = excerpt -> excerpt.shortenedTo(codePoints);
        return copy(view, view.requestId(), view.text(), rewrite(view.face(), cut));
    }

    /** Cuts the remarks, and the current request's reason and details. */
    static CardView withShorterBackground(int codePoints, CardView view) {
        return shortened(codePoints, view, UnaryOperator.identity());
    }

    /** Cuts the remarks and every part of the current request, which only a face without buttons may do. */
    static CardView withShorterRequest(int codePoints, CardView view) {
        return shortened(
                codePoints,
                view,
                text -> Excerpt.of(text).shortenedTo(codePoints).marked());
    }

    static CardView mentioning(List<String> approvers, CardView view) {
        return view.face() instanceof CardView.Pending pending
                ? copy(view, view.requestId(), view.text(), pending.withApprovers(approvers, pending.escalated()))
                : view;
    }

    /** Leaves out what may come while a request keeps its buttons: votes, an escalation and waiting requests. */
    static CardView withoutProgress(CardView view) {
        CardView.Face face = view.face() instanceof CardView.Pending pending
                ? new CardView.Pending(
                                pending.ticket(), pending.offered(), pending.deadline(), List.of(), pending.required())
                        .withApprovers(pending.approvers(), false)
                : view.face();
        return new CardView(view.requestId(), view.text(), face, 0, List.of())
                .withOrigin(view.origin(), view.requester());
    }

    static CardView masked(CardView view) {
        UnaryOperator<Excerpt> mask = excerpt -> new Excerpt(ContactMask.apply(excerpt.kept()), excerpt.omitted());
        return new CardView(
                        ContactMask.apply(view.requestId()),
                        view.text().map(text -> text.rewritten(ContactMask::apply, mask)),
                        rewrite(view.face(), mask),
                        view.waiting(),
                        List.of())
                .withOrigin(ContactMask.apply(view.origin()), ContactMask.apply(view.requester()));
    }

    private static CardView shortened(int codePoints, CardView view, UnaryOperator<String> essential) {
        CardView rest = withShorterRemarks(codePoints, view);
        return copy(
                rest,
                essential.apply(view.requestId()),
                view.text().map(text -> text.rewritten(essential, excerpt -> excerpt.shortenedTo(codePoints))),
                rest.face());
    }

    private static CardView copy(CardView view, String requestId, Optional<RequestText> text, CardView.Face face) {
        return new CardView(requestId, text, face, view.waiting(), List.of())
                .withOrigin(view.origin(), view.requester());
    }

    private static CardView.Face rewrite(CardView.Face face, UnaryOperator<Excerpt> remark) {
        return face instanceof CardView.Finished finished ? rewrite(finished, remark) : face;
    }

    private static CardView.Finished rewrite(CardView.Finished face, UnaryOperator<Excerpt> remark) {
        return new CardView.Finished(
                        face.kind(), face.cause(), face.decision(), face.by(), remark.apply(face.comment()))
                .withReport(
                        face.report().map(report -> new CardView.Report(report.status(), remark.apply(report.note()))));
    }
}
