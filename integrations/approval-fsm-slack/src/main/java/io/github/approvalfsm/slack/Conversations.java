package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.chat.binding.KeylessPosts;
import io.github.approvalfsm.chat.binding.PlatformApi.Calls;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.MessengerException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Writes messages and files to Slack, once for each key as far as that is possible, and knows where cards are. */
final class Conversations {
    private final RecentMap<String, MessagePlace> places = new RecentMap<>();
    private final WebApi api;
    private final KeylessPosts posts;
    private final Wording wording;

    Conversations(WebApi api, KeylessPosts posts, Wording wording) {
        this.api = api;
        this.posts = posts;
        this.wording = wording;
    }

    /** Gives the card's id. It draws the card only if it has to post it. */
    CompletableFuture<String> postCard(Address to, String key, Supplier<ObjectNode> card) {
        return once(
                key,
                this::retire,
                calls -> post(calls, to, card.get()).thenApply(posted -> {
                    // A click names a card without its thread.
                    String id = posted.channel() + ":" + posted.ts();
                    places.put(id, posted.placeIn(posted.threadTs()));
                    if (Address.isPerson(to.channel())) {
                        places.put(to.id(), MessagePlace.in(posted.channel()));
                    }
                    return id;
                }));
    }

    CompletableFuture<String> postMessage(Address to, String key, ObjectNode message) {
        return once(key, twin -> {}, calls -> post(calls, to, message).thenApply(Address::id));
    }

    CompletableFuture<String> postFile(Address to, String key, RequestFile file) {
        return once(
                key,
                twin -> {},
                calls -> conversationOf(calls, to)
                        .thenCompose(channel -> api.upload(calls, file).thenCompose(fileId -> {
                            ObjectNode uploaded =
                                    Json.object().put("id", fileId).put("title", file.name());
                            Map<String, String> share = Map.of(
                                    "files", "[" + uploaded + "]", "channel_id", channel, "thread_ts", threadOf(to));
                            return api.form(calls, "files.completeUploadExternal", share)
                                    .thenApply(shared -> fileId);
                        })));
    }

    CompletableFuture<Void> update(Address card, Supplier<ObjectNode> content) {
        return api.write(calls -> api.json(
                        calls,
                        WebApi.UPDATE,
                        content.get().put("channel", card.channel()).put("ts", card.ts())))
                .thenAccept(updated -> {});
    }

    /** Shows words to one person alone, beside a card or another message. It is tried once. */
    @SuppressWarnings("FutureReturnValueIgnored") // The API logs a failure.
    void tellPrivately(String user, Address card, String threadTs, Words words) {
        ObjectNode message = Messages.plain(words.joined("\n")).put("user", user);
        // Slack shows no thread for a private message alone, so one about a thread's first message goes beside it.
        String thread = threadTs.equals(card.ts()) ? "" : threadTs;
        api.write(calls -> api.json(calls, "chat.postEphemeral", addressed(message, card.channel(), thread)));
    }

    /** Takes note of a card that was posted under this key, and returns whether it is a twin. */
    boolean isTwin(String key, Address card, String threadTs) {
        places.putIfAbsent(card.id(), card.placeIn(threadTs));
        return posts.isTwin(key, card.id());
    }

    /** Slack sends the bot its own messages as events, so it hears of a card even if the response was lost. */
    void noteOwn(JsonNode event) {
        Optional<String> key = event.path("blocks").findValuesAsText("block_id").stream()
                .flatMap(blockId -> CardContent.keyIn(blockId).stream())
                .findFirst();
        Address.message(Json.text(event, "/channel"), Json.text(event, "/ts"))
                .filter(card -> key.isPresent() && isTwin(key.get(), card, Json.text(event, "/thread_ts")))
                .ifPresent(twin -> retire(twin.id()));
    }

    /** Replaces a twin by a line that says that it does not count. If that fails, its next click tries again. */
    @SuppressWarnings("FutureReturnValueIgnored") // The API logs a failure.
    void retire(String twinId) {
        update(Address.of(twinId), () -> Messages.inPlaceOfCard(wording.text(Phrase.ANSWER_WRONG_CARD)));
    }

    Optional<MessagePlace> placeOf(Address address) {
        return places.get(address.id())
                .or(() -> address.isMessage() ? Optional.of(address.placeOfReply()) : Optional.empty());
    }

    /** Slack wants the first message of a thread, even for a reply to a later one. */
    private String threadOf(Address to) {
        return placeOf(to)
                .flatMap(MessagePlace::thread)
                .map(Address::of)
                .orElse(to)
                .ts();
    }

    private CompletableFuture<String> once(
            String key, Consumer<String> retire, Function<Calls, CompletableFuture<String>> steps) {
        return posts.post(
                Objects.requireNonNull(key, "idempotencyKey is null"),
                mayMakeTwin -> api.write(calls ->
                        mayMakeTwin ? api.whoAmI(calls).thenCompose(isUp -> steps.apply(calls)) : steps.apply(calls)),
                retire);
    }

    private CompletableFuture<Address> post(Calls calls, Address to, ObjectNode message) {
        String threadTs = threadOf(to);
        // By default Slack fetches links, and could so visit an address in a tool's arguments before anyone approves.
        addressed(message, to.channel(), threadTs)
                .put("unfurl_links", false)
                .put("unfurl_media", false)
                .put("mrkdwn", false);
        return api.json(calls, WebApi.POST, message)
                .thenApply(posted -> Address.message(Json.text(posted, "/channel"), Json.text(posted, "/ts"))
                        // If a host named a reply as if it started a thread, only Slack knows the real one.
                        .map(it -> it.inThread(threadTs).inThread(Json.text(posted, "/message/thread_ts")))
                        .orElseThrow(() -> new MessengerException(
                                MessengerException.Kind.TRANSIENT,
                                "Slack's chat.postMessage did not name the new message. Check baseUrl.")));
    }

    /** A file, unlike a message, cannot be sent to a person's id. */
    private CompletableFuture<String> conversationOf(Calls calls, Address to) {
        return Address.isPerson(to.channel())
                ? calls.prepare(api.form(calls, "conversations.open", Map.of("users", to.channel())))
                        .thenApply(opened -> Json.text(opened, "/channel/id"))
                : CompletableFuture.completedFuture(to.channel());
    }

    private static ObjectNode addressed(ObjectNode message, String channel, String threadTs) {
        message.put("channel", channel);
        return threadTs.isEmpty() ? message : message.put("thread_ts", threadTs);
    }
}
