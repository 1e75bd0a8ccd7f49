package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Reminder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** The messages in the chats, and the record of each attempt to write one. No two runs share a chat. */
final class Chats {
    private static final String DIRECT = "/direct";

    private final World world;
    private final Map<String, Card> byKey = new HashMap<>();
    private final Map<String, Card> byId = new HashMap<>();
    private final Set<String> postedKeys = new HashSet<>();
    private Consumer<Card> viewer = card -> {};

    Chats(World world) {
        this.world = world;
    }

    /** Returns a run's own chat, a person's address for copies, and the chat of those on call. */
    static List<String> around(String chat) {
        return List.of(chat, chat + DIRECT, chat + "/on-call");
    }

    /** A card that is sent to a person lands in a chat with a name of its own. */
    static String incomingName(String address) {
        return address.endsWith(DIRECT) ? address + "-chat" : address;
    }

    void onChange(Consumer<Card> viewer) {
        this.viewer = viewer;
    }

    Card card(String id) {
        return byId.get(id);
    }

    Write send(String chat, String key, CardView view) {
        RunLife run = runOf(chat);
        Card card = byKey.get(key);
        if (card == null) {
            card = new Card(Objects.requireNonNull(run.byId.get(view.requestId()), "a card of no request"), chat);
            card.ask.cards.add(card);
            run.cards.add(card);
            byKey.put(key, card);
            byId.put(card.id, card);
        } else if (!card.chat.equals(chat)) {
            world.breach("P7", run, world.now(), "a send to " + chat + " has the key of " + card);
        }
        return draw(record(card.ask, Write.Kind.SEND, chat, key, card), view);
    }

    Write update(String cardId, CardView view) {
        Card card = card(cardId);
        return draw(record(card.ask, Write.Kind.UPDATE, card.chat, null, card), view);
    }

    Write file(String chat, String key, RequestFile file) {
        Ask ask = runOf(chat).asks.stream()
                .filter(each -> file.content().contains(each.request.target()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("a file of no request"));
        Write write = record(ask, Write.Kind.FILE, chat, key, null);
        write.file = file;
        return write;
    }

    Write reminder(String cardId, String key, Reminder reminder) {
        Card card = card(cardId);
        Write write = record(card.ask, Write.Kind.REMINDER, card.chat, key, card);
        write.reminder = reminder;

        return write;
    }

    private RunLife runOf(String chat) {
        for (RunLife run : world.runs) {
            if (run.chats.contains(chat)) {
                return run;
            }
        }
        throw new IllegalStateException("the engine wrote to a chat that nobody named");
    }

    private Write record(Ask ask, Write.Kind kind, String chat, String key, Card card) {
        Write write = new Write(ask, kind, chat, key, card, world.now());
        write.run.writes.add(write);
        write.run.node.writes.add(write);
        return write;
    }

    private Write draw(Write write, CardView view) {
        write.view = view;
        write.hasButtons = view.face() instanceof CardView.Pending;
        write.repeatsUnknownSend = write.isSend() && write.card.writes.stream().anyMatch(Write::isUnknown);
        write.card.writes.add(write);
        if (write.hasButtons) {
            long timeout = world.conditions.timeout();
            long drawnAt = world.wall.whenItRead(write.printedDeadline() - timeout, world.lag());
            if (drawnAt != VirtualTime.NEVER) {
                write.ask.deadline.restarts.put(
                        write.printedDeadline(), new Moment(drawnAt + timeout, write.printedDeadline()));
            }
        }
        return write;
    }

    void land(Write write) {
        // An upload is two calls, so a platform may post a file again under the same key.
        if (write.key != null && !postedKeys.add(write.key) && !(write.file != null && world.fault(50))) {
            world.reached.add(write.kind + "_DEDUPLICATED");
            world.note(write.run, () -> write + " repeats a key and changes nothing");
            return;
        }
        write.painted = true;
        if (write.view == null) {
            world.note(write.run, () -> write + " is posted");
            return;
        }
        if (write.hasButtons) {
            write.card.landedAt = Math.min(write.card.landedAt, world.now());
        }
        write.card.undoneBy = null;
        show(write.card, write);
    }

    void recall(Card card) {
        card.recalled = true;
        world.note(card.run, () -> card + " is recalled");
    }

    /** Puts back the picture that a click was made on, as a platform may when the click's callback ends. */
    void undo(Press press, Write clicked) {
        Card card = press.card;
        if (card.shown != clicked) {
            world.reached.add("UNDO");
            card.undoneBy = press;
            world.note(card.run, () -> "platform undoes " + card.shown + " on " + card);
            show(card, clicked);
        }
    }

    private void show(Card card, Write write) {
        card.shown = write;
        world.note(card.run, () -> card + " shows " + write);
        viewer.accept(card);
    }
}
