package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Answers at once, unless a test gives it something else to do for a chat. */
final class ScriptedMessenger implements Messenger {
    final Map<String, CardView> cards = new ConcurrentHashMap<>();
    final Map<String, Supplier<CompletionStage<String>>> nextSend = new ConcurrentHashMap<>();
    final List<String> replies = new CopyOnWriteArrayList<>();

    @Override
    public Set<Extra> extras() {
        return Set.of(Extra.REPLIES);
    }

    @Override
    public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
        replies.add(text);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        Supplier<CompletionStage<String>> scripted = nextSend.remove(chat);
        if (scripted != null) {
            return scripted.get();
        }
        cards.put(chat, view);
        return CompletableFuture.completedFuture(chat);
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        cards.put(cardId, view);
        return CompletableFuture.completedFuture(null);
    }
}
