package io.github.approvalfsm.redis;

import io.github.approvalfsm.redis.Message.Claim;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Collects the answers to one search until each subscriber has answered, or until patience runs out. */
final class Poll {
    /** If it is not complete, some replica is unheard, and may have any request. */
    record Result(List<Claim> claims, boolean isComplete) {}

    private final Map<String, Claim> bySender = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> isComplete = new CompletableFuture<>();

    /** Answers may come before Redis has said how many to expect. */
    private volatile long expected = Long.MAX_VALUE;

    void expect(long subscribers) {
        expected = subscribers;
        endIfComplete();
    }

    void add(Claim claim) {
        bySender.putIfAbsent(claim.sender(), claim);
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
