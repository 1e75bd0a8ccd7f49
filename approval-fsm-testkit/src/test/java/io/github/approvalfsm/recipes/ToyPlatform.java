package io.github.approvalfsm.recipes;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** An imaginary chat platform in memory, for the manual's example of a binding. */
final class ToyPlatform {
    record Button(String label, String data) {}

    record Message(String id, String chat, String plainText, List<Button> buttons) {}

    record Reply(int status, String messageId) {}

    private final Map<String, Message> messages = new LinkedHashMap<>();
    private int nextStatus = 200;

    CompletableFuture<Reply> post(String chat, String key, String plainText, List<Button> buttons) {
        String id = "m-" + key;
        return answer(id, () -> messages.putIfAbsent(id, new Message(id, chat, plainText, buttons)));
    }

    CompletableFuture<Reply> edit(String id, String plainText, List<Button> buttons) {
        return answer(
                id, () -> messages.put(id, new Message(id, messages.get(id).chat(), plainText, buttons)));
    }

    synchronized void answerNextWith(int status) {
        nextStatus = status;
    }

    synchronized List<Message> messagesIn(String chat) {
        return messages.values().stream()
                .filter(message -> message.chat().equals(chat))
                .toList();
    }

    /** Returns the data that a press of this button would send to the bot. */
    synchronized String press(String id, String label) {
        return messages.get(id).buttons().stream()
                .filter(button -> button.label().equals(label))
                .findFirst()
                .orElseThrow()
                .data();
    }

    private synchronized CompletableFuture<Reply> answer(String id, Runnable write) {
        int status = nextStatus;
        nextStatus = 200;
        if (status == 200) {
            write.run();
        }
        return CompletableFuture.completedFuture(new Reply(status, id));
    }
}
