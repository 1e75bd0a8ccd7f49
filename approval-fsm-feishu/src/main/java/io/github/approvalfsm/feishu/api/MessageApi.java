package io.github.approvalfsm.feishu.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.binding.PlatformApi.Calls;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.feishu.api.ApiError.Call;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Payload;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.MessagePlace;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** One write as the platform wants it. A call is repeated only after the platform has refused it outright. */
public final class MessageApi {
    private final RecentMap<String, MessagePlace> placesByMessage = new RecentMap<>();
    private final RecentMap<String, String> uploadsByKey = new RecentMap<>();
    private final FeishuApi api;
    private final ThrottledLog lostMentions;

    public MessageApi(FeishuApi api, ThrottledLog lostMentions) {
        this.api = api;
        this.lostMentions = lostMentions;
    }

    /** Remembers where a card or an incoming message is, since its id does not tell. */
    public void remember(String messageId, MessagePlace place) {
        if (!place.chat().isBlank()) {
            placesByMessage.put(messageId, place);
        }
    }

    public Optional<MessagePlace> placeOf(String messageId) {
        return placesByMessage.get(messageId);
    }

    /** Gives the id of the new message. The content is made within the write, which a card that cannot be drawn fails. */
    public CompletableFuture<String> send(Destination to, String idempotencyKey, Supplier<MessageContent> content) {
        return api.write(calls -> post(calls, Call.SEND, to, idempotencyKey, content.get()));
    }

    public CompletableFuture<String> remind(Destination card, String idempotencyKey, MessageContent content) {
        return api.write(calls -> post(calls, Call.REMINDER, card, idempotencyKey, content));
    }

    public CompletableFuture<Void> update(String cardId, Supplier<MessageContent> content) {
        String path = Destination.MESSAGES + "/" + cardId;
        return api.write(calls -> offer(calls, Call.UPDATE, path, Json.object(), content.get()))
                .thenAccept(reply -> {});
    }

    /** Nobody sees an upload, so a second one is harmless. Only the message needs the key. */
    public CompletableFuture<String> sendFile(Destination to, String idempotencyKey, RequestFile file) {
        return api.write(calls -> uploadsByKey
                .get(idempotencyKey)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> calls.prepare(upload(calls, file)))
                .thenCompose(fileKey -> {
                    uploadsByKey.put(idempotencyKey, fileKey);
                    String json = Json.object().put("file_key", fileKey).toString();
                    MessageContent content = new MessageContent("file", json, false, refusal -> Optional.empty());
                    return post(calls, Call.SEND, to, idempotencyKey, content);
                }));
    }

    /** The boundary is random, so that a file's content cannot end its own part. */
    private CompletableFuture<String> upload(Calls calls, RequestFile file) {
        String boundary = UUID.randomUUID().toString();
        String name = file.name().replaceAll("[^A-Za-z0-9._-]", "_");
        String part = "--" + boundary + "\r\nContent-Disposition: form-data; name=";
        String form = part + "\"file_type\"\r\n\r\nstream\r\n"
                + part + "\"file_name\"\r\n\r\n" + name + "\r\n"
                + part + "\"file\"; filename=\"" + name + "\"\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n"
                + file.content() + "\r\n--" + boundary + "--\r\n";
        return api.call(calls, "POST", "/im/v1/files", "multipart/form-data; boundary=" + boundary, form)
                .thenApply(reply -> reply.require(Call.UPLOAD, "/data/file_key", key -> !key.isEmpty()));
    }

    /** Other content keeps the key: under a second key, a retry after a lost response could post a second message. */
    private CompletableFuture<String> post(
            Calls calls, Call call, Destination to, String idempotencyKey, MessageContent content) {
        return offer(calls, call, to.path(), to.envelope(idempotencyKey), content)
                .thenApply(reply -> {
                    String messageId = reply.require(call, "/data/message_id", Destination::isMessageId);
                    if (content.type().equals(MessageContent.CARD)) {
                        remember(messageId, Payload.place(reply.body().path("data")));
                    }
                    return messageId;
                });
    }

    /** Sends the content, and after each refusal whatever the content has to offer instead. */
    private CompletableFuture<ApiReply> offer(
            Calls calls, Call call, String path, ObjectNode envelope, MessageContent content) {
        ObjectNode body = envelope.deepCopy().put("content", content.json());
        if (call != Call.UPDATE) {
            body.put("msg_type", content.type());
        }
        return api.call(calls, call == Call.UPDATE ? "PATCH" : "POST", path, FeishuApi.JSON, body.toString())
                .thenCompose(reply -> {
                    if (!reply.isSuccess()) {
                        MessageContent instead =
                                content.fallback().apply(reply).orElseThrow(() -> ApiError.of(call, reply));
                        return offer(calls, call, path, envelope, instead);
                    }
                    if (content.leavesOutMentions()) {
                        lostMentions.warn("Feishu took a message only with fewer mentions, so some approvers were not"
                                + " notified. Check that each approver's id is current, and is this app's.");
                    }
                    return CompletableFuture.completedFuture(reply);
                });
    }
}
