package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the chats show, and the way from their buttons to the bot. */
final class ChatPlatform {
    private final TestContext context;
    private final Function<Click, ClickResult> clicks;
    private final Map<String, String> cardIdsByKey = new HashMap<>();
    private final Map<String, SeenCard> visible = new LinkedHashMap<>();
    private final List<SeenCard> history = new ArrayList<>();
    private final Set<String> spentTickets = ConcurrentHashMap.newKeySet();
    private @Nullable Duration undoAfter;

    ChatPlatform(TestContext context, Function<Click, ClickResult> clicks) {
        this.context = context;
        this.clicks = clicks;
    }

    /** A repeated key gives the first card's id and leaves its content, which is the least that a platform does. */
    synchronized String post(String chat, String key, CardView view) {
        String cardId = cardIdsByKey.get(key);
        if (cardId != null) {
            context.timeline.add(cardId, "was sent before, and stays as it is");
            return cardId;
        }
        cardId = "card-" + (cardIdsByKey.size() + 1);
        cardIdsByKey.put(key, cardId);
        show(chat, cardId, view, "appears in \"" + chat + "\": ");
        return cardId;
    }

    synchronized String replace(String cardId, CardView view) {
        SeenCard card = visible.get(cardId);
        if (card == null) {
            throw new MessengerException(MessengerException.Kind.CARD_GONE, "the card is gone");
        }
        show(card.chat(), cardId, view, "shows ");
        return cardId;
    }

    synchronized void recall(String cardId) {
        visible.remove(cardId);
        context.timeline.add(cardId, "is recalled");
    }

    synchronized List<SeenCard> cardsIn(String chat) {
        return visible.values().stream()
                .filter(card -> card.chat().equals(chat))
                .toList();
    }

    synchronized List<SeenCard> historyOf(String chat) {
        return history.stream().filter(card -> card.chat().equals(chat)).toList();
    }

    /** Returns whether an undo was already waiting for its click. */
    synchronized boolean setUndo(@Nullable Duration after) {
        boolean waiting = undoAfter != null;
        undoAfter = after;
        return waiting;
    }

    ClickResult click(SeenCard card, Click click) {
        context.timeline.add(
                "person",
                click.operator().id() + " clicks " + click.decision() + " for \"" + card.requestId() + "\" on "
                        + card.cardId());
        scheduleUndo(card.cardId());
        ClickResult result = clicks.apply(click);
        if (!result.isAccepted()) {
            context.timeline.add("person", "is told " + result);
        } else if (!result.progress().equals(Optional.of(ClickResult.Progress.VOTE_COUNTED))) {
            spentTickets.add(card.ticket());
        }
        context.bots.comeToRest();
        return result;
    }

    /** The audit trail says this too, but a moment later if a bot's thread is the one to deliver it. */
    boolean wasDecidedByClick(SeenCard card) {
        return spentTickets.contains(card.ticket());
    }

    AssertionError failure(String message) {
        return context.failure(message);
    }

    private synchronized void scheduleUndo(String cardId) {
        SeenCard atClick = visible.get(cardId);
        if (undoAfter != null && atClick != null) {
            context.clock.set(undoAfter, Scheduler.Purpose.PAUSE, () -> restore(atClick));
            undoAfter = null;
        }
    }

    private synchronized void restore(SeenCard card) {
        if (visible.containsKey(card.cardId())) {
            show(card.chat(), card.cardId(), card.view(), "is put back by the platform to ");
        }
    }

    private void show(String chat, String cardId, CardView view, String how) {
        SeenCard card = new SeenCard(this, chat, cardId, view, context.clock.now());
        visible.put(cardId, card);
        history.add(card);
        context.timeline.add(cardId, how + Timeline.describe(view));
    }
}
