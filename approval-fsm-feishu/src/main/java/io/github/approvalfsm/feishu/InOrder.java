package io.github.approvalfsm.feishu;

import io.github.approvalfsm.spi.Failures;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a step for each message in order of arrival, so that a rejection which waits is not overtaken by an approval. */
final class InOrder<T> {
    private static final Logger LOG = LoggerFactory.getLogger(FeishuInbox.class);

    private final Queue<CompletableFuture<T>> waiting = new ArrayDeque<>();
    private final Function<T, Runnable> step;

    /** The step runs under the lock, which keeps the order. It returns what is left to do, which needs no lock. */
    InOrder(Function<T, Runnable> step) {
        this.step = step;
    }

    /** Takes a place in the line, and returns what sets it moving, which is to be run with no lock held. */
    @SuppressWarnings("FutureReturnValueIgnored") // Neither stage can fail.
    synchronized Runnable add(CompletableFuture<T> ready) {
        waiting.add(ready);
        return () -> ready.thenRun(this::drain);
    }

    private void drain() {
        while (true) {
            try {
                Runnable rest = stepNext();
                if (rest == null) {
                    return;
                }
                rest.run();
            } catch (RuntimeException e) {
                LOG.error("A message was dropped", Failures.withoutMessages(e));
            }
        }
    }

    private synchronized @Nullable Runnable stepNext() {
        return waiting.isEmpty() || !waiting.element().isDone()
                ? null
                : step.apply(waiting.remove().join());
    }
}
