package io.github.approvalfsm.redis;

import io.github.approvalfsm.redis.Message.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Collects the responses to one question until each replica has responded, or until patience runs out. */
final class Poll {
    /** If it is not complete, some replica is unheard, and may have any request. */
    record Result(List<Reply> replies, boolean isComplete) {
        <R extends Reply> Stream<R> of(Class<R> type) {
            return replies.stream().filter(type::isInstance).map(type::cast);
        }
    }

    private final Map<String, Reply> bySender = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> isComplete = new CompletableFuture<>();

    /** Responses may come before Redis has said how many to expect. */
    private volatile long expected = Long.MAX_VALUE;

    void expect(long subscribers) {
        expected = subscribers;
        endIfComplete();
    }

    void add(Reply reply) {
        bySender.putIfAbsent(reply.sender(), reply);
        endIfComplete();
    }

    void giveUp() {
        isComplete.complete(false);
    }

    CompletableFuture<Result> within(Duration patience) {
        return isComplete
                .completeOnTimeout(false, patience.toNanos(), TimeUnit.NANOSECONDS)
                .thenApply(complete -> new Result(List.copyOf(bySender.values()), complete));
    }

    private void endIfComplete() {
        if (bySender.size() >= expected) {
            isComplete.complete(true);
        }
    }
}
