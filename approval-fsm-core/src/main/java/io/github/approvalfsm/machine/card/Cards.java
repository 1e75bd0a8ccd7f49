package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Answer;
import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Showing;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's cards: which one a request goes on, which one an answer came from, and where each result belongs. */
public final class Cards {
    private final CardContext context;
    private final History history = new History();
    private Card current;
    private long renderedVersion;
    private long idleSince;
    private @Nullable Request lastActive;

    public Cards(CardContext context) {
        this.context = context;
        current = new Card(context, 1, new CardContent(context, history), new Pacing(context.timings()));
    }

    public Optional<String> currentId() {
        return Optional.ofNullable(current.id());
    }

    public long renderedVersion() {
        return renderedVersion;
    }

    /** An edit notifies nobody, so after a long silence a request needs a card of its own. */
    public boolean haveBeenQuiet(Moment now) {
        return current.id() != null
                && context.requests().active() == null
                && now.monotonic() - idleSince > context.timings().of(Timing.NEW_CARD_AFTER)
                && current.isIdle(now);
    }

    public void startNewCard() {
        current = current.successor(history);
    }

    public void activated(Request request) {
        lastActive = request;
    }

    /** Returns whether people could see the request. */
    public boolean ended(Moment now, Change.Ended ending) {
        if (ending.request() == lastActive) {
            idleSince = now.monotonic();
        }
        Entry entry = history.add(ending);
        current.content().ended(entry);
        return entry.shownAt() != Moment.NEVER;
    }

    public void corrected(Change.Corrected correction) {
        history.follow(correction);
        current.content().follow(correction);
    }

    /** A ticket may beat the send's reply. An answer without one has only the card to vouch for its run. */
    public Showing showingFor(Moment now, Answer answer, @Nullable Request request) {
        boolean comparable = answer.cardId() != null && (current.id() != null || answer.ticket() == null);
        boolean onOtherCard = comparable && !Objects.equals(answer.cardId(), current.id());
        if (onOtherCard || request == null || request != context.requests().active()) {
            return new Showing(onOtherCard, Moment.NEVER);
        }
        Entry entry = history.entryOf(request);
        if (answer.ticket() != null) {
            // Only a card can have given the person this ticket, whatever became of the write's reply.
            entry.shown(now);
        }
        return new Showing(false, entry.shownAt());
    }

    public void clicked(Moment now, boolean accepted) {
        current.clicked(now, accepted);
    }

    public List<CardResult> writeEnded(Moment now, Write write, WriteResult result) {
        List<CardResult> results = new ArrayList<>();
        if (!isInFlight(write) || write.version() != context.requests().version()) {
            results.add(new CardResult.Stale());
        }
        if (write.run().equals(context.run()) && write.cardNumber() == current.number()) {
            results.addAll(current.writeEnded(now, write, result));
        }
        return results;
    }

    public List<CardResult> restIfHopeless(Moment now) {
        return current.restIfHopeless(now) ? List.of(new CardResult.GivenUp()) : List.of();
    }

    /** Starts the write that is due. */
    public List<CardResult> advance(Moment now) {
        List<CardResult> results = new ArrayList<>(current.timeOut(now));
        if (current.needsReplacing(now)) {
            startNewCard();
        }
        if (current.isUpToDate(now)) {
            renderedVersion = context.requests().version();
        }
        Write write = current.startIfDue(now);
        if (write != null) {
            results.add(new CardResult.Start(write));
        }
        return results;
    }

    public Alarm nextAlarm(Moment now) {
        return current.nextAlarm(now);
    }

    public boolean isInFlight(Write write) {
        return current.isInFlight(write);
    }

    public boolean oweWrite(Moment now) {
        return current.owesWrite(now);
    }

    /** Returns when no click can undo a write any more, or {@link Moment#NEVER} while there are writes to come. */
    public long settleAt(Moment now) {
        return current.isIdle(now) ? current.lingersUntil() : Moment.NEVER;
    }

    public List<CardResult> release(Moment now) {
        boolean behind = oweWrite(now);
        startNewCard();
        history.clear();
        return behind ? List.of(new CardResult.GivenUp()) : List.of();
    }
}
