package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says what the card should show now (W6), and what to leave out after a refusal (W7). A card is about its subject:
 * the last request whose buttons may have reached it. The run's end does not show, so it costs no write of its own.
 */
final class Picture {
    /** What is left to do after the platform refused a picture. */
    enum Remedy {
        RETRY_WITH_LESS,
        FAIL_SUBJECT,
        NONE
    }

    private static final int RESULT_TEXT_LENGTH = 10_000;

    private final Ledger run;
    private final Requests requests;
    private final History history = new History();

    /** Null exactly while no card can exist. */
    private @Nullable Request subject;

    private @Nullable RequestText subjectText;
    private History.@Nullable Entry subjectEnding;

    /** When the next request's buttons may replace the subject's ending. */
    private long gapEndsAt = Step.NEVER;

    /** Lowered until a write lands, or a stream of endings would keep a refusal from being traced to its cause. */
    private Request.Detail mostForNewEndings = Request.Detail.TEXT;

    // Most steps change nothing that shows.
    private @Nullable CardView drawn;
    private long drawnVersion;

    Picture(Ledger run, Requests requests) {
        this.run = run;
        this.requests = requests;
    }

    /** Returns null if there is no card and nothing to ask. */
    @Nullable
    CardView draw() {
        Request next = awaitingButtons();
        boolean asks = next != null && !isInGap();
        if (drawn == null || drawnVersion != run.version || asks != drawn.face() instanceof CardView.Pending) {
            drawn = next != null && asks ? withButtons(next) : withoutButtons();
            drawnVersion = run.version;
        }
        return drawn;
    }

    /** Returns whether the active request must still wait for the face before it to have stood long enough. */
    boolean isInGap() {
        return awaitingButtons() != null && subjectEnding != null && run.now < gapEndsAt;
    }

    boolean hasRequestToAsk() {
        return awaitingButtons() != null;
    }

    long gapEndsAt() {
        return gapEndsAt;
    }

    private @Nullable Request awaitingButtons() {
        Request active = requests.active();
        return active != null && active.isUndecided() ? active : null;
    }

    private CardView withButtons(Request request) {
        Request.Waiting waiting = request.waiting();
        Approvers approvers = requests.approversOf(request);
        CardView.Pending face = new CardView.Pending(
                Ticket.of(run, request.sequence).text(),
                ClickCheck.offered(waiting.asked, approvers),
                Ledger.instantOf(request.deadline.wall()),
                History.names(request, waiting.votes),
                approvers.required());
        // Once their text is gone, the others' ids go too: only then is a refusal surely this request's own.
        return view(request, waiting.text, face, Request.Detail.TEXT);
    }

    private @Nullable CardView withoutButtons() {
        if (subject == null) {
            return null;
        }
        CardView.Face face = subjectEnding != null
                ? subjectEnding.result()
                : new CardView.Confirming(
                        subject.waiting().storedDecision(), History.names(subject, subject.waiting().votes));
        return view(subject, subjectText, face, Request.Detail.NAMES);
    }

    private CardView view(
            Request about, @Nullable RequestText text, CardView.Face face, Request.Detail leastInHistory) {
        return new CardView(
                about.detail() == Request.Detail.NOTHING ? "" : VisibleText.line(about.id),
                Optional.ofNullable(about.detail() == Request.Detail.TEXT ? text : null),
                face,
                requests.pending() - (about.hasEnded() ? 0 : 1),
                history.lines(about, leastInHistory));
    }

    void writeStarted(CardView view) {
        if (view.face() instanceof CardView.Pending) {
            subject = Objects.requireNonNull(requests.active());

            subjectText = subject.waiting().text;
            subjectEnding = null;
            gapEndsAt = Step.NEVER;
        }
    }

    void writeLanded(CardView view) {
        mostForNewEndings = Request.Detail.TEXT;
        if (view.face() instanceof CardView.Pending && subject != null && !subject.hasEnded()) {
            subject.waiting().shown(run.now);
        }
        if (view.face() instanceof CardView.Finished) {
            gapEndsAt = Math.min(gapEndsAt, run.after(Timing.BUTTON_GAP));
        }
    }

    Remedy refused(CardView view) {
        Request about = Objects.requireNonNull(subject);
        drawn = null;
        if (view.history().stream().anyMatch(past -> !past.summary().isEmpty())) {
            shedHistoryTo(Request.Detail.NAMES);
        } else if (view.text().isPresent()) {
            about.showAtMost(Request.Detail.NAMES);
            return about.isUndecided() ? Remedy.FAIL_SUBJECT : Remedy.RETRY_WITH_LESS;
        } else if (!view.requestId().isEmpty() || !view.history().isEmpty()) {
            shedHistoryTo(Request.Detail.NOTHING);
            about.showAtMost(Request.Detail.NOTHING);
        } else {
            return Remedy.NONE;
        }
        return Remedy.RETRY_WITH_LESS;
    }

    private void shedHistoryTo(Request.Detail most) {
        history.showAtMost(most);
        mostForNewEndings = most;
    }

    void ended(Request request, Request.Waiting was, Outcome outcome) {
        request.showAtMost(mostForNewEndings);
        History.Entry entry = history.add(request, was, outcome);
        if (request == subject) {
            subjectEnding = entry;
            subjectText = shortened(was.text);
        }
    }

    /** A run may stay open for days on its last result, so that must not hold a text of any size (T5). */
    private static RequestText shortened(RequestText text) {
        return new RequestText(
                shortened(text.tool()),
                shortened(text.operation()),
                shortened(text.target()),
                shortened(text.grantScope()),
                text.reason(),
                text.details());
    }

    private static String shortened(String part) {
        return Excerpt.of(part).shortenedTo(RESULT_TEXT_LENGTH).marked();
    }

    void corrected(Request request, Outcome truth) {
        history.correct(request, truth);
        if (request == subject) {
            // The subject's entry may have left the history.
            Objects.requireNonNull(subjectEnding).outcome = truth;
        }
    }

    List<Outcome> recentOutcomes() {
        return history.outcomes();
    }

    void forgetCard() {
        subject = null;
        subjectText = null;
        subjectEnding = null;
        drawn = null;
    }

    void forgetHistory() {
        history.clear();
    }
}
