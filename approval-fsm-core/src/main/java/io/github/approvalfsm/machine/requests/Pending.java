package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Prompt;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of a request that lives while it is queued, shown or resolving. Only this package changes it. */
public final class Pending {
    public final Prompt asked;
    final String code;
    public final RequestText text;
    /** Empty unless it is a question. */
    public final Optional<CardView.Asking> asking;

    final Moment askedAt;
    Moment updatedAt;

    /** Null while the deadline still moves with the run's decisions. */
    @Nullable
    Moment fixedDeadline;

    Moment escalatesAt = Moment.END_OF_TIME;
    boolean isEscalated;
    boolean wasShown;
    boolean wasBroughtUpByExpiry;

    /** Those who have left a team stay here, since their votes count again if they come back. */
    List<Operator> everyVote = List.of();

    /** The ids of those who voted when nothing but an escalation to anyone entitled them. */
    List<String> passersBy = List.of();

    List<Operator> votes = List.of();

    @Nullable
    Decision decision;

    Comment comment = Comment.NONE;

    Pending(PreparedRequest prepared, Moment askedAt) {
        asked = prepared.prompt;
        code = prepared.code;
        text = prepared.text().orElseThrow();
        asking = prepared.asking();
        this.askedAt = askedAt;
        updatedAt = askedAt;
    }

    public boolean isEscalated() {
        return isEscalated;
    }

    public boolean wasShown() {
        return wasShown;
    }

    /** Returns who has allowed so far; once the request is resolving, who decided. */
    public List<Operator> votes() {
        return votes;
    }

    /** Returns the decision that is stored while the request is resolving. */
    public Optional<Decision> decision() {
        return Optional.ofNullable(decision);
    }

    /** Stores what the request's outcome will say. */
    void store(@Nullable Decision decision, List<Operator> by, Comment comment) {
        this.decision = decision;
        votes = by;
        this.comment = comment;
    }
}
