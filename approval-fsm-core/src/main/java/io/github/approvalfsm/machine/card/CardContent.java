package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Pending;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests that one card has offered, and the view that they make now. The last is the card's subject, and the
 * others are its history. The run's end does not show, so it costs no write of its own.
 */
final class CardContent {
    // A card is continued only while it can keep every request whole and still be read on a phone.
    private static final int MOST_REQUESTS = 5;
    private static final int MOST_CHARACTERS = 4_000;

    private final CardContext context;

    /** Oldest first. */
    private final List<Entry> entries = new ArrayList<>(1);

    private boolean showsOrigin = true;

    // Most steps change nothing that shows.
    private @Nullable CardView drawn;
    private long drawnVersion;
    private int drawnSubject;

    CardContent(CardContext context, Entry first) {
        this.context = context;
        entries.add(first);
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    boolean hasHistory() {
        return entries.size() > 1;
    }

    Entry last() {
        return entries.get(entries.size() - 1);
    }

    @Nullable
    Entry entryOf(Request request) {
        for (Entry entry : entries) {
            if (entry.request() == request) {
                return entry;
            }
        }
        return null;
    }

    boolean hasRoomFor(RequestText next) {
        int characters = entries.stream()
                .mapToInt(entry -> entry.text().map(RequestText::length).orElse(0))
                .sum();
        return entries.size() < MOST_REQUESTS
                && characters + next.length() <= MOST_CHARACTERS
                && entries.stream()
                        .allMatch(entry -> entry.hasEnded() && entry.text().isPresent());
    }

    void add(Entry entry) {
        entries.add(entry);
        changed();
    }

    void reported(Change.Reported report) {
        Entry entry = entryOf(report.request());
        if (entry != null) {
            entry.reported(report.report());
            changed();
        }
    }

    /** Drops the requests that never reached this card, and never will. The next may have come before that was known. */
    void prune() {
        if (entries.removeIf(entry -> !entry.belongsOnCard())) {
            changed();
        }
    }

    /** Called after any change of an entry. */
    void changed() {
        drawn = null;
    }

    /** Returns null while the card has nothing to say, or must stay as it is. */
    @Nullable
    CardView draw(Moment now) {
        int subject = isEmpty() ? -1 : subjectIndex(now);
        if (subject < 0) {
            return null;
        }
        long version = last().hasEnded() ? 0 : context.requests().version();
        if (drawn == null || drawnVersion != version || drawnSubject != subject) {
            drawn = view(subject);
            drawnVersion = version;
            drawnSubject = subject;
        }
        return drawn;
    }

    private int subjectIndex(Moment now) {
        boolean staysOnEarlierRequest = !last().hasEnded() && (isInGap(now) || hasLostItsRequest());
        return entries.size() - (staysOnEarlierRequest ? 2 : 1);
    }

    /** No face can show a request that waits on other cards, so until it ends this one tells of the earlier ones. */
    private boolean hasLostItsRequest() {
        return last().request().isUndecided() && !last().isOffered();
    }

    /** A finger on its way to one request's buttons must not meet the next one's, so a result stands between them. */
    boolean isInGap(Moment now) {
        return now.monotonic() < gapEndsAt();
    }

    long gapEndsAt() {
        if (!hasHistory() || last().mayBeOnCard() || !last().isOffered()) {
            return Moment.LONG_AGO;
        }
        long landedAt = entries.get(entries.size() - 2).endingLandedAt();
        return landedAt == Moment.NEVER
                ? Moment.NEVER
                : landedAt + context.timings().of(Timing.BUTTON_GAP);
    }

    /** Returns the entry that the view drawn now is about. */
    Entry subject(Moment now) {
        return entries.get(subjectIndex(now));
    }

    private CardView view(int subjectIndex) {
        Entry subject = entries.get(subjectIndex);
        List<CardView.Past> history = new ArrayList<>();
        for (int i = subjectIndex - 1; i >= 0; i--) {
            history.add(entries.get(i).past());
        }
        int waiting = last().hasEnded() || hasLostItsRequest()
                ? 0
                : context.requests().pendingCount() - (subject.hasEnded() ? 0 : 1);
        CardView view = new CardView(subject.id(), subject.text(), faceOf(subject), waiting, history);
        return showsOrigin ? view.withOrigin(context.origin(), context.requester()) : view;
    }

    private CardView.Face faceOf(Entry entry) {
        if (entry.hasEnded()) {
            return entry.result();
        }
        RequestsView requests = context.requests();
        Request request = entry.request();
        Pending pending = request.pending();
        if (!request.isUndecided()) {
            return new CardView.Confirming(pending.decision().orElseThrow(), entry.names(pending.votes()));
        }

        List<Decision> offered = requests.offeredFor(request).stream()
                .filter(decision -> decision != Decision.ALLOW_FOR_RUN || !entry.isForEscalation())
                .toList();
        return new CardView.Pending(
                        requests.ticketOf(request).text(),
                        offered,
                        entry.printedDeadline().instantUnlessNever(),
                        entry.names(pending.votes()),
                        requests.approversOf(request).required())
                .withApprovers(requests.mentions(request, entry.approvers(requests), List.of()), pending.isEscalated());
    }

    /** Leaves out the notes of earlier requests, or else the origin. Returns false if neither was there. */
    boolean shedBesideButtons() {
        return shedAll(Entry.Shed.NOTE) || (!hasHistory() && shedOrigin());
    }

    /** Leaves out the next thing that could be why a face without buttons was refused. Returns false if it is bare. */
    boolean shed(Entry subject) {
        changed();
        return shedAll(Entry.Shed.NOTE)
                || shedAll(Entry.Shed.COMMENT)
                || subject.shedTo(Entry.Shed.TEXT)
                || shedAll(Entry.Shed.TEXT)
                || shedOrigin()
                || shedAll(Entry.Shed.IDS);
    }

    private boolean shedAll(Entry.Shed step) {
        changed();
        boolean any = false;
        for (Entry entry : entries) {
            any |= !entry.request().isUndecided() && entry.shedTo(step);
        }
        return any;
    }

    private boolean shedOrigin() {
        boolean had = showsOrigin
                && !(context.origin().isEmpty() && context.requester().isEmpty());
        showsOrigin = false;
        return had;
    }
}
