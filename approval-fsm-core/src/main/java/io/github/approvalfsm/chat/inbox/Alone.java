package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The other replicas of a bot that has none. */
final class Alone implements Replicas {
    @Override
    public void join(Member inbox) {}

    @Override
    public CompletionStage<Boolean> isFirst(String key) {
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public CompletionStage<Responses> ask(ChatMessage message, Reach reach) {
        return CompletableFuture.completedFuture(new Responses(List.of(), true));
    }
}
