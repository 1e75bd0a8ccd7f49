package io.github.approvalfsm.chat.binding;

import io.github.approvalfsm.spi.CardView;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Fits a card into a platform's size limit by shortening what matters least, and marks each cut. Beside buttons only the
 * reason and the details give way. Without buttons the comment and the result's note go first, then those two, and last
 * the request itself.
 */
public final class CardFit {
    /** No platform's card holds a longer text. */
    private static final int MOST_CODE_POINTS = 1 << 16;

    private CardFit() {}

    /** A card in the platform's own form, which can be measured against the platform's limits. */
    public interface Drawing {
        /** Returns whether the platform would take it. */
        boolean fits();

        /**
         * Returns whether it would still fit after gaining ten people, two short rows and three notes. A card with
         * buttons must, so that its request can stay whole when the card says how it ended.
         */
        boolean leavesRoom();
    }

    /**
     * Returns the drawing of the view, or of the least shortened one that fits. If that is empty, fail the write with
     * {@code MessengerException.tooLarge}.
     *
     * @param draw called on the calling thread: once for most cards, and a few dozen times for one that is too large
     */
    public static <D extends Drawing> Optional<D> of(CardView view, Function<CardView, D> draw) {
        Optional<D> drawing = drawIfItFits(view, draw);
        for (IntFunction<CardView> cutTo : cuts(view)) {
            drawing = drawing.or(() -> longestThatFits(cutTo, draw));
        }
        return drawing;
    }

    private static List<IntFunction<CardView>> cuts(CardView view) {
        return view.ticket().isPresent()
                ? List.of(length -> CardViews.withShorterBackground(view, length))
                : List.of(
                        length -> CardViews.withShorterRemarks(view, length),
                        length -> CardViews.withShorterBackground(view, length),
                        length -> CardViews.withShorterRequest(view, length));
    }

    private static <D extends Drawing> Optional<D> longestThatFits(
            IntFunction<CardView> cutTo, Function<CardView, D> draw) {
        Optional<D> best = drawIfItFits(cutTo.apply(0), draw);
        int fits = 0;
        int tooLong = MOST_CODE_POINTS;
        while (best.isPresent() && tooLong - fits > 1) {
            int middle = (fits + tooLong) / 2;
            Optional<D> drawing = drawIfItFits(cutTo.apply(middle), draw);
            if (drawing.isPresent()) {
                best = drawing;
                fits = middle;
            } else {
                tooLong = middle;
            }
        }
        return best;
    }

    private static <D extends Drawing> Optional<D> drawIfItFits(CardView view, Function<CardView, D> draw) {
        D drawing = draw.apply(view);
        if (!drawing.fits()) {
            return Optional.empty();
        }
        // Votes and the count of waiting requests may use the spare room. Otherwise they could make a card too large
        // while people are reading it.
        boolean hasRoom = view.ticket().isEmpty()
                || drawing.leavesRoom()
                || draw.apply(CardViews.withoutProgress(view)).leavesRoom();
        return hasRoom ? Optional.of(drawing) : Optional.empty();
    }
}
