package io.github.approvalfsm.redis;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Redis pub/sub, with a channel for each address. Nothing is stored in Redis.
 *
 * <p>A watchdog checks the connection, reconnects and subscribes again. Lettuce's own reconnection is off, because it neither retries a
 * first connection nor notices one that has gone silent.
 */
final class RedisBroker implements Broker, AutoCloseable {
    static final String CHANNEL_PREFIX = "approval-fsm:";

    /** Nobody listens to it. Publishing there shows both that Redis responds and that this user may publish. */
    private static final String PROBE_CHANNEL = CHANNEL_PREFIX + "probe";

    private static final Logger LOG = LoggerFactory.getLogger(RedisBroker.class);
    private static final RedisCodec<String, byte[]> CODEC = RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final long CHECK_EVERY_MILLIS = 500;

    /** Lettuce takes a part of a badly written password for the host or the database, and repeats it in its errors. */
    private static final Pattern ADDRESS =
            Pattern.compile("rediss?://([^/?#@]*@)?([\\w.-]+|\\[[^\\]]+])(:\\d{1,5})?(/\\d{0,9})?(\\?[^#@]*)?");

    private final RedisClient client;
    private final Map<String, Consumer<byte[]>> receivers = new ConcurrentHashMap<>();
    private final ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor(RedisBroker::daemon);
    private volatile @Nullable StatefulRedisPubSubConnection<String, byte[]> connection;
    private volatile boolean isSubscribed;

    /** Only the watchdog uses it, to log an outage once. */
    private boolean isDown;

    /** Takes {@code redis://} or {@code rediss://}, with any user and password. */
    RedisBroker(URI address) {
        // The message leaves the address out, because it may hold a password.
        if (!ADDRESS.matcher(address.toString()).matches()) {
            throw new IllegalArgumentException("the Redis address must look like redis://host:6379 or"
                    + " rediss://user:password@host:6379, with any / ? # or @ in the password percent-encoded");
        }
        RedisURI redis = RedisURI.create(address);
        redis.setTimeout(TIMEOUT);
        client = RedisClient.create(redis);
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                // It lets one connection both subscribe and publish.
                .protocolVersion(ProtocolVersion.RESP3)
                .socketOptions(SocketOptions.builder().connectTimeout(TIMEOUT).build())
                .build());
    }

    @Override
    public void listen(String address, Consumer<byte[]> receiver) {
        receivers.put(CHANNEL_PREFIX + address, receiver);
    }

    /** Call it once, after every {@link #listen}. It returns at once, and keeps trying while Redis is down. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its failures, and close stops it.
    void connect() {
        watchdog.scheduleWithFixedDelay(this::check, 0, CHECK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public CompletionStage<Long> send(String address, byte[] message) {
        StatefulRedisPubSubConnection<String, byte[]> current = connection;
        if (current == null) {
            return CompletableFuture.failedStage(new IllegalStateException("Redis is not connected"));
        }
        return current.async().publish(CHANNEL_PREFIX + address, message).thenApply(subscribers -> {
            if (subscribers == 0) {
                throw new IllegalStateException("it is not subscribed, so it has stopped or has lost Redis");
            }
            return subscribers;
        });
    }

    boolean isSubscribed() {
        return isSubscribed;
    }

    private void check() {
        StatefulRedisPubSubConnection<String, byte[]> current = connection;
        try {
            if (current != null) {
                current.sync().publish(PROBE_CHANNEL, new byte[0]);
                return;
            }
            current = client.connectPubSub(CODEC);
            current.addListener(new RedisPubSubAdapter<>() {
                @Override
                public void message(String channel, byte[] message) {
                    receivers.getOrDefault(channel, unasked -> {}).accept(message);
                }
            });
            // Before subscribing, since a subscriber that cannot respond stops the other replicas' typed commands.
            current.sync().publish(PROBE_CHANNEL, new byte[0]);
            // Set first, so that a message that comes right behind the subscription can be answered.
            connection = current;
            current.sync().subscribe(receivers.keySet().toArray(String[]::new));
            isSubscribed = true;
            isDown = false;
            LOG.info("Subscribed to {}", receivers.keySet());
        } catch (RuntimeException e) {
            isSubscribed = false;
            connection = null;
            if (current != null) {
                current.close();
            }
            if (!isDown && !watchdog.isShutdown()) {
                LOG.warn(
                        "Clicks are not forwarded, and typed ids decide nothing, until Redis responds. Its user needs &"
                                + CHANNEL_PREFIX + "* +subscribe +publish +ping",
                        e);
            }
            isDown = true;
        }
    }

    @Override
    public void close() {
        watchdog.shutdownNow();
        isSubscribed = false;
        connection = null;
        client.shutdown();
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "approval-fsm-redis");
        thread.setDaemon(true);
        return thread;
    }
}
