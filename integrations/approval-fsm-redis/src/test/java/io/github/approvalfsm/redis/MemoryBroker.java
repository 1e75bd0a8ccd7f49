package io.github.approvalfsm.redis;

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

    private final Map<String, List<Consumer<byte[]>>> receivers = new HashMap<>();
    private final Map<Integer, Consumer<Sent>> faults = new HashMap<>();
    private int frozen = -1;

    /** Gives that message to {@code fault} and not to its recipient. */
    void intercept(int number, Consumer<Sent> fault) {
        faults.put(number, fault);
    }

    void forgetReceivers() {
        receivers.clear();
    }

    void hold(int number) {
        intercept(number, message -> {});
    }

    /** Holds that message, and never tells its sender what became of it. */
    void freezeAt(int number) {
        frozen = number;
    }

    void deliver(Sent message) {
        receivers.get(message.recipient()).forEach(receiver -> receiver.accept(message.bytes()));
    }

    @Override
    public void listen(String address, Consumer<byte[]> receiver) {
        receivers.computeIfAbsent(address, unused -> new ArrayList<>()).add(receiver);
    }

    @Override
    public CompletionStage<Long> send(String address, byte[] bytes) {
        Consumer<Sent> route = faults.getOrDefault(sent.size(), this::deliver);
        Sent message = new Sent(address, bytes);
        sent.add(message);
        if (sent.size() - 1 == frozen) {
            return new CompletableFuture<>();
        }
        try {
            route.accept(message);
            return CompletableFuture.completedStage(
                    (long) receivers.get(address).size());
        } catch (IllegalStateException e) {
            return CompletableFuture.failedStage(e);
        }
    }
}
