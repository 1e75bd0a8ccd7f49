package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.util.Optional;

/** One click or typed decision, as it reached an engine. */
final class Press {
    /** How it names its request. */
    enum Route {
        TICKET,
        CARD,
        TYPED,
        GARBLED_TICKET
    }

    final RunLife run;

    /** The request that it names, or null if the run has none by that id. */
    final Ask ask;

    final Route route;
    final Operator operator;
    final Decision decision;
    final String comment;

    /** The card that it claims to come from, or null. */
    Card card;

    /** The request that the person read, if the card changed under their finger. */
    Ask meant;

    /** The first half, if this is the second half of a double tap. */
    Press firstTap;

    /** When a typed decision was sent, by each clock; {@code NEVER} if the host does not pass that on. */
    long sentAt = VirtualTime.NEVER;

    long wallSentAt = VirtualTime.NEVER;

    Node node;
    long at;
    long wallAt;
    ClickResult result;

    // What was true when it arrived.
    boolean runWasOpen;
    boolean mayApprove;
    boolean offered;
    boolean hadVoted;
    boolean wasDecided;
    boolean hadLanded;
    boolean wasShown;

    /** Whether its author could approve this request or the run's, which makes it count for C6. */
    boolean byApprover;

    Press(RunLife run, Ask ask, Route route, Operator operator, Decision decision, String comment) {
        this.run = run;
        this.ask = ask;
        this.route = route;
        this.operator = operator;
        this.decision = decision;
        this.comment = comment;
    }

    /** Returns the same click, not yet delivered. */
    Press again() {
        Press copy = new Press(run, ask, route, operator, decision, comment);
        copy.card = card;
        return copy;
    }

    /** Returns whether its age by the wall clock is more than the time for which its request has been shown. */
    boolean looksOlderThanShowing() {
        return sentAt != VirtualTime.NEVER && wallAt - wallSentAt > at - ask.shownAt;
    }

    boolean reachedRun() {
        return reachedCard() || result.reason().equals(Optional.of(Reason.WRONG_CARD));
    }

    /** Returns whether it passed the checks of the run and of the card. */
    boolean reachedCard() {
        return result.reason()
                .map(reason -> reason.compareTo(Reason.WRONG_CARD) > 0)
                .orElse(true);
    }

    @Override
    public String toString() {
        return operator.ids() + " " + decision + " on " + (ask == null ? "an unknown id" : ask) + " by " + route
                + (card == null ? "" : " from " + card) + (meant == null ? "" : ", meant for " + meant)
                + (sentAt == VirtualTime.NEVER ? "" : ", sent at " + WallClock.instantOf(wallSentAt));
    }
}
