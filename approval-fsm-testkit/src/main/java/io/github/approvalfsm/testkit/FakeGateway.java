package io.github.approvalfsm.testkit;

import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.testkit.fake.FaultScript;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Waits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * A remote runtime that applies each resolution once and replies {@code ACCEPTED}, unless told otherwise. Faults for the
 * next call queue up, one a call; one that no call meets fails the test. Any thread may use it.
 */
public final class FakeGateway implements Gateway {
    private static final String BLOCK = "gateway.block()";

    private final TestContext context;
    private final Waits waits;
    private final FaultScript<Function<Resolution, CompletionStage<Reply>>> script;
    private final List<Resolution> calls = new ArrayList<>();
    private final Map<String, Resolution> appliedByKey = new LinkedHashMap<>();

    FakeGateway(TestContext context, Waits waits) {
        this.context = context;
        this.waits = waits;
        script = new FaultScript<>(context, waits);
    }

    /** Gives this reply to the next call. Only {@code ACCEPTED} applies the resolution. */
    public void replyNext(Reply reply) {
        Objects.requireNonNull(reply, "reply is null");
        script.add("gateway.replyNext(" + reply + ")", resolution -> answer(resolution, reply));
    }

    /** Fails the next call without applying its resolution. */
    public void failNext() {
        script.add("gateway.failNext()", resolution -> fail("the call failed"));
    }

    /** Applies the next call's resolution, and then fails the call as a broken connection does. */
    public void loseNextReply() {
        script.add("gateway.loseNextReply()", resolution -> {
            apply(resolution);
            return fail("the reply was lost");
        });
    }

    /** Fails every call until {@link #up}. */
    public void down() {
        context.timeline.add("gateway", "goes down");
        script.setOutage(resolution -> fail("the gateway is down"));
    }

    /** Ends the outage. */
    public void up() {
        context.timeline.add("gateway", "is up");
        script.setOutage(null);
    }

    /** Holds the next call before its resolution is applied. */
    public Barrier block() {
        return script.block(BLOCK);
    }

    /** Returns every call so far, failed and repeated ones included. */
    public synchronized List<Resolution> calls() {
        return List.copyOf(calls);
    }

    /** Returns the resolutions that took effect, in order, one for each idempotency key. */
    public synchronized List<Resolution> applied() {
        return List.copyOf(appliedByKey.values());
    }

    /** Moves virtual time until a resolution for the request has taken effect, and returns the latest such. */
    public Resolution awaitApplied(String requestId) {
        return waits.await(
                "the gateway to apply a resolution for \"" + requestId + "\"",
                () -> applied().stream()
                        .filter(resolution -> resolution.requestId().equals(requestId))
                        .reduce((earlier, later) -> later));
    }

    @Override
    public CompletionStage<Reply> resolve(Resolution resolution) {
        synchronized (this) {
            calls.add(resolution);
        }
        context.timeline.add("gateway", "is sent " + resolution.decision() + " for \"" + resolution.requestId() + "\"");
        CompletableFuture<Boolean> passed = new CompletableFuture<>();
        CompletionStage<Reply> reply = passed.thenCompose(unused -> script.nextFault()
                .map(fault -> fault.apply(resolution))
                .orElseGet(() -> answer(resolution, Reply.ACCEPTED)));
        script.pass(BLOCK, () -> passed.complete(true));
        return reply;
    }

    List<String> heal() {
        return script.clear();
    }

    private CompletionStage<Reply> answer(Resolution resolution, Reply reply) {
        if (reply == Reply.ACCEPTED) {
            apply(resolution);
        }
        context.timeline.add("gateway", "replies " + reply);
        return CompletableFuture.completedFuture(reply);
    }

    private CompletionStage<Reply> fail(String why) {
        context.timeline.add("gateway", "fails: " + why);
        return CompletableFuture.failedFuture(new IllegalStateException(why));
    }

    private synchronized void apply(Resolution resolution) {
        appliedByKey.putIfAbsent(resolution.idempotencyKey(), resolution);
    }
}
