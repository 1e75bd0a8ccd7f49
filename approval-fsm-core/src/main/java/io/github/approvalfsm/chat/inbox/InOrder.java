package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.spi.Failures;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes one step for each message of a chat in order of arrival, so that a rejection which waits is not overtaken by an
 * approval. A step runs under the lock, and returns what is left to do without it.
 */
final class InOrder {
    private final Map<String, Queue<CompletableFuture<Supplier<Runnable>>>> lines = new HashMap<>();

    /** Takes a place at the end of the chat's line. The step is taken once it is known and those before it are done. */
    @SuppressWarnings("FutureReturnValueIgnored") // Draining logs every failure.
    void add(String chat, Supplier<CompletableFuture<Supplier<Runnable>>> prepare) {
        CompletableFuture<Boolean> inLine = new CompletableFuture<>();
        CompletableFuture<Supplier<Runnable>> place = inLine.thenCompose(unused -> prepare.get());
        synchronized (this) {
            lines.computeIfAbsent(chat, unused -> new ArrayDeque<>()).add(place);
        }
        place.whenComplete((step, failure) -> drain(chat));
        inLine.complete(true);
    }

    private void drain(String chat) {
        while (true) {
            try {
                Runnable rest = takeStep(chat);
                if (rest == null) {
                    return;
                }
                rest.run();
            } catch (RuntimeException e) {
                EngineInbox.LOG.error("A message was dropped", Failures.withoutMessages(e));
            }
        }
    }

    private synchronized @Nullable Runnable takeStep(String chat) {
        Queue<CompletableFuture<Supplier<Runnable>>> line = lines.get(chat);
        if (line == null || !line.element().isDone()) {
            return null;
        }
        CompletableFuture<Supplier<Runnable>> first = line.remove();
        if (line.isEmpty()) {
            lines.remove(chat);
        }
        return first.join().get();
    }
}
