package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/** A chat platform with every fault that the cards' writers are meant to survive. */
final class Platform implements Messenger {
    /** A write lands this long after its start at the latest, which is before the repaint that follows an unknown result. */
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
    private final Typists typists;
    private final Tasks tasks;
    private MessengerException.Kind outage;
    private boolean outageRefuses;
    private long outageEnd;

    /** The only chat that the outage strikes, or null. */
    private String outageChat;

    Platform(World world, Typists typists) {
        this.typists = typists;
        this.world = world;
        this.dice = world.dice;
        tasks = new Tasks(world);
    }

    /** {@code chat} is null for all chats. */
    void goDown(long millis, String chat) {
        outage = dice.oneOf(OUTAGES);
        outageRefuses = outage != MessengerException.Kind.TRANSIENT || dice.percent(50);
        outageEnd = world.now() + millis;
        outageChat = chat;
        world.note(
                null,
                () -> "platform " + (outageRefuses ? "refuses" : "fails") + " every write"
                        + (chat == null ? "" : " in " + chat) + " as " + outage + " for " + millis + " ms");
    }

    @Override
    public Set<Extra> extras() {
        return world.conditions.takesFiles()
                ? Set.of(Extra.REMINDERS, Extra.REPLIES, Extra.TASK_CARDS, Extra.FILES)
                : Set.of(Extra.REMINDERS, Extra.REPLIES, Extra.TASK_CARDS);
    }

    @Override
    public boolean showsQuestions() {
        return true;
    }

    @Override
    public Optional<MessagePlace> placeOf(String cardIdOrAddress) {
        return world.chats.placeOf(cardIdOrAddress);
    }

    /** A reply's own delivery has its own tests, so here it always succeeds. */
    @Override
    public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
        typists.readReply(messageId, text);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        return start(
                view.face() instanceof CardView.Task
                        ? tasks.write(chat, idempotencyKey, view)
                        : world.chats.send(chat, idempotencyKey, view));
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        return withoutId(start(
                view.face() instanceof CardView.Task
                        ? tasks.write(cardId, null, view)
                        : world.chats.update(cardId, view)));
    }

    @Override
    public CompletionStage<Void> sendFile(String chat, String idempotencyKey, RequestFile file) {
        return withoutId(start(world.chats.file(chat, idempotencyKey, file)));
    }

    @Override
    public CompletionStage<Void> remind(String cardId, String idempotencyKey, Reminder reminder) {
        return withoutId(start(world.chats.reminder(cardId, idempotencyKey, reminder)));
    }

    private static CompletionStage<Void> withoutId(CompletableFuture<String> reply) {
        return reply == null ? null : reply.thenApply(id -> null);
    }

    private CompletableFuture<String> start(Write write) {
        world.note(
                write.run,
                () -> write + " "
                        + (write.isOfTask() ? write.kind + " " + write.view.face() : world.narrator.of(write)));
        CompletableFuture<String> reply = new CompletableFuture<>();
        int there = latency();
        int back = there + latency();
        MessengerException.Kind refusal = refusalOf(write);
        if (refusal != null) {
            write.refused |= refusal != MessengerException.Kind.TRANSIENT;
            fail(write, reply, back, refusal);
        } else if (world.fault(write.file != null ? 40 : world.conditions.writeFaults())) {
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
        if (world.stormy && world.now() < outageEnd && (outageChat == null || outageChat.equals(write.room))) {
            write.refused = outageRefuses;
            write.refusedBlindly = outage == MessengerException.Kind.CONTENT_REFUSED;
            return outage;
        }
        if (write.isSend() ? write.number == 1 && world.fault(2) : write.card != null && write.card.recalled) {
            return MessengerException.Kind.CARD_GONE;
        }
        if (world.conditions.refusedTexts() == 0) {
            return null;
        }
        write.tooLarge = write.file == null ? write.holds(Content.HUGE) : world.fault(5);
        return write.tooLarge || write.holds(Content.BANNED) ? MessengerException.Kind.CONTENT_REFUSED : null;
    }

    private CompletableFuture<String> suffer(
            Mishap mishap, Write write, CompletableFuture<String> reply, int there, int back) {
        world.reached.add(mishap.name());
        if (write.file != null) {
            world.reached.add("FILE_" + mishap);
        }
        world.note(write.run, () -> write + ": " + mishap);
        int late = dice.between((int) Design.WRITE_TIMEOUT + 100, LATEST_LANDING);
        switch (mishap) {
            case WRITE_THROWS -> {
                end(write, MessengerException.Kind.TRANSIENT);
                throw new Fault();
            }
            case WRITE_RETURNS_NULL -> {
                end(write, MessengerException.Kind.TRANSIENT);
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
        world.time.after(delay, write.isOfTask() ? () -> tasks.land(write) : () -> world.chats.land(write));
    }

    private void succeed(Write write, CompletableFuture<String> reply, int delay) {
        world.time.after(delay, () -> {
            end(write, null);
            reply.complete(write.isOfTask() ? Tasks.cardIdOf(write.run) : write.isSend() ? write.card.id : "");
        });
    }

    private void fail(Write write, CompletableFuture<String> reply, int delay, MessengerException.Kind kind) {
        world.reached.add(kind.name());
        RuntimeException error = errorOf(write, kind);
        RuntimeException thrown = dice.percent(10) ? new CompletionException(error) : error;
        world.time.after(delay, () -> {
            end(write, kind);
            reply.completeExceptionally(thrown);
        });
    }

    private RuntimeException errorOf(Write write, MessengerException.Kind kind) {
        String message = World.PRIVATE + "refusal";
        if (write.tooLarge) {
            return MessengerException.tooLarge(message);
        } else if (kind != MessengerException.Kind.TRANSIENT) {
            return new MessengerException(kind, message);
        } else if (write.retryAfter > 0) {
            return MessengerException.rateLimited(message, Duration.ofMillis(write.retryAfter));
        } else if (write.refused) {
            return MessengerException.tryLater(message);
        }
        return dice.percent(70) ? new Fault() : new MessengerException(kind, message);
    }

    private void end(Write write, MessengerException.Kind failure) {
        write.resultAt = world.now();
        write.failure = failure;
        if (write.isOfTask()) {
            tasks.ended(write);
            world.note(write.run, () -> write + (failure == null ? " succeeds" : " fails as " + failure));
            return;
        }
        if (write.isSend() && failure == null) {
            write.card.knownAt = Math.min(write.card.knownAt, world.now());
        }
        if (!write.isSend() && failure == MessengerException.Kind.CARD_GONE) {
            write.card.recallNoticedAt = Math.min(write.card.recallNoticedAt, world.now());
        }
        world.tally.writeEnded(write);
        world.note(
                write.run,
                () -> write
                        + (failure == null
                                ? " succeeds"
                                : (write.refused ? " is refused as " : " fails as ")
                                        + failure
                                        + (write.tooLarge ? ", too large" : "")));
    }
}
