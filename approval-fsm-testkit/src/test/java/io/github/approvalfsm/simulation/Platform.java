package io.github.approvalfsm.simulation;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** A chat platform with every fault that the card's writer is meant to survive. */
final class Platform implements Messenger {
    /** Text that the platform never takes. */
    static final String BANNED = "banned";

    /** Text that fits a card only once. */
    static final String BULKY = "bulky";

    /** A write lands this long after its start at the latest, which is before W4's repaint. */
    private static final int LATEST_LANDING = 29_000;

    private static final List<MessengerException.Kind> OUTAGES = List.of(
            MessengerException.Kind.TRANSIENT,
            MessengerException.Kind.TRANSIENT,
            MessengerException.Kind.PERMANENT,
            MessengerException.Kind.PERMANENT,
            MessengerException.Kind.CONTENT_REFUSED);

    /** What can befall one write. */
    enum Mishap {
        WRITE_THROWS,
        WRITE_RETURNS_NULL,
        WRITE_FAILS,
        WRITE_RATE_LIMITED,
        WRITE_PUT_OFF,
        WRITE_REFUSED_AFTER_TIMEOUT,
        WRITE_VANISHES,
        WRITE_LOSES_REPLY,
        WRITE_FAILS_THEN_LANDS,
        WRITE_FAILS_AFTER_TIMEOUT,
        WRITE_LANDS_AFTER_TIMEOUT,
        WRITE_REPLIES_AFTER_TIMEOUT
    }

    private static final List<Mishap> MISHAPS = List.of(Mishap.values());

    private final World world;
    private final Dice dice;
    private final Map<String, Card> byKey = new HashMap<>();
    private final Map<String, Card> byId = new HashMap<>();
    private Consumer<Card> viewer = card -> {};
    private MessengerException.Kind outage;
    private boolean outageRefuses;
    private long outageEnd;

    Platform(World world) {
        this.world = world;
        this.dice = world.dice;
    }

    void onChange(Consumer<Card> viewer) {
        this.viewer = viewer;
    }

    void goDown(long millis) {
        outage = dice.oneOf(OUTAGES);
        outageRefuses = outage != MessengerException.Kind.TRANSIENT || dice.percent(50);
        outageEnd = world.now() + millis;
        world.note(
                null,
                () -> "platform " + (outageRefuses ? "refuses" : "fails") + " every write as " + outage + " for "
                        + millis + " ms");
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

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        RunLife run = world.runs.stream()
                .filter(each -> each.chat.equals(chat))
                .findAny()
                .orElseThrow();
        return start(new Write(run, idempotencyKey, null, view, world.now()));
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        Card card = byId.get(cardId);
        CompletableFuture<String> reply = start(new Write(card.run, null, card, view, world.now()));
        return reply == null ? null : reply.thenApply(id -> null);
    }

    private CompletableFuture<String> start(Write write) {
        write.run.writes.add(write);
        world.note(
                write.run,
                () -> write
                        + (write.isSend()
                                ? " sends key " + world.wording.name(write.key) + " "
                                : " updates " + write.card + " to ")
                        + world.wording.of(write.view));
        CompletableFuture<String> reply = new CompletableFuture<>();
        int there = latency();
        int back = there + latency();
        MessengerException.Kind refusal = refusalOf(write);
        if (refusal != null) {
            write.refused |= refusal != MessengerException.Kind.TRANSIENT;
            fail(write, reply, back, refusal);
        } else if (world.fault(world.conditions.writeFaults())) {
            return suffer(dice.oneOf(MISHAPS), write, reply, there, back);
        } else {
            land(write, there);
            succeed(write, reply, back);
        }
        return reply;
    }

    private int latency() {
        return dice.between(0, world.stormy ? world.conditions.latency() : 20);
    }

    private MessengerException.Kind refusalOf(Write write) {
        if (world.stormy && world.now() < outageEnd) {
            write.refused = outageRefuses;
            write.refusedBlindly = outage == MessengerException.Kind.CONTENT_REFUSED;
            return outage;
        }
        if (write.isSend() ? write.number == 1 && world.fault(2) : write.card.recalled) {
            return MessengerException.Kind.CARD_GONE;
        }
        return write.mentions(BANNED) || write.mentionsOf(BULKY) > 1 ? MessengerException.Kind.CONTENT_REFUSED : null;
    }

    private CompletableFuture<String> suffer(
            Mishap mishap, Write write, CompletableFuture<String> reply, int there, int back) {
        world.reached.add(mishap.name());
        world.note(write.run, () -> write + ": " + mishap);
        int late = dice.between((int) Design.WRITE_TIMEOUT + 100, LATEST_LANDING);
        switch (mishap) {
            case WRITE_THROWS -> {
                answer(write, MessengerException.Kind.TRANSIENT);
                throw new Fault();
            }
            case WRITE_RETURNS_NULL -> {
                answer(write, MessengerException.Kind.TRANSIENT);
                return null;
            }
            case WRITE_FAILS -> fail(write, reply, back, MessengerException.Kind.TRANSIENT);
            case WRITE_RATE_LIMITED -> {
                write.refused = true;
                write.retryAfter = dice.between(1, 15_000);
                fail(write, reply, back, MessengerException.Kind.TRANSIENT);
            }
            case WRITE_PUT_OFF, WRITE_REFUSED_AFTER_TIMEOUT -> {
                write.refused = true;
                fail(write, reply, mishap == Mishap.WRITE_PUT_OFF ? back : late, MessengerException.Kind.TRANSIENT);
            }
            case WRITE_VANISHES -> {}
            case WRITE_LOSES_REPLY -> land(write, there);
            case WRITE_FAILS_THEN_LANDS -> {
                fail(write, reply, back, MessengerException.Kind.TRANSIENT);
                land(write, dice.percent(60) ? there * 3 : late);
            }
            case WRITE_FAILS_AFTER_TIMEOUT -> {
                land(write, late);
                fail(write, reply, late + back, MessengerException.Kind.TRANSIENT);
            }
            case WRITE_LANDS_AFTER_TIMEOUT -> {
                land(write, late);
                succeed(write, reply, late + back);
            }
            case WRITE_REPLIES_AFTER_TIMEOUT -> {
                land(write, there);
                succeed(write, reply, late);
            }
        }
        return reply;
    }

    private void land(Write write, int delay) {
        world.time.after(delay, () -> {
            if (write.isSend()) {
                write.card = byKey.get(write.key);
                if (write.card != null) {
                    world.reached.add("SEND_DEDUPLICATED");
                    world.note(write.run, () -> write + " repeats the key of " + write.card + " and changes nothing");
                    return;
                }
                write.card = new Card(write.run, write.key);
                write.run.cards.add(write.card);
                byKey.put(write.key, write.card);
                byId.put(write.card.id, write.card);
            }
            write.painted = true;
            if (write.buttons != null) {
                write.buttons.landedAt = Math.min(write.buttons.landedAt, world.now());
            }
            write.card.undoneBy = null;
            show(write.card, write);
        });
    }

    private void show(Card card, Write write) {
        card.rewound = write.endedAt() < world.now() || (card.shown != null && write.number < card.shown.number);
        card.shown = write;
        world.note(card.run, () -> card + " shows " + write);
        viewer.accept(card);
    }

    private void succeed(Write write, CompletableFuture<String> reply, int delay) {
        world.time.after(delay, () -> {
            answer(write, null);
            reply.complete(write.card.id);
        });
    }

    private void fail(Write write, CompletableFuture<String> reply, int delay, MessengerException.Kind kind) {
        world.reached.add(kind.name());
        RuntimeException error = errorOf(write, kind);
        RuntimeException thrown = dice.percent(10) ? new CompletionException(error) : error;
        world.time.after(delay, () -> {
            answer(write, kind);
            reply.completeExceptionally(thrown);
        });
    }

    private RuntimeException errorOf(Write write, MessengerException.Kind kind) {
        String message = World.PRIVATE + "refusal";
        if (kind != MessengerException.Kind.TRANSIENT) {
            return new MessengerException(kind, message);
        } else if (write.retryAfter > 0) {
            return MessengerException.rateLimited(message, Duration.ofMillis(write.retryAfter));
        } else if (write.refused) {
            return MessengerException.tryLater(message);
        }
        return dice.percent(70) ? new Fault() : new MessengerException(kind, message);
    }

    private void answer(Write write, MessengerException.Kind failure) {
        write.answeredAt = world.now();
        write.failure = failure;
        if (write.buttons != null && write.isConfirmed()) {
            write.buttons.shownAt = Math.min(write.buttons.shownAt, world.now());
        }
        write.run.clockWasRead();
        world.note(
                write.run,
                () -> write
                        + (failure == null
                                ? " succeeds"
                                : (write.refused ? " is refused as " : " fails as ") + failure));
    }
}
