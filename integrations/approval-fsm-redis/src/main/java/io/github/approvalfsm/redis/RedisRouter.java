package io.github.approvalfsm.redis;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.spi.LeftCard;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Lets any replica of a bot answer any click, by forwarding it over Redis pub/sub to the replica that owns its run. Give
 * the callback handler {@code router::click} in place of {@code approvals::click}. For typed commands, give the router to
 * the binding's inbox, as {@link Inbox#amongReplicas} describes. Thread-safe.
 *
 * <p>Nothing is stored in Redis. Every message is encrypted and authenticated under a secret that the replicas share, so
 * access to Redis is no right to click. It needs {@code io.lettuce:lettuce-core} 6.6 or later.
 */
public final class RedisRouter implements Replicas, AutoCloseable {
    /** Twice this leaves a second of a platform's 3 s for the network. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final RedisBroker broker;
    private final ClickRouter clicks;
    private final CommandRouter commands;

    private RedisRouter(Approvals approvals, RedisBroker broker, Seal seal) {
        this.broker = broker;
        clicks = new ClickRouter(approvals, broker, seal, PATIENCE);
        commands = new CommandRouter(approvals, broker, seal, PATIENCE);
        broker.connect();
    }

    /**
     * Starts forwarding for one engine. It returns at once and connects in the background, so a replica starts, and takes
     * the clicks on its own cards, while Redis is down.
     *
     * @param redis the {@code redis://} or {@code rediss://} address of one server, Redis 6 or later, with any user and
     *     password
     * @param sharedSecret the same on every replica, random, and at least 32 characters; {@code openssl rand -base64 32}
     *     makes one. Whoever has it and can publish to Redis can click as anyone
     * @throws IllegalArgumentException if the address is of another kind, or the secret is too short
     */
    public static RedisRouter start(Approvals approvals, URI redis, String sharedSecret) {
        Objects.requireNonNull(approvals, "approvals is null");
        Seal seal = new Seal(Objects.requireNonNull(sharedSecret, "sharedSecret is null"));
        return new RedisRouter(approvals, new RedisBroker(Objects.requireNonNull(redis, "redis is null")), seal);
    }

    /**
     * Returns the answer of the engine that owns the click's run. A click for another replica blocks the calling thread
     * for up to 2 s. If that replica cannot be reached, the answer is {@code OTHER_INSTANCE}, and the click never counts.
     *
     * @throws IllegalStateException if the click was sent and no answer came, so that it may have counted
     */
    public ClickResult click(Click click) {
        return clicks.click(click);
    }

    /**
     * {@inheritDoc}
     *
     * <p>The stage ends within 1 s, on the calling thread, the connection's or a timer's.
     */
    @Override
    public CompletionStage<Boolean> isFirst(String key) {
        return commands.isFirst(Limits.checkId(key, "key"));
    }

    /**
     * {@inheritDoc}
     *
     * <p>The stage ends within 2 s, on the calling thread, the connection's or a timer's.
     */
    @Override
    public CompletionStage<Responses> ask(ChatMessage message, Reach reach) {
        return commands.ask(
                Objects.requireNonNull(message, "message is null"), Objects.requireNonNull(reach, "reach is null"));
    }

    @Override
    public void join(Member inbox) {
        commands.join(Objects.requireNonNull(inbox, "inbox is null"));
    }

    /**
     * Does what {@link Approvals#endLeftCard} does, unless the card is of a replica that responds. If Redis or any replica
     * cannot be heard, it writes nothing and gives {@code FAILED}, so wait for {@link #isConnected} first. A live replica
     * that has lost its own connection to Redis looks dead. Its card then loses its buttons, and nothing is decided.
     */
    public CompletableFuture<LeftCard.Result> endLeftCard(LeftCard card) {
        return commands.endLeftCard(Objects.requireNonNull(card, "card is null"));
    }

    /** Returns whether this replica is subscribed to Redis and may publish there, which it checks twice a second. */
    public boolean isConnected() {
        return broker.isSubscribed();
    }

    /** Disconnects. Close the engine first, so that a click during its shutdown still gets the owner's answer. */
    @Override
    public void close() {
        broker.close();
    }
}
