package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Showing;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A run's cards: which ones a request goes on, and which one each answer, turn and result belongs to. */
public final class Cards {
    private final CardContext context;
    private final Deck deck;
    private @Nullable Offer offer;
    private @Nullable ReminderWriter reminder;

    private long renderedVersion;
    private boolean repaints = true;

    public Cards(CardContext context) {
        this.context = context;
        deck = new Deck(context);
    }

    /** Returns the id of the newest card in the run's own chat, once its send has answered. */
    public Optional<String> currentId() {
        return Optional.ofNullable(deck.newestIn(context.chat()))
                .filter(card -> !card.message().isGone())
                .map(card -> card.message().id());
    }

    public List<PostedCard> posted() {
        return deck.cards().stream()
                .filter(card -> card.message().id() != null)
                .map(Card::posted)
                .toList();
    }

    public long renderedVersion() {
        return renderedVersion;
    }

    public void ended(Change.Ended ending) {
        change(
                ending.request(),
                (card, entry) ->
                        entry.ended(ending.outcome(), ending.was().comment().shown()));
    }

    public void corrected(Change.Corrected correction) {
        change(correction.request(), (card, entry) -> entry.corrected(correction.outcome()));
    }

    public void reported(Change.Reported report) {
        change(report.request(), (card, entry) -> card.reported(report));
    }

    private void change(Request request, BiConsumer<Card, Entry> change) {
        for (Card card : deck.cards()) {
            Entry entry = card.content().entryOf(request);
            if (entry != null) {
                change.accept(card, entry);
                card.content().changed();
            }
        }
    }

    public void postNotice(Change.Unshowable turnedAway) {
        // A host that is turned away again and again must not fill the budget with notices.
        if (!deck.isOverfull()) {
            deck.add(context.chat(), Entry.notice(turnedAway.request(), turnedAway.outcome()));
        }
    }

    /** Takes a ticket as proof that people can see its request, whatever became of the write's reply. */
    public List<CardResult> learnFrom(Moment now, Submission submission, @Nullable Request request) {
        return submission.ticket() == null || request == null
                ? List.of()
                : sourceOf(submission, request).learnFromTicket(now, request);
    }

    public Showing showingFor(Moment now, Submission submission, @Nullable Request request) {
        return sourceOf(submission, request).showing(now, submission, request);
    }

    public void answered(Moment now, Submission submission, @Nullable Request request, boolean accepted) {
        sourceOf(submission, request).tellCards(now, submission, accepted);
    }

    private AnswerSource sourceOf(Submission submission, @Nullable Request request) {
        return AnswerSource.of(submission, request, deck, context.chat());
    }

    public List<CardResult> takeTurn(Moment now, int writer) {
        List<CardResult> results = new ArrayList<>();
        Card card = deck.writtenBy(writer);
        if (card != null) {
            card.content().prune();
            card.takeTurn(
                    now,
                    offer != null && offer.request().isUndecided() ? offer.deadlineToPrint(now) : Moment.END_OF_TIME,
                    results);
        } else if (reminder != null && reminder.writer().number() == writer) {
            reminder.takeTurn(now, results);
        }
        return results;
    }

    /** The budget knows that the chat is out of reach, so the write is not even tried. */
    public List<CardResult> turnDenied(Moment now, int writer, WriteResult.Failure failure, boolean forGood) {
        List<CardResult> results = new ArrayList<>();
        Card card = deck.writtenBy(writer);
        if (card != null) {
            card.turnDenied(now, failure, forGood, results);
        } else if (reminder != null && reminder.writer().number() == writer) {
            reminder.giveUp(results);
        }
        return withFailureOfAll(results);
    }

    public List<CardResult> writeEnded(Moment now, Write write, WriteResult result) {
        List<CardResult> results = new ArrayList<>();
        Card card = write.run().equals(context.run()) ? deck.writtenBy(write.writer()) : null;
        if (reminder != null && reminder.writer().isInFlight(write)) {
            reminder.writeEnded(now, result, results);
            return results;
        }
        if (card == null
                || !card.writer().isInFlight(write)
                || write.version() != context.requests().version()) {
            results.add(new CardResult.Stale());
        }
        if (card != null) {
            card.writeEnded(now, write, result, results);
        }
        return withFailureOfAll(results);
    }

    private List<CardResult> withFailureOfAll(List<CardResult> results) {
        Entry.Failure failure = offer == null || !offer.request().isUndecided() ? null : offer.failureOfAll();
        if (offer != null && failure != null) {
            // The active request ends before those that are queued behind it.
            results.add(0, new CardResult.NoCardLeft(offer.request(), failure.cause(), failure.error()));
        }
        return results;
    }

    /** Returns whether a write that had to wait for a thread should still be made. */
    public boolean stillWants(Write write) {
        Card card = deck.writtenBy(write.writer());
        return card != null
                ? card.stillWants(write)
                : reminder != null && reminder.writer().isInFlight(write);
    }

    public List<CardResult> writeSkipped(Moment now, Write write) {
        List<CardResult> results = new ArrayList<>();
        Card card = deck.writtenBy(write.writer());
        if (card != null && card.writer().isInFlight(write)) {
            card.writeSkipped(now, write, results);
        }
        return results;
    }

    /** Gives the active request its cards, and asks for the turns that are due. */
    public List<CardResult> advance(Moment now) {
        List<CardResult> results = new ArrayList<>();
        deck.cards().forEach(card -> card.catchUp(now, results));
        offerActiveRequest(now, results);
        deck.forgetSpare(now, results);
        boolean rendered = !deck.cards().isEmpty();
        for (Card card : deck.cards()) {
            if (!repaints) {
                card.dropRepaints();
            }
            card.askForTurn(now, results);
            rendered &= !card.owesWrite(now) && !card.content().isInGap(now);
        }
        renderedVersion = rendered ? context.requests().version() : renderedVersion;
        remindIfDue(now, results);
        return results;
    }

    private void offerActiveRequest(Moment now, List<CardResult> results) {
        Request active = context.requests().active();
        if (offer != null && !offer.request().isUndecided()) {
            withdrawOffer(results);
        }
        if (active == null
                || !active.isUndecided()
                || (offer == null && context.requests().isTooLateToShow(now, active))) {
            return;
        }
        if (offer == null) {
            offer = new Offer(now, context, deck, active);
        }
        offer.keepUp(now);
    }

    private void withdrawOffer(List<CardResult> results) {
        if (reminder != null) {
            reminder.giveUp(results);
        }
        offer = null;
        reminder = null;
    }

    private void remindIfDue(Moment now, List<CardResult> results) {
        Offer.Place place = placeToRemind();
        if (place != null && now.monotonic() >= ReminderWriter.dueAt(context, place)) {
            reminder = new ReminderWriter(context, deck.nextWriter(), place);
        }
        if (reminder != null) {
            reminder.advance(now, results);
        }
    }

    /** Returns the card under which the reminder is due first, until it has been started. */
    private Offer.@Nullable Place placeToRemind() {
        return offer == null || reminder != null || !context.rules().reminds()
                ? null
                : ReminderWriter.firstDue(context, offer);
    }

    public Alarm nextAlarm(Moment now) {
        Offer.Place place = placeToRemind();
        Alarm alarm = reminder != null
                ? reminder.nextAlarm()
                : place != null
                        ? new Alarm(ReminderWriter.dueAt(context, place), Scheduler.Purpose.EXPIRY)
                        : Alarm.NONE;
        for (Card card : deck.cards()) {
            alarm = alarm.or(card.nextAlarm(now));
        }
        return alarm;
    }

    public boolean oweWrite(Moment now) {
        return deck.cards().stream().anyMatch(card -> card.owesWrite(now));
    }

    /** Returns when no click can undo a write any more, or {@link Moment#NEVER} while there are writes to come. */
    public long settleAt(Moment now) {
        long at = Moment.LONG_AGO;
        for (Card card : deck.cards()) {
            at = Math.max(at, card.isIdle(now) ? card.lingersUntil() : Moment.NEVER);
        }
        return at;
    }

    /** The time that is left at shutdown goes to cards that are known to be wrong. */
    public void stopRepaints() {
        repaints = false;
    }

    public List<CardResult> release(Moment now) {
        List<CardResult> results = new ArrayList<>();
        withdrawOffer(results);
        deck.forgetAll(now, results);
        return results;
    }
}
