package io.github.approvalfsm.feishu.api;

import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.ThrottledLog;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongFunction;

/** Makes calls under the app's token, and turns whatever goes wrong into a logged {@link MessengerException}. */
public final class AuthorisedCalls {
    private static final String TOKEN_PATH = "/open-apis/auth/v3/tenant_access_token/internal";

    private final ThrottledLog passingFaults = ThrottledLog.forMessenger();
    private final ThrottledLog refusals = ThrottledLog.forMessenger();
    private final HttpTransport transport;
    private final TenantTokens tokens;
    private final Duration timeout;
    private final Executor executor;

    public AuthorisedCalls(
            HttpTransport transport, String appId, String appSecret, Duration timeout, Executor executor) {
        this.transport = transport;
        this.timeout = timeout;
        this.executor = executor;
        RequestBody credentials =
                RequestBody.of(Json.object().put("app_id", appId).put("app_secret", appSecret));
        tokens = new TenantTokens(
                () -> transport.exchange("POST", TOKEN_PATH, null, credentials, deadline()), System::nanoTime);
    }

    /** Gives all calls of one write the same deadline, so that none starts after the engine has moved on. */
    <T> CompletableFuture<T> asOneWrite(LongFunction<CompletableFuture<T>> withDeadline) {
        return CompletableFuture.completedFuture(deadline())
                .thenCompose(withDeadline::apply)
                .exceptionallyAsync(
                        failure -> {
                            throw report(failure);
                        },
                        executor);
    }

    /** A call that meets a dead token is made once more, with a new one. */
    CompletableFuture<ApiReply> call(String method, String path, RequestBody body, long deadline) {
        return callOnce(method, path, body, deadline)
                .thenCompose(reply -> reply.hasDeadToken()
                        ? callOnce(method, path, body, deadline)
                        : CompletableFuture.completedFuture(reply));
    }

    private CompletableFuture<ApiReply> callOnce(String method, String path, RequestBody body, long deadline) {
        return token(deadline)
                .thenCompose(token -> transport
                        .exchange(method, path, token.value, body, deadline)
                        .thenApply(reply -> {
                            if (reply.hasDeadToken()) {
                                tokens.discard(token);
                            }
                            return reply;
                        }));
    }

    /** Other writes share the fetch, so this one's deadline is set on a copy of it. */
    private CompletableFuture<TenantTokens.Token> token(long deadline) {
        return tokens.get()
                .copy()
                .orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(new NotSent(failure)));
    }

    private MessengerException report(Throwable failure) {
        Throwable cause = NotSent.causeOf(failure);
        if (cause instanceof ApiError error) {
            return error.isRoutine() ? error.forEngine() : logged(error.forEngine(), error);
        }
        if (cause instanceof MessengerException local) {
            // The engine answers a refusal for size by itself, with a new card or a file.
            return local.isTooLarge() ? local : logged(local, local);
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
}
