package io.github.approvalfsm.chat.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Calls a chat platform's HTTP API as a messenger must: bounded in time and size, and with failures that say whether the
 * write may have landed. It limits no rate and retries nothing, since the engine does both. {@link ApiSettings} makes one.
 *
 * <p>Any thread may call it, and no method blocks. Futures complete on its few daemon threads, which end when idle.
 */
public final class PlatformApi {
    private static final int THREADS = 4;

    /** A response of any status, whose body was at most 1 MB. */
    public record Response(int status, HttpHeaders headers, String body) {
        @Override
        public String toString() {
            return "Response[" + status + "]";
        }
    }

    private final Executor executor = daemonThreads();
    private final String platform;
    private final String baseUrl;
    private final Duration timeout;
    private final HttpClient client;
    private final ThrottledLog passingFaults;
    private final ThrottledLog refusals;

    PlatformApi(String platform, String baseUrl, Duration timeout, Optional<HttpClient> client, Class<?> logAs) {
        this.platform = platform;
        this.baseUrl = baseUrl;
        this.timeout = timeout;
        this.client = client.orElseGet(() -> HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(timeout)
                .executor(executor)
                .build());
        passingFaults = new ThrottledLog(logAs);
        refusals = new ThrottledLog(logAs);
    }

    /** Starts a request for a path below the API's own, such as {@code /chat.update}. */
    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(baseUrl + path));
    }

    /**
     * Makes the calls of one write under one timeout, so that none starts after the engine has moved on. Whatever goes
     * wrong is logged, and fails the future with a {@link MessengerException}.
     */
    public <T> CompletableFuture<T> write(Function<Calls, CompletableFuture<T>> steps) {
        return CompletableFuture.completedFuture(new Calls())
                .thenCompose(steps)
                .exceptionallyAsync(
                        failure -> {
                            throw logged(explain(failure, true));
                        },
                        executor);
    }

    /** The calls of one write, which share a deadline. */
    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the future that is returned.
    public final class Calls {
        private final long deadline = System.nanoTime() + timeout.toNanos();

        private Calls() {}

        /** Makes one call. If it fails before its body has left this process, the failure says that it did not land. */
        public CompletableFuture<Response> exchange(String method, HttpRequest.Builder request, String body) {
            OutgoingBody outgoing = new OutgoingBody(body.getBytes(UTF_8));
            CompletableFuture<Response> response = new CompletableFuture<>();
            if (deadline - System.nanoTime() > 0) {
                send(request.method(method, outgoing).build(), response);
            }
            // HttpRequest.timeout would not cover a body that stalls.
            return inTime(response)
                    .exceptionallyCompose(
                            failure -> CompletableFuture.failedFuture(explain(failure, !outgoing.withhold())));
        }

        /**
         * Waits for a step that shows nothing in the chat, such as a token request or an upload, so that its failure
         * never means that the write may have landed. Other writes may share the step, and it goes on after the deadline.
         */
        public <T> CompletableFuture<T> prepare(CompletableFuture<T> step) {
            return inTime(step.copy())
                    .exceptionallyCompose(failure -> CompletableFuture.failedFuture(explain(failure, false)));
        }

        private <T> CompletableFuture<T> inTime(CompletableFuture<T> future) {
            return future.orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        private void send(HttpRequest request, CompletableFuture<Response> response) {
            try {
                CompletableFuture<?> sent = client.sendAsync(request, info -> bodyOf(info, response));
                sent.whenComplete((ignored, failure) -> {
                    if (failure != null) {
                        response.completeExceptionally(failure);
                    }
                });
                response.whenComplete((ignored, failure) -> {
                    if (failure != null) {
                        sent.cancel(true);
                    }
                });
            } catch (Throwable thrown) {
                // The client may be the host's own.
                response.completeExceptionally(thrown);
            }
        }

        /** The client's own future ends on the common pool, which a host may have blocked, so this does not wait for it. */
        private LimitedBody bodyOf(HttpResponse.ResponseInfo info, CompletableFuture<Response> response) {
            LimitedBody body = new LimitedBody();
            body.getBody()
                    .thenApplyAsync(
                            text -> response.complete(new Response(info.statusCode(), info.headers(), text)), executor)
                    .exceptionally(response::completeExceptionally);
            return body;
        }
    }

    private MessengerException explain(Throwable failure, boolean mayHaveLanded) {
        Throwable cause = Failures.unwrapped(failure);
        if (cause instanceof MessengerException known && (mayHaveLanded || !known.mayHaveLanded())) {
            return known;
        }
        String message = cause instanceof MessengerException known ? known.messageForLog() : describe(cause);
        if (mayHaveLanded) {
            return new MessengerException(Kind.TRANSIENT, message, cause);
        }
        MessengerException refusal = MessengerException.tryLater(message);
        refusal.initCause(cause);
        return refusal;
    }

    private String describe(Throwable cause) {
        String what = cause instanceof TimeoutException
                ? platform + " did not answer within " + timeout.toMillis() + " ms"
                : "The exchange with " + platform + " failed with "
                        + cause.getClass().getName();
        return what + "; the write will be retried. If this lasts, check baseUrl and the network.";
    }

    private MessengerException logged(MessengerException failure) {
        // The engine mends these by itself: a card that is too large goes as a file, and a click's lock soon ends.
        boolean isRoutine = failure.isTooLarge()
                || (failure.scope().equals(Optional.of(LimitScope.CARD))
                        && failure.retryAfter().isEmpty());
        if (!isRoutine) {
            (failure.kind() == Kind.TRANSIENT ? passingFaults : refusals).warn(failure.messageForLog());
        }
        return failure;
    }

    private static Executor daemonThreads() {
        var pool = new ThreadPoolExecutor(THREADS, THREADS, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            // Whichever thread happens to start it must not pass on its thread-locals.
            Thread thread = new Thread(null, task, "approval-fsm-http", 0, false);
            thread.setDaemon(true);
            return thread;
        });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
