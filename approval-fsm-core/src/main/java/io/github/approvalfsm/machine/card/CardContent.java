package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Pending;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.text.VisibleText;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says what one card should show now, and what to leave out after a refusal. A card is about its subject: the last
 * request whose buttons may have reached it. The run's end does not show, so it costs no write of its own.
 */
final class CardContent {
    /** What is left to do after the platform refused the content. */
    enum AfterRefusal {
        RETRY_WITH_LESS,
        FAIL_SUBJECT,
        NOTHING_LEFT
    }

    private static final int RESULT_TEXT_LENGTH = 10_000;

    private final CardContext context;
    private final RequestsView requests;
    private final History history;

    /** Null exactly while the card cannot exist. */
    private @Nullable Entry subject;

    private @Nullable RequestText subjectText;

    /** When the next request's buttons may replace the subject's ending. */
    private long gapEndsAt = Moment.NEVER;

    // Most steps change nothing that shows.
    private @Nullable CardView drawn;
    private long drawnVersion;

    CardContent(CardContext context, History history) {
        this.context = context;
        this.history = history;
        requests = context.requests();
    }

    /** Returns null if there is no card and nothing to ask. */
    @Nullable
    CardView draw(Moment now) {
        Request next = awaitingButtons();
        boolean asks = next != null && !isInGap(now);
        if (drawn == null || drawnVersion != requests.version() || asks != drawn.face() instanceof CardView.Pending) {
            drawn = next != null && asks ? withButtons(next) : withoutButtons();
            drawnVersion = requests.version();
        }
        return drawn;
    }

    /** Returns whether the active request must still wait for the face before it to have stood long enough. */
    boolean isInGap(Moment now) {
        return awaitingButtons() != null && subject != null && subject.hasEnded() && now.monotonic() < gapEndsAt;
    }

    long gapEndsAt() {
        return gapEndsAt;
    }

    @Nullable
    Request awaitingButtons() {
        Request active = requests.active();
        return active != null && active.isUndecided() ? active : null;
    }

    private CardView withButtons(Request request) {
        Entry entry = history.entryOf(request);
        Pending pending = request.pending();
        CardView.Pending face = new CardView.Pending(
                requests.ticketOf(request).text(),
                requests.offeredFor(request),
                pending.deadline().instantUnlessNever(),
                entry.names(pending.votes()),
                requests.approversOf(request).required());
        // Once their text is gone, the others' ids go too: only then is a refusal surely this request's own.
        return view(entry, pending.text(), face, Entry.Detail.TEXT);
    }

    private @Nullable CardView withoutButtons() {
        if (subject == null) {
            return null;
        }
        Request request = subject.request();
        CardView.Face face = subject.hasEnded()
                ? subject.result()
                : new CardView.Confirming(
                        request.pending().decision().orElseThrow(),
                        subject.names(request.pending().votes()));
        return view(subject, subjectText, face, Entry.Detail.NAMES);
    }

    private CardView view(Entry about, @Nullable RequestText text, CardView.Face face, Entry.Detail leastInHistory) {
        return new CardView(
                about.detail() == Entry.Detail.NOTHING
                        ? ""
                        : VisibleText.line(about.request().id()),
                Optional.ofNullable(about.detail() == Entry.Detail.TEXT ? text : null),
                face,
                requests.pendingCount() - (about.hasEnded() ? 0 : 1),
                history.lines(about, leastInHistory));
    }

    void writeStarted(CardView view) {
        if (view.face() instanceof CardView.Pending) {
            Request active = Objects.requireNonNull(requests.active());
            subject = history.entryOf(active);
            subjectText = active.pending().text();
            gapEndsAt = Moment.NEVER;
        }
    }

    void writeLanded(Moment now, CardView view) {
        history.writeLanded();
        if (view.face() instanceof CardView.Pending && subject != null && !subject.hasEnded()) {
            subject.shown(now);
        } else if (view.face() instanceof CardView.Finished) {
            gapEndsAt = Math.min(gapEndsAt, context.timings().after(now, Timing.BUTTON_GAP));
        }
    }

    AfterRefusal refused(CardView view) {
        Entry about = Objects.requireNonNull(subject);
        drawn = null;
        if (view.history().stream().anyMatch(past -> !past.summary().isEmpty())) {
            history.shedTo(Entry.Detail.NAMES);
        } else if (view.text().isPresent()) {
            about.showAtMost(Entry.Detail.NAMES);
            return about.request().isUndecided() ? AfterRefusal.FAIL_SUBJECT : AfterRefusal.RETRY_WITH_LESS;
        } else if (!view.requestId().isEmpty() || !view.history().isEmpty()) {
            history.shedTo(Entry.Detail.NOTHING);
            about.showAtMost(Entry.Detail.NOTHING);
        } else {
            return AfterRefusal.NOTHING_LEFT;
        }
        return AfterRefusal.RETRY_WITH_LESS;
    }

    /** A run may stay open for days on its last result, so that must not hold a text of any size. */
    void ended(Entry entry) {
        if (entry == subject && subjectText != null) {
            subjectText = new RequestText(
                    shortened(subjectText.tool()),
                    shortened(subjectText.operation()),
                    shortened(subjectText.target()),
                    shortened(subjectText.grantScope()),
                    subjectText.reason(),
                    subjectText.details());
        }
    }

    private static String shortened(String part) {
        return Excerpt.of(part).shortenedTo(RESULT_TEXT_LENGTH).marked();
    }

    /** The subject's entry may have left the history. */
    void follow(Change.Corrected correction) {
        if (subject != null) {
            subject.follow(correction);
        }
    }

    void clear() {
        subject = null;
        subjectText = null;
        drawn = null;
    }
}
