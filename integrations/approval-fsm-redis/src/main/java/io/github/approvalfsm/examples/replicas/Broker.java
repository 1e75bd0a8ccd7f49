package io.github.approvalfsm.examples.replicas;

import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** Carries bytes between replicas. It is not trusted: it may lose, delay, repeat, read or alter them. */
interface Broker {
    /** Hands {@code receiver} what is sent to {@code instance} from now on. The receiver must not block. */
    void listen(String instance, Consumer<byte[]> receiver);

    /** Neither blocks nor throws. The stage may fail if the message seems not to have arrived, which saves a wait. */
    CompletionStage<?> send(String instance, byte[] message);
}
