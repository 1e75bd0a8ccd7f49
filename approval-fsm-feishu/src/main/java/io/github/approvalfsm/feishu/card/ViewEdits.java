package io.github.approvalfsm.feishu.card;

import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.List;
import java.util.function.UnaryOperator;

/** Makes a view with less text, or other text, than a given one. */
final class ViewEdits {
    private ViewEdits() {}

    static CardView withoutHistory(CardView view) {
        return new CardView(view.requestId(), view.text(), view.face(), view.waiting(), List.of());
    }

    /** Beside buttons, what will be executed is never cut. */
    static CardView shortenedTo(int codePoints, CardView view) {
        UnaryOperator<String> essential = view.ticket().isPresent()
                ? text -> text
                : text -> Excerpt.of(text).shortenedTo(codePoints).marked();
        return rewrite(view, essential, excerpt -> excerpt.shortenedTo(codePoints));
    }

    static CardView masked(CardView view) {
        return rewrite(
                view, ContactMask::apply, excerpt -> new Excerpt(ContactMask.apply(excerpt.kept()), excerpt.omitted()));
    }

    private static CardView rewrite(CardView view, UnaryOperator<String> essential, UnaryOperator<Excerpt> optional) {
        return new CardView(
                essential.apply(view.requestId()),
                view.text()
                        .map(text -> new RequestText(
                                essential.apply(text.tool()),
                                essential.apply(text.operation()),
                                essential.apply(text.target()),
                                essential.apply(text.grantScope()),
                                optional.apply(text.reason()),
                                optional.apply(text.details()))),
                view.face() instanceof CardView.Finished finished ? rewrite(finished, optional) : view.face(),
                view.waiting(),
                view.history().stream()
                        .map(past -> new CardView.Past(
                                essential.apply(past.requestId()),
                                optional.apply(past.summary()),
                                rewrite(past.result(), optional)))
                        .toList());
    }

    private static CardView.Finished rewrite(CardView.Finished face, UnaryOperator<Excerpt> optional) {
        return new CardView.Finished(
                face.kind(), face.cause(), face.decision(), face.by(), optional.apply(face.comment()));
    }
}
