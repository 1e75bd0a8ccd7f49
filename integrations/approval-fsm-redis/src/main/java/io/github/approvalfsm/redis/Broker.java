package io.github.approvalfsm.redis;

import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** Carries bytes between replicas. It is not trusted: it may lose, delay, repeat, read or alter them. */
interface Broker {
    /** Hands {@code receiver} what is sent to {@code address} from now on. The receiver must not block. */
    void listen(String address, Consumer<byte[]> receiver);

    /**
     * Neither blocks nor throws. The stage gives the number of receivers, and may fail if the message seems not to have
     * arrived, which saves a wait.
     */
    CompletionStage<Long> send(String address, byte[] message);
}
