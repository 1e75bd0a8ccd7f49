package io.github.approvalfsm.testkit.contract;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The pictures that the messenger contract writes. */
public final class ContractViews {
    static final String TICKET = "aZ09_-".repeat(8);
    static final String MARKUP =
            " **b** _i_ `c` [a](b) <b>x</b> <at id=all></at> <!channel> &amp; \\n \"q\" ${x} {{y}}";
    static final List<Decision> TWO_BUTTONS = List.of(Decision.ALLOW_ONCE, Decision.REJECT);
    static final List<Decision> THREE_BUTTONS = List.of(Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT);
    static final Optional<Instant> DEADLINE = Optional.of(Instant.parse("2030-01-01T09:10:00Z"));

    private ContractViews() {}

    static CardView pending(String target, List<Decision> offered) {
        return view(target, buttons(offered));
    }

    static CardView.Pending buttons(List<Decision> offered) {
        return new CardView.Pending(TICKET, offered, DEADLINE, List.of(), 1, List.of(), false);
    }

    public static CardView from(CardView view, String origin, String requester) {
        return new CardView(view.requestId(), view.text(), view.face(), view.waiting(), origin, requester);
    }

    public static CardView.Finished reported(CardView.Finished face, Optional<CardView.Report> report) {
        return new CardView.Finished(face.kind(), face.cause(), face.decision(), face.by(), face.comment(), report);
    }

    static CardView.Finished decided(Outcome.Kind kind, Cause cause, Decision decision, String user) {
        return new CardView.Finished(
                kind, cause, Optional.of(decision), List.of(user), Excerpt.of(""), Optional.empty());
    }

    static CardView.Finished undecided(Outcome.Kind kind, Cause cause) {
        return new CardView.Finished(kind, cause, Optional.empty(), List.of(), Excerpt.of(""), Optional.empty());
    }

    public static CardView view(String target, CardView.Face face) {
        return view(
                RequestText.of(
                        "the-tool",
                        "the-operation",
                        List.of(RequestPart.of("", target)),
                        "the-scope",
                        Excerpt.of("the-reason"),
                        new Excerpt("the-details", 98765)),
                face);
    }

    public static CardView view(RequestText text, CardView.Face face) {
        return new CardView("perm-1", Optional.of(text), face, 0, "", "");
    }

    static RequestText withParts(RequestPart... parts) {
        return RequestText.of("the-tool", "", List.of(parts), "", Excerpt.of(""), Excerpt.of(""));
    }
}
