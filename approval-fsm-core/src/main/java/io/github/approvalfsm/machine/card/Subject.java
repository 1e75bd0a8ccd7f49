package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Journal;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all cards of one request share. The request itself drops its details when it ends, so they are kept here. */
final class Subject {
    final Request request;
    final String ticket;

    /** What the buttons print until one card has shown them, which fixes the request's deadline. */
    Moment proposedDeadline = Moment.END_OF_TIME;

    /** Whether one of the cards has taken on the request's only reminder. */
    boolean wasReminded;

    /** Empty unless the request is a question. */
    Optional<CardView.Asking> asking;

    /** Null until the request ends. */
    @Nullable
    Outcome outcome;

    Excerpt comment = Comment.NONE.shown();
    Optional<CardView.Report> report = Optional.empty();

    Subject(Request request, Journal journal) {
        this.request = request;
        ticket = journal.ticketOf(request).text();
        asking = request.hasEnded()
                ? Optional.empty()
                : request.asked().question().map(CardView.Asking::of);
    }

    void follow(Change.ToOutcome change) {
        if (change instanceof Change.Ended ended) {
            outcome = ended.outcome();
            comment = ended.comment().shown();
            asking = asking.map(open -> open.with(Optional.ofNullable(ended.response())));
        } else if (change instanceof Change.Corrected truth) {
            outcome = truth.outcome();
            comment = outcome.comment().isEmpty() ? Comment.NONE.shown() : comment;
        } else if (change instanceof Change.Reported reported) {
            report = Optional.of(reported.report());
        }
    }
}
