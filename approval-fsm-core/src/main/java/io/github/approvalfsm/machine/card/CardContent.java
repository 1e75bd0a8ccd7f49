package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Pending;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.text.VisibleText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Draws one card from its request and from how many others wait. Drawing changes nothing. */
final class CardContent {
    /** Why the request has this card. Its copies are ordinary too. */
    enum Role {
        ORDINARY,
        FOR_NEW_APPROVERS,
        FOR_ESCALATION
    }

    final Role role;
    final Subject subject;

    /** Empty once the platform has refused it. */
    Optional<RequestText> text;

    private final CardContext context;

    /** Remarks are what is no part of the request: the run's origin, a rejection's comment and a report's note. */
    private boolean showsRemarks = true;

    /** A bare card says only where its request stands, so that its buttons can always be taken off. */
    private boolean isBare;

    /** Who had just clicked in this chat when the card was sent. */
    private @Nullable Operator recentClicker;

    /** Whom the card mentioned when it was sent. Null means everybody in the chat. */
    private @Nullable List<String> notified;

    CardContent(CardContext context, Subject subject, Role role, @Nullable RequestText text) {
        this.context = context;
        this.subject = subject;
        this.role = role;
        this.text = Optional.ofNullable(text);
    }

    CardView draw() {
        Request request = subject.request;
        return new CardView(
                isBare ? "" : VisibleText.line(request.id()),
                isBare ? "" : request.code(),
                text,
                request.hasEnded()
                        ? finished()
                        : request.isUndecided() ? buttons(request) : confirming(request.pending()),
                request.hasEnded() ? 0 : context.stack().pendingCount() - 1,
                showsRemarks ? context.origin() : "",
                showsRemarks ? context.requester() : "",
                subject.asking);
    }

    private CardView.Face buttons(Request request) {
        Pending pending = request.pending();
        return new CardView.Pending(
                subject.ticket,
                role == Role.FOR_ESCALATION
                        ? List.of(Decision.ALLOW_ONCE, Decision.REJECT)
                        : context.entitlements().offered(request),
                (pending.wasShown() ? context.deadlines().of(request) : subject.proposedDeadline).instantUnlessNever(),
                names(pending.votes()),
                context.entitlements().of(request).required(),
                mentions(),
                pending.isEscalated());
    }

    private CardView.Face confirming(Pending pending) {
        return new CardView.Confirming(pending.decision().orElseThrow(), names(pending.votes()));
    }

    private CardView.Face finished() {
        Outcome outcome = Objects.requireNonNull(subject.outcome);
        Excerpt nothing = Comment.NONE.shown();
        return new CardView.Finished(
                outcome.kind(),
                outcome.cause(),
                outcome.decision(),
                names(outcome.decidedBy()),
                showsRemarks ? subject.comment : nothing,
                subject.report.map(whole -> showsRemarks ? whole : new CardView.Report(whole.status(), nothing)));
    }

    private List<String> names(List<Operator> people) {
        if (isBare || people.isEmpty()) {
            return List.of();
        }
        List<String> names = new ArrayList<>(people.size());
        people.forEach(person -> names.add(VisibleText.line(person.id())));
        return List.copyOf(names);
    }

    Reminder reminder() {
        Moment deadline = context.deadlines().of(subject.request);
        List<String> people = approversWithout(subject.request.pending().votes());
        return new Reminder(
                VisibleText.line(subject.request.id()),
                subject.request.code(),
                people,
                deadline.instantUnlessNever(),
                subject.request.isQuestion());
    }

    /** Someone who is working through the run's requests needs no help, so the others are left in peace. */
    private List<String> mentions() {
        String alone =
                recentClicker == null ? null : context.entitlements().idIfMayAllowAlone(subject.request, recentClicker);
        return alone != null ? List.of(alone) : approversWithout(List.of());
    }

    private List<String> approversWithout(List<Operator> leftOut) {
        Request request = subject.request;
        Approvers approvers = role == Role.FOR_ESCALATION
                ? request.asked().escalation().orElseThrow().approvers()
                : context.entitlements().of(request);
        return context.entitlements().mentions(request, approvers, leftOut);
    }

    /** Settles whom the send mentions. {@code clicker} has just clicked in this chat. */
    void address(@Nullable Operator clicker) {
        recentClicker = role == Role.ORDINARY ? clicker : null;
        List<String> people = mentions();
        boolean isForAnyone = context.entitlements().of(subject.request).isAnyone();
        notified = people.isEmpty() && isForAnyone ? null : people;
    }

    boolean hasNotified(String person) {
        return notified == null || notified.contains(person);
    }

    /** Leaves out the remarks, or else all that a face without buttons has. Returns false if nothing more can go. */
    boolean leaveOutMore() {
        CardView before = draw();
        showsRemarks = false;
        if (draw().equals(before) && before.ticket().isEmpty()) {
            isBare = true;
            text = Optional.empty();
        }
        return !draw().equals(before);
    }
}
