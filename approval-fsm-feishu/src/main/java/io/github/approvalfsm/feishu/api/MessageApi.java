package io.github.approvalfsm.feishu.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.ThrottledLog;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.RecentMap;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One write as the platform wants it. A call is repeated only after the platform has refused it outright. */
public final class MessageApi {
    private static final String FILES = "/open-apis/im/v1/files";

    private final Places places = new Places();
    private final RecentMap<String, String> uploadsByKey = new RecentMap<>();
    private final ThrottledLog lostMentions = ThrottledLog.forMessenger();
    private final AuthorisedCalls calls;

    public MessageApi(AuthorisedCalls calls) {
        this.calls = calls;
    }

    /** Gives the id of the new message. */
    public CompletableFuture<String> send(Destination to, String idempotencyKey, MessageContent content) {
        return calls.asOneWrite(deadline -> post(ApiError.Call.SEND, to, idempotencyKey, content, deadline));
    }

    public CompletableFuture<String> reply(Destination under, String idempotencyKey, MessageContent content) {
        return calls.asOneWrite(deadline -> post(ApiError.Call.REPLY, under, idempotencyKey, content, deadline));
    }

    public CompletableFuture<Void> update(String cardId, MessageContent content) {
        String path = Destination.MESSAGES + "/" + cardId;
        return calls.asOneWrite(deadline ->
                        offer(new Write(ApiError.Call.UPDATE, "PATCH", path, Json.object(), deadline), content))
                .thenAccept(reply -> {});
    }

    /** Nobody sees an upload, so a second one is harmless. Only the message needs the key. */
    public CompletableFuture<String> sendFile(Destination to, String idempotencyKey, RequestFile file) {
        return calls.asOneWrite(deadline -> uploadsByKey
                .get(idempotencyKey)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> upload(idempotencyKey, file, deadline))
                .thenCompose(fileKey -> post(ApiError.Call.SEND, to, idempotencyKey, new Uploaded(fileKey), deadline)));
    }

    public Places places() {
        return places;
    }

    private CompletableFuture<String> upload(String idempotencyKey, RequestFile file, long deadline) {
        return calls.call("POST", FILES, RequestBody.upload(file), deadline)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(new NotSent(failure)))
                .thenApply(reply -> {
                    String fileKey = Json.text(reply.body(), "/data/file_key");
                    if (!reply.isSuccess() || fileKey.isEmpty()) {
                        throw ApiError.of(ApiError.Call.UPLOAD, reply);
                    }
                    uploadsByKey.put(idempotencyKey, fileKey);
                    return fileKey;
                });
    }

    /** Other content keeps the key: under a second key, a retry after a lost reply could post a second message. */
    private CompletableFuture<String> post(
            ApiError.Call call, Destination to, String idempotencyKey, MessageContent content, long deadline) {
        Write write = new Write(call, "POST", to.path(), to.envelope(idempotencyKey), deadline);
        return offer(write, content).thenApply(reply -> {
            String messageId = Json.text(reply.body(), "/data/message_id");
            if (!Destination.isMessageId(messageId)) {
                throw ApiError.of(call, reply);
            }
            if (content.type().equals(MessageContent.CARD)) {
                places.remember(messageId, Places.read(reply.body().path("data")));
            }
            return messageId;
        });
    }

    private CompletableFuture<ApiReply> offer(Write write, MessageContent content) {
        ObjectNode body = write.envelope().deepCopy().put("content", content.json());
        if (write.call() != ApiError.Call.UPDATE) {
            body.put("msg_type", content.type());
        }
        return calls.call(write.method(), write.path(), RequestBody.of(body), write.deadline())
                .thenCompose(reply -> {
                    if (!reply.isSuccess()) {
                        return offer(write, content.after(reply).orElseThrow(() -> ApiError.of(write.call(), reply)));
                    }
                    if (content.leavesOutMentions()) {
                        lostMentions.warn("Feishu took a message only with fewer mentions, so some approvers were not"
                                + " notified. Check that each approver's id is current, and is this app's.");
                    }
                    return CompletableFuture.completedFuture(reply);
                });
    }

    private record Write(ApiError.Call call, String method, String path, ObjectNode envelope, long deadline) {}

    private record Uploaded(String fileKey) implements MessageContent {
        @Override
        public String type() {
            return "file";
        }

        @Override
        public String json() {
            return Json.object().put("file_key", fileKey).toString();
        }

        @Override
        public Optional<MessageContent> after(ApiReply reply) {
            return Optional.empty();
        }
    }
}
