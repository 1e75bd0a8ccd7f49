package io.github.approvalfsm.chat.binding;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A platform whose cards hold 1,000 characters. A vote costs 10, and a card with buttons keeps 100 free. */
class CardFitTest {
    private record Drawing(CardView view) implements CardFit.Drawing {
        String target() {
            return view.text().orElseThrow().target();
        }

        Excerpt reason() {
            return view.text().orElseThrow().reason();
        }

        int size() {
            int face = view.face() instanceof CardView.Finished finished
                    ? finished.comment().kept().length()
                    : 10 * ((CardView.Pending) view.face()).votes().size();
            return target().length() + reason().kept().length() + face;
        }

        @Override
        public boolean fits() {
            return size() <= 1_000;
        }

        @Override
        public boolean leavesRoom() {
            return size() <= 900;
        }
    }

    @Test
    void besideButtonsTheReasonGivesWayAndTheTargetNever() {
        Drawing drawing = fit(800, 500, buttons(0)).orElseThrow();

        assertThat(drawing.target()).hasSize(800);
        assertThat(drawing.reason().omitted()).isEqualTo(400);
        assertThat(fit(901, 0, buttons(0))).isEmpty();
    }

    @Test
    void votesMayUseTheSpareRoom() {
        assertThat(fit(800, 100, buttons(10)).orElseThrow().reason().omitted()).isZero();
    }

    @Test
    void withoutButtonsTheCommentGoesFirstThenTheReasonAndLastTheTarget() {
        Drawing commentCut = fit(500, 400, rejected(300)).orElseThrow();
        assertThat(commentCut.reason().omitted()).isZero();
        assertThat(commentCut.size()).isEqualTo(1_000);

        Drawing reasonCut = fit(800, 400, rejected(300)).orElseThrow();
        assertThat(reasonCut.target()).hasSize(800);
        assertThat(reasonCut.reason().omitted()).isEqualTo(300);

        assertThat(fit(5_000, 0, rejected(0)).orElseThrow().target())
                .hasSize(1_000)
                .endsWith("…[+4008]");
    }

    private static Optional<Drawing> fit(int target, int reason, CardView.Face face) {
        RequestText text = RequestText.of(
                "bash",
                "",
                List.of(RequestPart.of("", "t".repeat(target))),
                "",
                Excerpt.of("r".repeat(reason)),
                Excerpt.of(""));
        return CardFit.of(new CardView("perm-1", Optional.of(text), face, 0, "", ""), Drawing::new);
    }

    private static CardView.Face buttons(int votes) {
        return new CardView.Pending(
                "ticket",
                List.of(Decision.REJECT),
                Optional.empty(),
                Collections.nCopies(votes, "alice"),
                11,
                List.of(),
                false);
    }

    private static CardView.Face rejected(int comment) {
        return new CardView.Finished(
                Outcome.Kind.REJECTED,
                Cause.DECIDED,
                Optional.of(Decision.REJECT),
                List.of(),
                Excerpt.of("c".repeat(comment)),
                Optional.empty());
    }
}
