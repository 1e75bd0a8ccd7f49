package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestText;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of a request that lives while it is queued, shown or resolving. Only this package changes it. */
public final class Pending {
    private final ApprovalRequest asked;
    private final RequestText text;
    private final Moment askedAt;
    private final Moment deadline;
    private Moment updatedAt;
    private List<Operator> votes = List.of();
    private @Nullable Decision decision;
    private Comment comment = Comment.NONE;

    Pending(ApprovalRequest asked, RequestText text, Moment askedAt, Moment deadline) {
        this.asked = asked;
        this.text = text;
        this.askedAt = askedAt;
        this.deadline = deadline;
        updatedAt = askedAt;
    }

    public ApprovalRequest asked() {
        return asked;
    }

    public RequestText text() {
        return text;
    }

    public Moment askedAt() {
        return askedAt;
    }

    public Moment updatedAt() {
        return updatedAt;
    }

    public Moment deadline() {
        return deadline;
    }

    /** Returns who has allowed so far; once the request is resolving, who decided. */
    public List<Operator> votes() {
        return votes;
    }

    /** Returns the decision that is stored while the request is resolving. */
    public Optional<Decision> decision() {
        return Optional.ofNullable(decision);
    }

    public Comment comment() {
        return comment;
    }

    void touch(Moment now) {
        updatedAt = now;
    }

    void setVotes(List<Operator> votes) {
        this.votes = votes;
    }

    void store(Decision decision, Comment comment) {
        this.decision = decision;
        this.comment = comment;
    }
}
