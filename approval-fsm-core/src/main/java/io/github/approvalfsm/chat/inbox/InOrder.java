package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.binding.Failures;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the messages of each chat one at a time, so that a rejection which waits is not overtaken by an approval. A step
 * gives what is left to do after its turn. That may block, if the host's executor runs the handler on its caller.
 */
final class InOrder {
    private final Map<String, Queue<Supplier<CompletableFuture<Runnable>>>> waiting = new HashMap<>();
    private final Set<String> busy = new HashSet<>();

    void add(String chat, Supplier<CompletableFuture<Runnable>> step) {
        synchronized (this) {
            waiting.computeIfAbsent(chat, unused -> new ArrayDeque<>()).add(step);
        }
        drain(chat);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Ending a turn logs every failure.
    private void drain(String chat) {
        for (var step = startTurn(chat); step != null; step = startTurn(chat)) {
            CompletableFuture<Runnable> rest =
                    CompletableFuture.completedFuture(step).thenCompose(Supplier::get);
            if (!rest.isDone()) {
                rest.whenComplete((unused, failure) -> {
                    endTurn(chat, rest);
                    drain(chat);
                });
                return;
            }
            endTurn(chat, rest);
        }
    }

    private synchronized @Nullable Supplier<CompletableFuture<Runnable>> startTurn(String chat) {
        if (!waiting.containsKey(chat) || !busy.add(chat)) {
            return null;
        }
        var line = Objects.requireNonNull(waiting.get(chat));
        if (line.size() == 1) {
            waiting.remove(chat);
        }
        return line.remove();
    }

    private void endTurn(String chat, CompletableFuture<Runnable> rest) {
        synchronized (this) {
            busy.remove(chat);
        }
        try {
            rest.join().run();
        } catch (RuntimeException e) {
            EngineInbox.LOG.error("A message was dropped", Failures.withoutMessages(e));
        }
    }
}
