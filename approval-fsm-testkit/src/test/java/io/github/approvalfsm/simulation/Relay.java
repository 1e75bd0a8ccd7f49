package io.github.approvalfsm.simulation;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Carries typed messages between two replicas, each step after a delay. Sometimes the other replica is not heard. */
final class Relay implements Replicas {
    static final int LONGEST_STEP = 50;

    private final World world;
    private final Set<String> surveyed;
    private Relay other;
    private Member inbox;

    private Relay(World world, Set<String> surveyed) {
        this.world = world;
        this.surveyed = surveyed;
    }

    static void connect(Node first, Node second, World world) {
        Relay there = new Relay(world, new HashSet<>());
        Relay back = new Relay(world, there.surveyed);
        there.other = back;
        back.other = there;
        first.inbox = first.inbox.amongReplicas(there);
        second.inbox = second.inbox.amongReplicas(back);
    }

    @Override
    public void join(Member member) {
        inbox = member;
    }

    @Override
    public CompletionStage<Survey> survey(String messageId, Optional<ChatMessage> decision) {
        boolean isRepeat = !surveyed.add(messageId);
        if (decision.isEmpty() || world.fault(world.conditions.writeFaults())) {
            return step().thenApply(done -> new Survey(isRepeat, decision.isEmpty(), List.of()));
        }
        ChatMessage message = decision.get();
        return step().thenCompose(done -> other.inbox.look(message))
                .thenCompose(sighting -> step().thenApply(
                                done -> new Claim(sighting, () -> step().thenRun(() -> other.inbox.take(message)))))
                .thenApply(claim -> new Survey(isRepeat, true, List.of(claim)));
    }

    private CompletableFuture<Void> step() {
        CompletableFuture<Void> done = new CompletableFuture<>();
        world.time.after(world.dice.between(0, LONGEST_STEP), () -> done.complete(null));
        return done;
    }
}
