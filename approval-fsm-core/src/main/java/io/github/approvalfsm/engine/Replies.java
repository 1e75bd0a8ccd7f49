package io.github.approvalfsm.engine;

import io.github.approvalfsm.engine.budget.Turn;
import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.LeftCardViews;
import io.github.approvalfsm.machine.card.TurnWanted;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the writes that belong to no run: the bot's replies, and the last update of a card that a dead
 * process has left. After a passing fault one simply asks for another turn, and the write budget says when that comes.
 * This object's lock is taken before the budget's.
 */
final class Replies {
    /** Outlasts five minutes of faults, and then the longest pause that a platform without idempotency keys makes. */
    private static final long GIVE_UP_MILLIS = 10 * 60_000;

    private static final long MOST_BYTES = 32 << 20;

    /** What a waiting reply holds besides its text. */
    private static final int BYTES_PER_REPLY = 1_000;

    private enum End {
        LANDED,
        CARD_GONE,
        /** The platform will not show these words, though it may show others. */
        REFUSED,
        GIVEN_UP
    }

    /** One attempt at a write. */
    @FunctionalInterface
    private interface Call {
        void make(Port.Caller wanted, Consumer<WriteResult> done);
    }

    private final Services services;
    private final Set<Reply> unfinished = new LinkedHashSet<>();
    private long bytes;
    private @Nullable CompletableFuture<Boolean> drained;
    private boolean closed;

    Replies(Services services) {
        this.services = services;
    }

    /** Once {@code isStopped} gives true, no further part is posted. It is asked with no lock held. */
    CompletableFuture<Boolean> post(String chat, String messageId, ReplyParts parts, BooleanSupplier isStopped) {
        return parts.characters() == 0
                ? CompletableFuture.completedFuture(true)
                : queue(part(chat, messageId, parts, 0, isStopped)).thenApply(End.LANDED::equals);
    }

    /** Each part has a key and a patience of its own, and is queued only when the one before it has ended. */
    private Reply part(String chat, String messageId, ReplyParts parts, int index, BooleanSupplier isStopped) {
        String key = services.names().next(Ticket.GENERATION_LENGTH) + "-reply";
        Function<Boolean, Call> call = asPlainText -> (wanted, done) ->
                services.deliveries().reply(chat, messageId, parts, index, key, asPlainText, wanted, done);
        // Even a text that would fill the room by itself gets its start posted.
        long size = Math.min(BYTES_PER_REPLY + 2 * parts.characters(), MOST_BYTES / 2);
        Reply reply = new Reply(
                chat,
                WriteKind.REPLY,
                size,
                GIVE_UP_MILLIS,
                call.apply(false),
                parts.isRich() ? call.apply(true) : null);
        reply.isStopped = () -> index > 0 && isStopped.getAsBoolean();
        reply.next = () -> parts.hasPartAfter(index)
                ? Optional.of(part(chat, messageId, parts, index + 1, isStopped))
                : Optional.empty();
        return reply;
    }

    /** Draws a left card as ended, and tells the listeners once it needs nothing more. */
    CompletableFuture<LeftCard.Result> end(LeftCard left) {
        PostedCard card = left.card();
        CardView whole = LeftCardViews.whole(left, services.masker());
        // The host has listed all its left cards already, so they take none of the room that bounds replies.
        Reply update = new Reply(
                card.chat(),
                WriteKind.UPDATE,
                0,
                services.settings().timings().of(Timing.CARD_GIVE_UP),
                (wanted, done) -> services.deliveries().update(card, whole, wanted, done),
                (wanted, done) -> services.deliveries().update(card, LeftCardViews.plain(left), wanted, done));
        return queue(update)
                .thenApply(end ->
                        end == End.LANDED || end == End.CARD_GONE ? auditSettled(left, end) : LeftCard.Result.FAILED);
    }

    private LeftCard.Result auditSettled(LeftCard left, End end) {
        Instant now = services.threads().scheduler().now();
        AuditEvent event = left.prompt()
                .<AuditEvent>map(prompt -> end == End.LANDED && !left.hasEnded()
                        ? new AuditEvent.CardCleared(left.run(), now, prompt.id(), left.card())
                        : new AuditEvent.CardSettled(left.run(), now, prompt.id(), left.card()))
                .orElseGet(() -> new AuditEvent.TaskCardSettled(left.run(), now, left.card()));
        services.feeds().forEach(feed -> feed.enqueue(left.run(), List.of(new Effect.Audit(event, true)), true));
        services.feeds().forEach(AuditFeed::flush);
        return end == End.LANDED ? LeftCard.Result.ENDED : LeftCard.Result.GONE;
    }

    private CompletableFuture<End> queue(Reply reply) {
        locked(work -> {
            if (reply.kind == WriteKind.REPLY && !services.canReply()) {
                reply.turnAway("the messenger cannot reply");
            } else if (closed) {
                reply.turnAway("the engine is closed");
            } else if (bytes + reply.size > MOST_BYTES) {
                reply.turnAway("32 MB of replies are waiting already");
            } else {
                reply.admit(work);
            }
        });
        return reply.posted;
    }

    /** Returns a future that completes as soon as no reply is unfinished. */
    synchronized CompletableFuture<Boolean> drained() {
        drained = unfinished.isEmpty() ? CompletableFuture.completedFuture(true) : new CompletableFuture<>();
        return drained;
    }

    void close() {
        locked(work -> {
            closed = true;
            List.copyOf(unfinished).forEach(reply -> reply.giveUp("the engine was closed first", work));
        });
    }

    private void locked(Consumer<List<Runnable>> change) {
        List<Runnable> work = new ArrayList<>();
        synchronized (this) {
            change.accept(work);
        }
        work.forEach(Runnable::run);
    }

    private long now() {
        return services.threads().monotonic();
    }

    private final class Reply {

        private final long giveUpAt;
        private final AlarmClock alarmClock = new AlarmClock(services.threads().scheduler(), this::ring);
        private final String chat;
        private final WriteKind kind;
        private final long size;
        private Call call;
        private @Nullable Call ifContentIsRefused;
        private Alarm alarm = Alarm.NONE;
        private Supplier<Optional<Reply>> next = Optional::empty;
        private BooleanSupplier isStopped = () -> false;
        private boolean lacksEarlierPart;

        /** The parts of one reply share this. */
        private CompletableFuture<End> posted = new CompletableFuture<>();

        /** The turn of the current attempt, which also tells its result from that of an earlier one. */
        private volatile @Nullable Turn turn;

        Reply(String chat, WriteKind kind, long size, long patience, Call call, @Nullable Call ifContentIsRefused) {
            this.chat = chat;
            this.kind = kind;
            this.size = size;
            giveUpAt = now() + patience;
            this.call = call;
            this.ifContentIsRefused = ifContentIsRefused;
        }

        void admit(List<Runnable> work) {
            unfinished.add(this);
            bytes += size;
            askForTurn(work);
        }

        private void askForTurn(List<Runnable> work) {
            turn = services.budget().ask(new TurnWanted(chat, kind, Urgency.BACKGROUND), this::start, work);
            // A reply goes stale, but dead buttons are worth taking off however long their queue is.
            setAlarm(kind == WriteKind.UPDATE ? Alarm.NONE : new Alarm(giveUpAt, Scheduler.Purpose.EXPIRY));
        }

        private void start(Turn given) {
            boolean stopped = isStopped.getAsBoolean();
            locked(work -> {
                if (given == turn && stopped) {
                    finish(End.GIVEN_UP, work);
                } else if (given == turn && given.denial() != null) {
                    giveUp("the platform keeps refusing updates in that chat", work);
                } else if (given == turn) {
                    services.budget().begin(given);
                    long timeout = services.settings().timings().of(Timing.WRITE_TIMEOUT);
                    setAlarm(new Alarm(now() + timeout, Scheduler.Purpose.TIMEOUT));
                    Call attempt = call;
                    work.add(() ->
                            attempt.make(() -> given == turn, result -> locked(later -> ended(given, result, later))));
                }
            });
        }

        private void ring() {
            locked(work -> {
                alarmClock.rang();
                if (now() < alarm.at()) {
                    setAlarm(alarm);
                } else if (alarm.purpose() == Scheduler.Purpose.TIMEOUT) {
                    ended(Objects.requireNonNull(turn), new WriteResult.Unknown("the reply timed out"), work);
                } else {
                    giveUp("it could not be posted within 10 minutes", work);
                }
            });
        }

        private void ended(Turn given, WriteResult result, List<Runnable> work) {
            if (given == turn) {
                services.budget().end(given, result, work);
            }
            if (!(result instanceof WriteResult.Failure failure)) {
                // The success of an attempt that had timed out counts too, and saves a second copy.
                finish(End.LANDED, work);
            } else if (given == turn) {
                retryOrGiveUp(failure, work);
            }
        }

        private void retryOrGiveUp(WriteResult.Failure failure, List<Runnable> work) {
            // Feishu reports a node that it does not take as it does a bad address, which is a permanent fault.
            boolean mayBeContent = failure.kind() == MessengerException.Kind.CONTENT_REFUSED
                    || (failure.kind() == MessengerException.Kind.PERMANENT && kind == WriteKind.REPLY);
            if (mayBeContent && ifContentIsRefused != null) {
                call = ifContentIsRefused;
                ifContentIsRefused = null;
                askForTurn(work);
            } else if (failure.kind() == MessengerException.Kind.CARD_GONE && kind == WriteKind.UPDATE) {
                finish(End.CARD_GONE, work);
            } else if (failure.kind() != MessengerException.Kind.TRANSIENT) {
                services.telemetry().replyGivenUp("the platform refused it: " + failure.kind());
                finish(failure.kind() == MessengerException.Kind.CONTENT_REFUSED ? End.REFUSED : End.GIVEN_UP, work);
            } else if (now() >= giveUpAt) {
                giveUp("it kept failing until its time was up", work);
            } else {
                askForTurn(work);
            }
        }

        void turnAway(String why) {
            services.telemetry().replyGivenUp(why);
            posted.complete(End.GIVEN_UP);
        }

        void giveUp(String why, List<Runnable> work) {
            services.telemetry().replyGivenUp(why);
            finish(End.GIVEN_UP, work);
        }

        private void finish(End end, List<Runnable> work) {
            if (!unfinished.remove(this)) {
                return;
            }
            bytes -= size;
            services.budget().drop(Objects.requireNonNull(turn), work);
            turn = null;
            setAlarm(Alarm.NONE);
            Optional<Reply> following = end == End.LANDED || end == End.REFUSED ? next.get() : Optional.empty();
            if (following.isPresent()) {
                following.get().posted = posted;
                following.get().lacksEarlierPart = lacksEarlierPart || end == End.REFUSED;
                following.get().admit(work);
                return;
            }
            work.add(() -> services.threads().execute(() -> posted.complete(lacksEarlierPart ? End.GIVEN_UP : end)));
            CompletableFuture<Boolean> awaited = drained;
            if (awaited != null && unfinished.isEmpty()) {
                work.add(() -> awaited.complete(true));
            }
        }

        private void setAlarm(Alarm next) {
            alarm = next;
            alarmClock.set(now(), next);
        }
    }
}
