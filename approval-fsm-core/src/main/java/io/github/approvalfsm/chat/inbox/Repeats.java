package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.binding.Digests;
import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.chat.binding.RecentMap;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Tells a message's first delivery from later ones, which may reach another replica or come under a new id. */
final class Repeats {
    /** A platform waits this long before it delivers a message again. Equal messages that come sooner are a burst. */
    private static final Duration SOONEST_COPY = Duration.ofSeconds(3);

    private final RecentMap<String, Boolean> ids = new RecentMap<>();
    private final RecentMap<String, Boolean> fingerprints = new RecentMap<>();
    private final Replicas replicas;

    Repeats(Replicas replicas) {
        this.replicas = replicas;
    }

    CompletableFuture<Boolean> isNew(ChatMessage message, Duration age) {
        // Only the delivery that came first by its id goes on, or two could each give way to the other.
        return isFirst(ids, message.id()).thenCompose(isNewId -> {
            if (!isNewId) {
                return CompletableFuture.completedFuture(false);
            }
            CompletableFuture<Boolean> isNewContent = isFirst(fingerprints, fingerprintOf(message));
            return age.compareTo(SOONEST_COPY) > 0 ? isNewContent : CompletableFuture.completedFuture(true);
        });
    }

    private CompletableFuture<Boolean> isFirst(RecentMap<String, Boolean> seenHere, String key) {
        return !seenHere.putIfAbsent(key, true)
                ? CompletableFuture.completedFuture(false)
                : CompletableFuture.completedFuture(key)
                        .thenCompose(replicas::isFirst)
                        .exceptionally(failure -> {
                            EngineInbox.LOG.error(
                                    "The replicas could not be told of a message", Failures.withoutMessages(failure));
                            return true;
                        });
    }

    /** A message without words has only its id to go by. */
    private static String fingerprintOf(ChatMessage message) {
        var parent = message.thread().or(message::repliesTo);
        String source = List.of(message.chatId(), message.sender().ids(), message.sentAt(), parent)
                .toString();
        String content = message.text().isEmpty() ? message.id() : message.text();
        return HexFormat.of().formatHex(Digests.of("SHA-256", source, content.getBytes(StandardCharsets.UTF_8)));
    }
}
