package io.github.approvalfsm.feishu.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.ThrottledLog;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * One card write as the platform wants it. A call is repeated only after the platform has refused it outright, and
 * only within the write's one deadline, so that no part of a write starts after the engine has moved on.
 */
public final class MessageApi {
    private static final String TOKEN_PATH = "/open-apis/auth/v3/tenant_access_token/internal";

    private final ThrottledLog passingFaults = ThrottledLog.forMessenger();
    private final ThrottledLog refusals = ThrottledLog.forMessenger();
    private final HttpTransport transport;
    private final TenantTokens tokens;
    private final Duration timeout;
    private final Executor executor;

    public MessageApi(HttpTransport transport, String appId, String appSecret, Duration timeout, Executor executor) {
        this.transport = transport;
        this.timeout = timeout;
        this.executor = executor;
        ObjectNode credentials = Json.object().put("app_id", appId).put("app_secret", appSecret);
        tokens = new TenantTokens(
                () -> transport.exchange("POST", TOKEN_PATH, null, credentials, deadline()), System::nanoTime);
    }

    /** Other content keeps the key: under a second key, a retry after a lost reply could post a second card. */
    public CompletableFuture<String> send(Destination to, String idempotencyKey, MessageContent content) {
        Write write = new Write(ApiError.Call.SEND, "POST", to.path(), to.envelope(idempotencyKey), deadline());
        return perform(write, content, reply -> {
            String cardId = Json.text(reply.body(), "/data/message_id");
            if (!Destination.isMessageId(cardId)) {
                throw ApiError.of(ApiError.Call.SEND, reply);
            }
            return cardId;
        });
    }

    public CompletableFuture<Void> update(String cardId, MessageContent content) {
        String path = Destination.MESSAGES + "/" + cardId;
        return perform(new Write(ApiError.Call.UPDATE, "PATCH", path, Json.object(), deadline()), content, it -> it)
                .thenAccept(reply -> {});
    }

    private <T> CompletableFuture<T> perform(Write write, MessageContent content, Function<ApiReply, T> read) {
        return CompletableFuture.completedFuture(content)
                .thenCompose(first -> offer(write, first))
                .thenApply(read)
                .exceptionallyAsync(
                        failure -> {
                            throw report(failure);
                        },
                        executor);
    }

    private CompletableFuture<ApiReply> offer(Write write, MessageContent content) {
        ObjectNode body = write.envelope().deepCopy().put("content", content.json());
        return call(write, body)
                .thenCompose(
                        reply -> reply.hasDeadToken() ? call(write, body) : CompletableFuture.completedFuture(reply))
                .thenCompose(reply -> reply.isSuccess()
                        ? CompletableFuture.completedFuture(reply)
                        : offer(write, content.after(reply).orElseThrow(() -> ApiError.of(write.call(), reply))));
    }

    private CompletableFuture<ApiReply> call(Write write, ObjectNode body) {
        return tokenFor(write)
                .thenCompose(token -> transport
                        .exchange(write.method(), write.path(), token.value, body, write.deadline())
                        .thenApply(reply -> {
                            if (reply.hasDeadToken()) {
                                tokens.discard(token);
                            }
                            return reply;
                        }));
    }

    /** Other writes share the fetch, so this one's deadline is set on a copy of it. */
    private CompletableFuture<TenantTokens.Token> tokenFor(Write write) {
        return tokens.get()
                .copy()
                .orTimeout(write.deadline() - System.nanoTime(), TimeUnit.NANOSECONDS)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(new NotSent(failure)));
    }

    private MessengerException report(Throwable failure) {
        Throwable cause = NotSent.causeOf(failure);
        if (cause instanceof ApiError error) {
            return error.isRoutine() ? error.forEngine() : logged(error.forEngine(), error);
        }
        if (cause instanceof MessengerException local) {
            return logged(local, local);
        }
        String what = cause instanceof TimeoutException
                ? "Feishu did not answer within " + timeout.toMillis() + " ms"
                : "The exchange with Feishu failed with " + cause.getClass().getName();
        String message = what + "; the write will be retried. If this lasts, check baseUrl and the network.";
        if (NotSent.marks(failure)) {
            MessengerException refused = MessengerException.tryLater(message);
            refused.addSuppressed(cause);
            return logged(refused, refused);
        }
        MessengerException unknown = new MessengerException(Kind.TRANSIENT, message, cause);
        return logged(unknown, unknown);
    }

    private MessengerException logged(MessengerException failure, RuntimeException loggable) {
        (failure.kind() == Kind.TRANSIENT ? passingFaults : refusals).warn(String.valueOf(loggable.getMessage()));
        return failure;
    }

    private long deadline() {
        return System.nanoTime() + timeout.toNanos();
    }

    private record Write(ApiError.Call call, String method, String path, ObjectNode envelope, long deadline) {}
}
