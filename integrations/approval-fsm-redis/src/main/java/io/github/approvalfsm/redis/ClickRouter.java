package io.github.approvalfsm.redis;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.redis.Message.Answer;
import io.github.approvalfsm.redis.Message.Forward;
import io.github.approvalfsm.redis.Message.Knock;
import io.github.approvalfsm.redis.Message.Permit;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each click to the engine that made its ticket, here or on another replica.
 *
 * <p>It knocks first, and sends the click only to an owner that replies. Silence after a knock therefore proves that
 * the click did nothing, whatever the broker delivers later. Silence after the click proves nothing, and is reported so.
 */
final class ClickRouter {
    private static final Logger LOG = LoggerFactory.getLogger(ClickRouter.class);

    private final Approvals approvals;
    private final String self;
    private final Broker broker;
    private final Seal seal;
    private final Duration patience;
    private final Permits permits;
    private final Map<String, CompletableFuture<Message>> calls = new ConcurrentHashMap<>();

    /** A click waits for {@code patience} at most twice. */
    ClickRouter(Approvals approvals, Broker broker, Seal seal, Duration patience) {
        this.approvals = approvals;
        this.broker = broker;
        this.seal = seal;
        this.patience = patience;
        self = addressOf(approvals.instanceId());
        // A permit is older than the wait for its answer, so it has run out by the time the sender gives up.
        permits = new Permits(patience);
        broker.listen(self, this::receive);
    }

    /**
     * Returns the owner's answer, or {@code OTHER_INSTANCE} if the click was never sent to it.
     *
     * @throws IllegalStateException if the click was sent and no answer came
     */
    ClickResult click(Click click) {
        Optional<String> instance = approvals.otherOwnerOf(click);
        if (instance.isEmpty()) {
            return approvals.click(click);
        }
        String owner = addressOf(instance.get());
        Optional<Permit> permit = call(owner, new Knock(newCallId(), self), Permit.class);
        if (permit.isEmpty()) {
            // The engine refuses it, and so counts it among the refused clicks.
            return approvals.click(click);
        }
        return call(owner, Forward.of(newCallId(), self, permit.get().permit(), click), Answer.class)
                .orElseThrow(() -> new IllegalStateException("the owner may have taken the click, but did not answer"))
                .toResult();
    }

    private <R extends Message> Optional<R> call(String owner, Message question, Class<R> replyType) {
        CompletableFuture<Message> reply = new CompletableFuture<>();
        calls.put(question.callId(), reply);
        try {
            broker.send(owner, seal.wrap(owner, question)).exceptionally(failure -> {
                reply.completeExceptionally(failure);
                return null;
            });
            return Optional.of(replyType.cast(reply.get(patience.toNanos(), TimeUnit.NANOSECONDS)));
        } catch (ExecutionException | TimeoutException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            LOG.warn("No {} came from {}: {}", replyType.getSimpleName(), owner, cause.toString());
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } finally {
            calls.remove(question.callId());
        }
    }

    /** Runs on the broker's thread, which is safe because the engine's {@code click} never blocks. */
    private void receive(byte[] bytes) {
        Message message = seal.unwrap(self, bytes).orElse(null);
        if (message == null) {
            LOG.warn("Dropped a message that could not be unsealed; do all replicas have the same secret?");
        } else if (message instanceof Knock knock) {
            reply(knock.sender(), new Permit(knock.callId(), permits.issue()));
        } else if (message instanceof Forward forward) {
            take(forward);
        } else {
            Optional.ofNullable(calls.get(message.callId())).ifPresent(call -> call.complete(message));
        }
    }

    private void take(Forward forward) {
        if (!permits.redeem(forward.permit())) {
            // No answer: "it did nothing" would be false of a repeat whose first copy counted.
            LOG.warn("Dropped a forwarded click that came late or twice");
            return;
        }
        // Straight to the engine, never through this router, so no click is forwarded twice.
        reply(forward.sender(), Answer.of(forward.callId(), approvals.click(forward.toClick())));
    }

    private void reply(String sender, Message message) {
        broker.send(sender, seal.wrap(sender, message));
    }

    static String addressOf(String instance) {
        return "clicks:" + instance;
    }

    private static String newCallId() {
        return UUID.randomUUID().toString();
    }
}
