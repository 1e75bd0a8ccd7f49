package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.text.VisibleText;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request as cards know it: since when people could see it, how much of it the platform takes, and how it ended. */
final class Entry {
    /** How much of a request the platform still accepts on a card. It only ever falls. */
    enum Detail {
        TEXT,
        NAMES,
        NOTHING
    }

    private static final int SUMMARY_LENGTH = 80;

    private final Request request;
    private Detail detail = Detail.TEXT;
    private long shownAt = Moment.NEVER;
    private Excerpt summary = Excerpt.of("");
    private Excerpt comment = Excerpt.of("");
    private @Nullable Outcome outcome;

    Entry(Request request) {
        this.request = request;
    }

    Request request() {
        return request;
    }

    Detail detail() {
        return detail;
    }

    void showAtMost(Detail most) {
        if (most.compareTo(detail) > 0) {
            detail = most;
        }
    }

    long shownAt() {
        return shownAt;
    }

    void shown(Moment now) {
        shownAt = Math.min(shownAt, now.monotonic());
    }

    void ended(Change.Ended ending) {
        RequestText text = ending.was().text();
        String whole = Stream.of(text.tool(), text.operation(), text.target())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
        summary = Excerpt.of(whole.replace('\n', ' ')).shortenedTo(SUMMARY_LENGTH);
        comment = ending.was().comment().shown();
        outcome = ending.outcome();
    }

    void follow(Change.Corrected correction) {
        if (correction.request() == request) {
            outcome = correction.outcome();
        }
    }

    boolean hasEnded() {
        return outcome != null;
    }

    List<String> names(List<Operator> people) {
        return detail == Detail.NOTHING
                ? List.of()
                : people.stream().map(person -> VisibleText.line(person.id())).toList();
    }

    CardView.Finished result() {
        Outcome ended = Objects.requireNonNull(outcome);
        // A verdict from elsewhere may have replaced the one that the comment came with.
        boolean commented = detail == Detail.TEXT && !ended.comment().isEmpty();
        return new CardView.Finished(
                ended.kind(),
                ended.cause(),
                ended.decision(),
                names(ended.decidedBy()),
                commented ? comment : Excerpt.of(""));
    }

    CardView.Past line() {
        return new CardView.Past(
                VisibleText.line(request.id()), detail == Detail.TEXT ? summary : Excerpt.of(""), result());
    }
}
