package io.github.approvalfsm.examples.replicas;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.spi.Messenger;
import java.net.URI;
import java.time.Duration;

/** One of several copies of a bot. Each has its own engine and runs, and any of them can answer any click. */
final class Replica implements AutoCloseable {
    /** Twice this leaves a second of Feishu's 3 s for the network. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Approvals approvals;
    private final RedisBroker broker;
    private final FeishuCallbacks callbacks;

    Replica(Messenger messenger, String verificationToken, String encryptKey, URI redis, String sharedSecret) {
        Seal seal = new Seal(sharedSecret);
        approvals = Approvals.builder(messenger).build();
        broker = new RedisBroker(redis);
        try {
            ClickRouter router = new ClickRouter(approvals, broker, seal, PATIENCE);
            callbacks = FeishuCallbacks.builder(router::click)
                    .verificationToken(verificationToken)
                    .encryptKey(encryptKey)
                    .build();
        } catch (RuntimeException e) {
            broker.close();
            throw e;
        }
    }

    /** The bot opens its runs here. */
    Approvals approvals() {
        return approvals;
    }

    /** The bot's web handler gives each callback to this, on a thread that may wait for 2 s. */
    FeishuCallbacks callbacks() {
        return callbacks;
    }

    /** The engine goes first, so that a click during its shutdown still gets the owner's answer. */
    @Override
    public void close() {
        approvals.close();
        broker.close();
    }
}
