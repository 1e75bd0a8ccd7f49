package io.github.approvalfsm.simulation;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Carries typed messages between two replicas, each step after a delay. Sometimes the other replica is not heard. */
final class Relay implements Replicas {
    static final int LONGEST_STEP = 50;

    private final World world;
    private final Set<String> heardOf;
    private Relay other;
    private Member inbox;

    private Relay(World world, Set<String> heardOf) {
        this.world = world;
        this.heardOf = heardOf;
    }

    static void connect(Node first, Node second, World world) {
        Relay there = new Relay(world, new HashSet<>());
        Relay back = new Relay(world, there.heardOf);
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
    public CompletionStage<Boolean> isFirst(String key) {
        boolean isFirst = heardOf.add(key);
        return step().thenApply(done -> isFirst);
    }

    /** A silent replica may have acted all the same. */
    @Override
    public CompletionStage<Responses> ask(ChatMessage message, Reach reach) {
        boolean isSilent = world.fault(world.conditions.writeFaults());
        Responses silence = new Responses(List.of(), false);
        if (isSilent && world.dice.percent(50)) {
            return step().thenApply(done -> silence);
        }
        return step().thenCompose(done -> other.inbox.act(message, reach))
                .thenCompose(response ->
                        step().thenApply(done -> isSilent ? silence : new Responses(List.of(response), true)));
    }

    private CompletableFuture<Void> step() {
        CompletableFuture<Void> done = new CompletableFuture<>();
        world.time.after(world.dice.between(0, LONGEST_STEP), () -> done.complete(null));
        return done;
    }
}
