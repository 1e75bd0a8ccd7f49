package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Answer;
import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Showing;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.spi.Scheduler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A run's cards: which ones a request goes on, and which one each answer, turn and result belongs to. */
public final class Cards {
    /** Older cards are forgotten once they are right, and then take no result. */
    private static final int KEPT_CARDS = 20;

    private final CardContext context;

    /** Oldest first. */
    private final List<Card> cards = new ArrayList<>(1);

    private @Nullable Offer offer;
    private @Nullable ReminderWriter reminder;
    private int writers;
    private long renderedVersion;
    private boolean repaints = true;

    public Cards(CardContext context) {
        this.context = context;
    }

    /** Returns the id of the newest card in the run's own chat, once its send has answered. */
    public Optional<String> currentId() {
        return Optional.ofNullable(newestIn(context.chat()))
                .filter(card -> !card.message().isGone())
                .map(card -> card.message().id());
    }

    public long renderedVersion() {
        return renderedVersion;
    }

    private @Nullable Card newestIn(String chat) {
        for (int i = cards.size() - 1; i >= 0; i--) {
            if (cards.get(i).writer().chat().equals(chat)) {
                return cards.get(i);
            }
        }
        return null;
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
        for (Card card : cards) {
            Entry entry = card.content().entryOf(request);
            if (entry != null) {
                change.accept(card, entry);
                card.content().changed();
            }
        }
    }

    public void postNotice(Change.Unshowable turnedAway) {
        // A host that is turned away again and again must not fill the budget with notices.
        if (cards.size() <= KEPT_CARDS) {
            cards.add(new Card(
                    context, ++writers, context.chat(), Entry.notice(turnedAway.request(), turnedAway.outcome())));
        }
    }

    /** Takes a ticket as proof that people can see its request, whatever became of the write's reply. */
    public List<CardResult> learnFrom(Moment now, Answer answer, @Nullable Request request) {
        if (answer.ticket() == null || request == null) {
            return List.of();
        }
        AnswerSource source = sourceOf(answer, request);
        Entry entry = source.cards().isEmpty() || source.isElsewhere()
                ? null
                : source.cards().get(0).content().entryOf(request);
        if (entry == null || !entry.mayBeOnCard()) {
            return List.of();
        }
        if (source.onlyCard() != null) {
            entry.shown(now);
        }
        return List.of(new CardResult.Shown(request, entry.printedDeadline()));
    }

    public Showing showingFor(Moment now, Answer answer, @Nullable Request request) {
        AnswerSource source = sourceOf(answer, request);
        long since = answer.ticket() != null && !source.cards().isEmpty() ? now.monotonic() : Moment.NEVER;
        for (Card card : source.cards()) {
            Entry entry = request == null ? null : card.content().entryOf(request);
            since = entry == null ? since : Math.min(since, entry.shownAt());
        }
        return new Showing(source.isElsewhere(), since);
    }

    public void answered(Moment now, Answer answer, @Nullable Request request, boolean accepted) {
        AnswerSource source = sourceOf(answer, request);
        // A host may call decide from its own handler of a card's button. A typed message touches no card.
        boolean mayUndoWrites = answer.isClick() || (accepted && answer.typedIn() == null);
        for (Card card : source.cards()) {
            if (mayUndoWrites) {
                card.clicked(now, accepted);
            }
            if (accepted) {
                card.answerIsAwaited();
            }
        }
        Card clicked = source.onlyCard();
        if (accepted && answer.isClick() && clicked != null) {
            clicked.heldBy(now, answer.operator());
        }
    }

    private AnswerSource sourceOf(Answer answer, @Nullable Request request) {
        return AnswerSource.of(answer, request, cards, context.chat());
    }

    public List<CardResult> takeTurn(Moment now, int writer) {
        List<CardResult> results = new ArrayList<>();
        Card card = cardOf(writer);
        if (card != null) {

            card.content().prune();
            card.takeTurn(
                    now,
                    offer != null && offer.request().isUndecided()
                            ? offer.deadlineToPrint(now, context.requests())
                            : Moment.END_OF_TIME,
                    results);
        } else if (reminder != null && reminder.writer().number() == writer) {
            reminder.takeTurn(now, results);
        }
        return results;
    }

    /** The budget knows that the chat is out of reach, so the write is not even tried. */
    public List<CardResult> turnDenied(Moment now, int writer, WriteResult.Failure failure, boolean forGood) {
        List<CardResult> results = new ArrayList<>();
        Card card = cardOf(writer);
        if (card != null) {
            card.writer().turnDenied();
            card.unreachable(now, failure, forGood, results);
        } else if (reminder != null && reminder.writer().number() == writer) {
            reminder.giveUp(results);
        }
        return withFailureOfAll(results);
    }

    public List<CardResult> writeEnded(Moment now, Write write, WriteResult result) {
        List<CardResult> results = new ArrayList<>();
        Card card = write.run().equals(context.run()) ? cardOf(write.writer()) : null;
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
        Card card = cardOf(write.writer());
        return card != null
                ? card.stillWants(write)
                : reminder != null && reminder.writer().isInFlight(write);
    }

    public List<CardResult> writeSkipped(Moment now, Write write) {
        List<CardResult> results = new ArrayList<>();
        Card card = cardOf(write.writer());
        if (card != null && card.writer().isInFlight(write)) {
            card.writeSkipped(now, write, results);
        }
        return results;
    }

    private @Nullable Card cardOf(int writer) {
        for (Card card : cards) {
            if (card.writer().number() == writer) {
                return card;
            }
        }
        return null;
    }

    /** Gives the active request its cards, and asks for the turns that are due. */
    public List<CardResult> advance(Moment now) {
        List<CardResult> results = new ArrayList<>();
        cards.forEach(card -> card.catchUp(now, results));
        offerActiveRequest(now, results);
        forgetSpareCards(now, results);
        boolean rendered = !cards.isEmpty();
        for (Card card : cards) {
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
        if (active == null || !active.isUndecided()) {
            return;
        }
        ApprovalRequest asked = active.pending().asked();
        if (offer == null) {
            offer = new Offer(active);
            offer.places().add(placeIn(now, context.chat(), active));
            for (String chat : asked.otherChats()) {
                if (!chat.equals(context.chat())) {
                    offer.places().add(placeIn(now, chat, active));
                }
            }
        }
        if (active.pending().isEscalated() && !offer.hasEscalationCard()) {
            offer.places().add(newCard(asked.escalation().orElseThrow().chat(), Entry.offering(active, true)));
        }
        offer.places().replaceAll(place -> place.needsNewCard() ? replace(place) : place);
    }

    private Offer.Place placeIn(Moment now, String chat, Request request) {
        Entry entry = Entry.offering(request, false);
        Card newest = newestIn(chat);
        if (newest == null || !newest.canContinueWith(now, request)) {
            return newCard(chat, entry);
        }
        newest.content().add(entry);
        return new Offer.Place(newest, entry, true);
    }

    private Offer.Place replace(Offer.Place place) {
        place.entry().moveOn();
        place.card().content().prune();
        return newCard(
                place.card().writer().chat(),
                Entry.offering(place.entry().request(), place.entry().isForEscalation()));
    }

    private Offer.Place newCard(String chat, Entry entry) {
        Card card = new Card(context, ++writers, chat, entry);
        cards.add(card);
        return new Offer.Place(card, entry, false);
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
            reminder = new ReminderWriter(context, ++writers, place);
        }
        if (reminder != null) {
            reminder.advance(now, results);
        }
    }

    /** Returns the card under which the reminder is due first, until it has been started. */
    private Offer.@Nullable Place placeToRemind() {
        return offer == null || reminder != null || !context.rules().reminds()
                ? null
                : Collections.min(
                        offer.places(), Comparator.comparingLong(place -> ReminderWriter.dueAt(context, place)));
    }

    private void forgetSpareCards(Moment now, List<CardResult> results) {
        int spare = cards.size() - KEPT_CARDS;
        for (Iterator<Card> oldestFirst = cards.iterator(); oldestFirst.hasNext(); spare--) {
            Card card = oldestFirst.next();
            if (card.content().isEmpty() || (spare > 0 && card.content().last().hasEnded() && card.isIdle(now))) {
                oldestFirst.remove();
                forget(card, results);
            }
        }
    }

    private static void forget(Card card, List<CardResult> results) {
        card.writer().stop(results);
        Optional.ofNullable(card.message().id()).ifPresent(id -> results.add(new CardResult.Forgotten(id)));
    }

    public Alarm nextAlarm(Moment now) {
        Offer.Place place = placeToRemind();
        Alarm alarm = reminder != null
                ? reminder.nextAlarm()
                : place != null
                        ? new Alarm(ReminderWriter.dueAt(context, place), Scheduler.Purpose.EXPIRY)
                        : Alarm.NONE;
        for (Card card : cards) {
            alarm = alarm.or(card.nextAlarm(now));
        }
        return alarm;
    }

    public boolean oweWrite(Moment now) {
        return cards.stream().anyMatch(card -> card.owesWrite(now));
    }

    /** Returns when no click can undo a write any more, or {@link Moment#NEVER} while there are writes to come. */
    public long settleAt(Moment now) {
        long at = Moment.LONG_AGO;
        for (Card card : cards) {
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
        for (Card card : cards) {
            if (card.owesWrite(now)
                    && (card.message().mayExist() || card.writer().isBusy())) {
                results.add(new CardResult.GivenUp());
            }
            forget(card, results);
        }
        cards.clear();
        return results;
    }
}
