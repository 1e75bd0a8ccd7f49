package io.github.approvalfsm.engine;

import io.github.approvalfsm.engine.budget.Turn;
import io.github.approvalfsm.machine.card.TurnWanted;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the writes that belong to no run: the bot's plain-text replies, and the last update of a card that a dead
 * process has left. After a passing fault one simply asks for another turn, and the write budget says when that comes.
 * This object's lock is taken before the budget's.
 */
final class Replies {
    /** Outlasts five minutes of faults, and then the longest pause that a platform without idempotency keys makes. */
    private static final long GIVE_UP_MILLIS = 10 * 60_000;

    private static final long MOST_BYTES = 32 << 20;

    /** What a waiting reply holds besides its text. */
    private static final int BYTES_PER_REPLY = 1_000;

    /** One attempt at a write. */
    @FunctionalInterface
    private interface Call {
        void make(BooleanSupplier wanted, Consumer<WriteResult> done);
    }

    private final Services services;
    private final Set<Reply> unfinished = new LinkedHashSet<>();
    private long bytes;
    private @Nullable CompletableFuture<Boolean> drained;
    private boolean closed;

    Replies(Services services) {
        this.services = services;
    }

    CompletableFuture<Boolean> post(String chat, String messageId, String text) {
        String key = services.names().next(Ticket.GENERATION_LENGTH) + "-reply";
        Call call = (wanted, done) -> services.deliveries().reply(chat, messageId, key, text, wanted, done);
        return queue(new Reply(chat, WriteKind.REPLY, text.length(), call, null));
    }

    /** Writes {@code view}, or {@code plainer} if the platform refuses that content. */
    CompletableFuture<Boolean> update(PostedCard card, CardView view, CardView plainer) {
        return queue(new Reply(
                card.chat(),
                WriteKind.UPDATE,
                view.text().map(RequestText::length).orElse(0),
                (wanted, done) -> services.deliveries().update(card, view, wanted, done),
                (wanted, done) -> services.deliveries().update(card, plainer, wanted, done)));
    }

    private CompletableFuture<Boolean> queue(Reply reply) {
        locked(work -> {
            if (reply.kind == WriteKind.REPLY && !services.canReply()) {
                reply.turnAway("the messenger cannot reply");
            } else if (closed) {
                reply.turnAway("the engine is closed");
            } else if (bytes + reply.size() > MOST_BYTES) {
                reply.turnAway("32 MB of replies are waiting already");
            } else {
                unfinished.add(reply);
                bytes += reply.size();
                reply.askForTurn(work);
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
        private final CompletableFuture<Boolean> posted = new CompletableFuture<>();

        private final long giveUpAt = now() + GIVE_UP_MILLIS;
        private final AlarmClock alarmClock = new AlarmClock(services.threads().scheduler(), this::ring);
        private final String chat;
        private final WriteKind kind;
        private final long length;
        private Call call;
        private @Nullable Call ifContentIsRefused;
        private Alarm alarm = Alarm.NONE;

        /** The turn of the current attempt, which also tells its result from that of an earlier one. */
        private volatile @Nullable Turn turn;

        Reply(String chat, WriteKind kind, long length, Call call, @Nullable Call ifContentIsRefused) {
            this.chat = chat;
            this.kind = kind;
            this.length = length;
            this.call = call;
            this.ifContentIsRefused = ifContentIsRefused;
        }

        long size() {
            return BYTES_PER_REPLY + 2 * length;
        }

        void askForTurn(List<Runnable> work) {
            turn = services.budget().ask(new TurnWanted(chat, kind, Urgency.BACKGROUND), this::start, work);
            setAlarm(new Alarm(giveUpAt, Scheduler.Purpose.EXPIRY));
        }

        private void start(Turn given) {
            locked(work -> {
                if (given == turn) {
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
                finish(true, work);
            } else if (given == turn) {
                retryOrGiveUp(failure, work);
            }
        }

        private void retryOrGiveUp(WriteResult.Failure failure, List<Runnable> work) {
            if (failure.kind() == MessengerException.Kind.CONTENT_REFUSED && ifContentIsRefused != null) {
                call = ifContentIsRefused;
                ifContentIsRefused = null;
                askForTurn(work);
            } else if (failure.kind() != MessengerException.Kind.TRANSIENT) {
                giveUp("the platform refused it: " + failure.kind(), work);
            } else if (now() >= giveUpAt) {
                giveUp("it could not be posted within 10 minutes", work);
            } else {
                askForTurn(work);
            }
        }

        void turnAway(String why) {
            services.telemetry().replyGivenUp(why);
            posted.complete(false);
        }

        void giveUp(String why, List<Runnable> work) {
            services.telemetry().replyGivenUp(why);
            finish(false, work);
        }

        private void finish(boolean landed, List<Runnable> work) {
            if (!unfinished.remove(this)) {
                return;
            }
            bytes -= size();
            services.budget().drop(Objects.requireNonNull(turn), work);
            turn = null;
            setAlarm(Alarm.NONE);
            work.add(() -> services.threads().execute(() -> posted.complete(landed)));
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
