package io.github.approvalfsm.examples.replicas;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** Delivers on the sender's thread, and records everything. Messages are numbered from 0. */
final class MemoryBroker implements Broker {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Sent(String recipient, byte[] bytes) {}

    final List<Sent> sent = new ArrayList<>();

    private final Map<String, Consumer<byte[]>> receivers = new HashMap<>();
    private final Map<Integer, Consumer<Sent>> faults = new HashMap<>();

    /** Gives that message to {@code fault} and not to its recipient. */
    void intercept(int number, Consumer<Sent> fault) {
        faults.put(number, fault);
    }

    void hold(int number) {
        intercept(number, message -> {});
    }

    void deliver(Sent message) {
        receivers.get(message.recipient()).accept(message.bytes());
    }

    @Override
    public void listen(String instance, Consumer<byte[]> receiver) {
        receivers.put(instance, receiver);
    }

    @Override
    public CompletionStage<?> send(String instance, byte[] bytes) {
        Consumer<Sent> route = faults.getOrDefault(sent.size(), this::deliver);
        Sent message = new Sent(instance, bytes);
        sent.add(message);
        try {
            route.accept(message);
            return CompletableFuture.completedStage(true);
        } catch (IllegalStateException e) {
            return CompletableFuture.failedStage(e);
        }
    }
}
