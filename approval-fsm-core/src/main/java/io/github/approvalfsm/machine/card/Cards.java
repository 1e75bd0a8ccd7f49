package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Showing;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.WriteKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A run's cards. It gives the active request its own, and takes each click, turn and result to the right one. What they
 * ask for or learn is left in the context's results.
 */
public final class Cards {
    /** For this long after a click, its author is taken to be watching the chat. */
    private static final long STILL_WATCHING = 10_000;

    /** A host that is turned away again and again must not fill the write budget with notices. */
    private static final int MOST_NOTICES = 20;

    /** A finished card is kept so that a late click can repaint it, and a report can reach it. */
    private static final int MOST_FINISHED = 20;

    /** {@code chat} is the address of the clicked card, or null if that could be one of several. */
    private record AcceptedClick(Operator person, @Nullable String chat, Moment at) {
        @Nullable
        Operator personStillIn(String address, Moment now) {
            return address.equals(chat) && !now.hasReached(at.plus(STILL_WATCHING)) ? person : null;
        }
    }

    private final CardContext context;

    /** Oldest first. */
    private final List<Card> all = new ArrayList<>(1);

    /** The cards that each step must look at. */
    private final List<Card> unfinished = new ArrayList<>(1);

    private int writers;
    private @Nullable Offer offer;
    private @Nullable AcceptedClick lastClick;
    private long renderedVersion;
    private boolean repaints = true;

    public Cards(CardContext context) {
        this.context = context;
    }

    /** Returns the id of the newest card in the run's own chat, once its send has given one. */
    public Optional<String> currentId() {
        Card newest = newest(card -> card.writer.chat.equals(context.chat()));
        return Optional.ofNullable(newest == null || newest.message.isGone ? null : newest.message.id);
    }

    /** Returns whether a card that was sent to the run's own address has landed in this chat. */
    public boolean hasOwnCardIn(String chat) {
        return newest(card -> card.writer.chat.equals(context.chat()) && card.message.chat.equals(chat)) != null;
    }

    /** Returns the cards on which a request can be decided now, oldest first. */
    public List<PostedCard> withButtons(Request request, boolean onlyInEscalationChat) {
        return about(request).stream()
                .filter(Card::hasLiveButtons)
                .filter(card -> !onlyInEscalationChat || card.isIn(Objects.requireNonNull(request.escalationChat())))
                .map(card -> new PostedCard(Objects.requireNonNull(card.message.id), card.message.chat))
                .toList();
    }

    /** Returns the newest version of the requests that all cards are known to have shown. */
    public long renderedVersion() {
        return renderedVersion;
    }

    /** Returns whether any card is, or may be, behind its request. */
    public boolean areBehind() {
        for (Card card : unfinished) {
            if (card.isBehind) {
                return true;
            }
        }
        return false;
    }

    /** Takes in what an event did to the requests. */
    public void follow(Change change) {
        if (change instanceof Change.Unshowable away && unfinished.size() < MOST_NOTICES) {
            Outcome outcome = away.outcome();
            Subject subject = new Subject(away.request(), context.journal());
            subject.outcome = outcome;
            CardContent content = new CardContent(context, subject, CardContent.Role.ORDINARY, null);
            add(context.chat(), content, null).recovery.textWasRefused(outcome.cause(), outcome.reason());
        } else if (change instanceof Change.ToOutcome news) {
            for (Card card : about(news.request())) {
                card.subject.follow(news);
                wake(card);
            }
        }
    }

    /** Tells {@code judge} what the cards know of a submission, and then repaints those that it may have touched. */
    public ClickResult submit(
            Moment now, Submission submission, @Nullable Request request, Function<Showing, ClickResult> judge) {
        Source source = Source.of(submission, request, this, context.chat());
        Card clicked = source.onlyCard();
        if (submission.ticket() != null && request != null && !source.cards().isEmpty() && !source.isElsewhere()) {
            // A ticket proves that people can see its request, whatever became of the write's result.
            context.results().add(new CardResult.Shown(request, source.cards().get(0).subject.proposedDeadline));
            if (clicked != null) {
                clicked.message.buttonsShown(now);
            }
        }
        ClickResult result = judge.apply(source.showing(now, submission, request));
        // A click may undo a write. So may an accepted call of decide, which a host can make from its own button.
        if (submission.isClick() || (result.isAccepted() && submission.typedIn() == null)) {
            for (Card card : source.cards()) {
                card.writer.clicked(now, result.isAccepted());
                wake(card);
            }
        }
        if (submission.isClick() && result.isAccepted()) {
            lastClick = new AcceptedClick(submission.operator(), clicked == null ? null : clicked.writer.chat, now);
        }
        return result;
    }

    private @Nullable Card writtenBy(int writer) {
        return newest(card -> card.writer.number == writer);
    }

    public void takeTurn(Moment now, int writer) {
        Card card = writtenBy(writer);
        if (card != null) {
            boolean drawsCard = card.writer.waitsFor(WriteKind.SEND) || card.writer.waitsFor(WriteKind.UPDATE);
            if (drawsCard && offer != null && offer.request == card.subject.request && offer.request.isUndecided()) {
                offer.proposeDeadline(now);
            }
            card.takeTurn(now, lastClick == null ? null : lastClick.personStillIn(card.writer.chat, now));
        }
    }

    /** The budget knows that the chat is out of reach, so the write is not even tried. */
    public void turnDenied(Moment now, int writer, WriteResult.Failure failure) {
        tell(writtenBy(writer), card -> card.turnDenied(now, failure));
    }

    public void writeEnded(Moment now, Write write, WriteResult result) {
        Card its = write.run().equals(context.journal().run) ? writtenBy(write.writer()) : null;
        if (its == null
                || !write.equals(its.writer.inFlight)
                || write.version() != context.journal().version()) {
            context.results().add(new CardResult.Stale());
        }
        tell(its, card -> card.writeEnded(now, write, result));
    }

    private void tell(@Nullable Card card, Consumer<Card> event) {
        if (card != null) {
            wake(card);
            event.accept(card);
        }
        if (offer != null) {
            offer.reportIfAllFailed();
        }
    }

    /** Returns whether a write that had to wait for a thread should still be made. */
    public boolean stillWants(Write write) {
        Card card = writtenBy(write.writer());
        return card != null && card.stillWants(write);
    }

    /** Forgets a write that {@link #stillWants} stopped. It needs no retry, since its request no longer asks for it. */
    public void writeSkipped(Write write) {
        Card card = writtenBy(write.writer());
        if (card != null && write.equals(card.writer.inFlight)) {
            card.writer.stop();
        }
    }

    /** Ends every step: gives the active request its cards, and asks for the turns that are due. */
    public Alarm advance(Moment now) {
        unfinished.forEach(card -> card.catchUp(now));
        offerActiveRequest(now);
        Alarm alarm = Alarm.NONE;
        for (Card card : unfinished) {
            if (!repaints) {
                card.writer.dropRepaints();
            }
            card.writer.want(card.plan(now));
            alarm = alarm.or(card.nextAlarm(now));
        }
        tidy();
        renderedVersion = areBehind() || all.isEmpty()
                ? renderedVersion
                : context.journal().version();
        return alarm;
    }

    private void offerActiveRequest(Moment now) {
        Request active = context.stack().undecided();
        offer = offer != null && offer.request.isUndecided() ? offer : null;
        if (offer == null && active != null && !context.deadlines().isTooLateToShow(now, active)) {
            // The second half of a double tap must not meet new buttons where the old ones were.
            long clickedAt = lastClick == null ? Moment.LONG_AGO : lastClick.at.monotonic();
            offer = new Offer(context, this, active, clickedAt + context.millis(Timing.DOUBLE_TAP));
        }
        if (offer != null) {
            offer.keepUp();
        }
    }

    /** Returns when no click can undo a write any more, or {@link Moment#NEVER} while there are writes to come. */
    public long settleAt() {
        long at = unfinished.isEmpty() ? Moment.LONG_AGO : Moment.NEVER;
        for (Card card : all) {
            at = card.message.id == null ? at : Math.max(at, card.writer.endsAt + context.millis(Timing.LINGER));
        }
        return at;
    }

    /** The time that is left at shutdown goes to cards that are known to be wrong. */
    public void stopRepaints() {
        repaints = false;
    }

    public void release() {
        lastClick = null;
        all.forEach(this::forget);
        all.clear();
        unfinished.clear();
    }

    Card add(String chat, CardContent content, @Nullable RequestFile file) {
        Card card = new Card(context, content, new Writer(context, ++writers, chat), file);
        all.add(card);
        unfinished.add(card);
        return card;
    }

    /** Something has happened to a card, which may give it work again. */
    private void wake(Card card) {
        card.recovery.hasGivenUp = false;
        if (!unfinished.contains(card)) {
            unfinished.add(card);
        }
    }

    @Nullable
    Card newest(Predicate<Card> which) {
        for (int i = all.size() - 1; i >= 0; i--) {
            if (which.test(all.get(i))) {
                return all.get(i);
            }
        }
        return null;
    }

    List<Card> about(@Nullable Request request) {
        List<Card> found = new ArrayList<>(all);
        found.removeIf(card -> card.subject.request != request);
        return found;
    }

    /** Sets aside the cards that have finished, and forgets those that never existed and those past the limit. */
    private void tidy() {
        if (unfinished.removeIf(Card::isFinished)) {
            all.removeIf(card -> !card.message.mayExist() && card.isFinished());
        }
        for (Iterator<Card> oldestFirst = all.iterator(); all.size() - unfinished.size() > MOST_FINISHED; ) {
            Card card = oldestFirst.next();
            if (card.isFinished()) {
                oldestFirst.remove();
                forget(card);
            }
        }
    }

    /** Returns whether the oldest finished cards may have been dropped. */
    boolean mayHaveForgotten() {
        return all.size() >= MOST_FINISHED;
    }

    private void forget(Card card) {
        if (card.isBehind && (card.message.mayExist() || card.writer.inFlight != null)) {
            context.results().add(new CardResult.GivenUp());
        }
        card.writer.stop();
        if (card.message.id != null) {
            context.results().add(new CardResult.Forgotten(card.message.id));
        }
    }
}
