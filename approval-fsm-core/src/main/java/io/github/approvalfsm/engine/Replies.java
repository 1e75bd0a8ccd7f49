package io.github.approvalfsm.engine;

import io.github.approvalfsm.engine.budget.Turn;
import io.github.approvalfsm.machine.card.TurnWanted;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Posts the host's plain-text replies within the write budget. Its lock is taken before the budget's. */
final class Replies {
    /** A flood of commands must not build a backlog that the chat gets for minutes afterwards. */
    static final int MOST_WAITING_PER_CHAT = 20;

    private static final int MOST_ATTEMPTS = 5;

    private final Threads threads;
    private final SharedBudget budget;
    private final Deliveries deliveries;
    private final Duration timeout;
    private final Map<String, Set<Reply>> byChat = new LinkedHashMap<>();
    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private boolean closing;

    Replies(Threads threads, SharedBudget budget, Deliveries deliveries, Duration timeout) {
        this.threads = threads;
        this.budget = budget;
        this.deliveries = deliveries;
        this.timeout = timeout;
    }

    CompletableFuture<Boolean> post(String chat, String messageId, String idempotencyKey, String text) {
        Reply reply = new Reply(chat, messageId, idempotencyKey, text);
        locked(work -> {
            if (closing
                    || !deliveries.canReply()
                    || byChat.getOrDefault(chat, Set.of()).size() >= MOST_WAITING_PER_CHAT) {
                reply.posted.complete(false);
            } else {
                byChat.computeIfAbsent(chat, any -> new LinkedHashSet<>()).add(reply);
                reply.askForTurn(work);
            }
        });
        return reply.posted;
    }

    /** Takes no more, and returns a future that completes when those that wait have ended. */
    synchronized CompletableFuture<Boolean> drained() {
        closing = true;
        noteIfDrained();
        return drained;
    }

    private void noteIfDrained() {
        if (closing && byChat.isEmpty()) {
            drained.complete(true);
        }
    }

    void close() {
        locked(work ->
                byChat.values().stream().flatMap(Set::stream).toList().forEach(reply -> reply.finish(false, work)));
    }

    private void locked(Consumer<List<Runnable>> change) {
        List<Runnable> work = new ArrayList<>();
        synchronized (this) {
            change.accept(work);
        }
        work.forEach(Runnable::run);
    }

    private final class Reply {
        final CompletableFuture<Boolean> posted = new CompletableFuture<>();
        private final String chat;
        private final String messageId;
        private final String idempotencyKey;
        private final String text;
        private int attempts;

        /** The current attempt's turn, which also tells its result from an earlier attempt's. */
        private volatile @Nullable Turn turn;

        private Scheduler.@Nullable Timer timer;

        Reply(String chat, String messageId, String idempotencyKey, String text) {
            this.chat = chat;
            this.messageId = messageId;
            this.idempotencyKey = idempotencyKey;
            this.text = text;
        }

        /** After a failure the budget pauses the chat, so a retry needs no backoff of its own. */
        void askForTurn(List<Runnable> work) {
            attempts++;
            turn = budget.ask(new TurnWanted(chat, WriteKind.REPLY, Urgency.BACKGROUND), this::takeTurn, work);
        }

        private void takeTurn(Turn given) {
            locked(work -> {
                if (given != turn) {
                    return;
                }
                if (given.denial() != null) {
                    finish(false, work);
                    return;
                }
                budget.begin(given);
                timer = threads.scheduler()
                        .schedule(
                                timeout,
                                Scheduler.Purpose.TIMEOUT,
                                () -> ended(given, new WriteResult.Unknown("the reply timed out")));
                work.add(() -> deliveries.reply(
                        chat, messageId, idempotencyKey, text, () -> given == turn, result -> ended(given, result)));
            });
        }

        private void ended(Turn given, WriteResult result) {
            locked(work -> {
                if (given != turn) {
                    return;
                }
                cancelTimer();
                budget.end(given, result, work);
                if (result instanceof WriteResult.Failure failure
                        && failure.kind() == MessengerException.Kind.TRANSIENT
                        && attempts < MOST_ATTEMPTS) {
                    askForTurn(work);
                } else {
                    finish(result instanceof WriteResult.Landed, work);
                }
            });
        }

        void finish(boolean landed, List<Runnable> work) {
            cancelTimer();
            budget.drop(Objects.requireNonNull(turn), work);
            turn = null;
            byChat.computeIfPresent(chat, (any, replies) -> replies.remove(this) && replies.isEmpty() ? null : replies);
            noteIfDrained();
            if (!landed) {
                EngineLog.LOG.info("A reply may not have been posted");
            }
            work.add(() -> threads.execute(() -> posted.complete(landed)));
        }

        private void cancelTimer() {
            if (timer != null) {
                timer.cancel();
                timer = null;
            }
        }
    }
}
