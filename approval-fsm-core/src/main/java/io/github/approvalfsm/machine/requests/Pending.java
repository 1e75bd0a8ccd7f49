package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestText;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The part of a request that lives while it is queued, shown or resolving. Only this package changes it. */
public final class Pending {
    private final ApprovalRequest asked;
    private final RequestText text;
    private final Moment askedAt;

    private Moment updatedAt;

    /** Null while the deadline still moves with the run's decisions. */
    private @Nullable Moment fixedDeadline;

    private boolean shown;
    private boolean broughtUpByExpiry;
    private Moment escalatesAt = Moment.END_OF_TIME;
    private boolean escalated;
    /** Those who have left a team stay here, since their votes count again if they come back. */
    private List<Operator> everyVote = List.of();

    private List<Operator> votes = List.of();
    private @Nullable Decision decision;
    private Comment comment = Comment.NONE;
    private Click.@Nullable Response response;

    Pending(ApprovalRequest asked, RequestText text, Moment askedAt) {
        this.asked = asked;
        this.text = text;
        this.askedAt = askedAt;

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

    public boolean isEscalated() {
        return escalated;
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

    @Nullable
    Moment fixedDeadline() {
        return fixedDeadline;
    }

    void fixDeadline(Moment deadline) {
        fixedDeadline = deadline;
    }

    public boolean wasShown() {
        return shown;
    }

    void markShown() {
        shown = true;
    }

    boolean wasBroughtUpByExpiry() {
        return broughtUpByExpiry;
    }

    void activate(Moment now, boolean byExpiry) {
        broughtUpByExpiry = byExpiry;
        asked.escalation()
                .ifPresent(
                        escalation -> escalatesAt = now.plus(escalation.after().toMillis()));
    }

    Moment escalatesAt() {
        return escalatesAt;
    }

    void escalate() {
        escalated = true;
        escalatesAt = Moment.END_OF_TIME;
    }

    void touch(Moment now) {
        updatedAt = now;
    }

    List<Operator> everyVote() {
        return everyVote;
    }

    void setVotes(List<Operator> everyVote, Predicate<Operator> counts) {
        this.everyVote = everyVote;
        votes = everyVote.stream().filter(counts).toList();
    }

    Click.@Nullable Response response() {
        return response;
    }

    void storeResponse(Submission submission) {
        response = submission.response();
        comment = submission.comment();
        votes = List.of(submission.operator());
    }

    void store(Decision decision, Comment comment) {
        this.decision = decision;
        this.comment = comment;
    }
}
