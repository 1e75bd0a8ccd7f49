package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.text.VisibleText;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all cards of one request share. The request itself drops its details when it ends, so they are kept here. */
final class Subject {
    final Request request;
    final String shownId;
    final String ticket;

    /** What the buttons print until one card has shown them, which fixes the request's deadline. */
    Moment proposedDeadline = Moment.END_OF_TIME;

    /** Whether one of the cards has taken on the request's only reminder. */
    boolean wasReminded;

    /** Empty unless the request is a question. */
    Optional<CardView.Asking> asking;

    private CardView.@Nullable Finished finished;

    Subject(Request request, RequestsView requests) {
        this.request = request;
        shownId = VisibleText.line(request.id());
        ticket = requests.ticketOf(request).text();
        asking =
                request.isQuestion() ? request.pending().asked().question().map(CardView.Asking::of) : Optional.empty();
    }

    CardView.Finished finished() {
        return Objects.requireNonNull(finished, "the request has not ended");
    }

    /** A corrected outcome may have no comment, though the first one had. */
    void ended(Outcome outcome, Excerpt comment) {
        Excerpt kept = outcome.comment().isEmpty() ? Comment.NONE.shown() : comment;
        List<String> by = names(outcome.decidedBy());
        finished =
                new CardView.Finished(outcome.kind(), outcome.cause(), outcome.decision(), by, kept, Optional.empty());
    }

    void follow(Change.ToOutcome change) {
        if (change instanceof Change.Ended ended) {
            ended(ended.outcome(), ended.comment().shown());
            asking = asking.map(open -> open.with(Optional.ofNullable(ended.response())));
        } else if (change instanceof Change.Corrected truth) {
            ended(truth.outcome(), finished().comment());
        } else if (change instanceof Change.Reported reported) {
            CardView.Finished was = finished();
            finished = new CardView.Finished(
                    was.kind(), was.cause(), was.decision(), was.by(), was.comment(), Optional.of(reported.report()));
        }
    }

    static List<String> names(List<Operator> people) {
        return people.isEmpty()
                ? List.of()
                : people.stream().map(person -> VisibleText.line(person.id())).toList();
    }
}
