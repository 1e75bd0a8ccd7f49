package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.text.VisibleText;
import java.util.List;
import java.util.Optional;

/** Draws a card that a dead process has left, as that process's shutdown would have. */
public final class LeftCardViews {
    private LeftCardViews() {}

    public static CardView whole(LeftCard left, Optional<RequestText> text, Comment title) {
        return draw(left, text, title.shown().marked(), Opening.requesterOf(left.origin()));
    }

    /** For a platform that refuses the whole. It says only that the request has ended. */
    public static CardView plain(LeftCard left) {
        return draw(left, Optional.empty(), "", "");
    }

    private static CardView draw(LeftCard left, Optional<RequestText> text, String origin, String requester) {
        Outcome.Kind kind = left.decision().isPresent() ? Outcome.Kind.UNCONFIRMED : Outcome.Kind.CANCELLED;
        CardView.Face face = new CardView.Finished(
                kind, Cause.SHUTDOWN, left.decision(), List.of(), Comment.NONE.shown(), Optional.empty());
        Optional<CardView.Asking> question = left.request().question().map(CardView.Asking::of);
        return new CardView(VisibleText.line(left.request().id()), "", text, face, 0, origin, requester, question);
    }
}
