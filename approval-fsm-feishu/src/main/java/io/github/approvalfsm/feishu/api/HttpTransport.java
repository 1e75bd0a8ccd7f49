package io.github.approvalfsm.feishu.api;

import io.github.approvalfsm.feishu.common.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** HTTP exchanges, bounded in time, size and number. A call that waits for its turn holds no thread or socket. */
@SuppressWarnings("FutureReturnValueIgnored") // Every path completes the call's own future.
public final class HttpTransport {
    /** The platform takes 50 calls a second for each API, so more would only be refused. */
    static final int MOST_IN_FLIGHT = 64;

    private final HttpClient client;
    private final String baseUrl;
    private final Executor executor;

    private final Set<Call> waiting = new LinkedHashSet<>();
    private int inFlight;

    public HttpTransport(HttpClient client, String baseUrl, Executor executor) {
        this.client = client;
        this.baseUrl = baseUrl;
        this.executor = executor;
    }

    /**
     * Nothing is sent after {@code deadline}, a value of {@link System#nanoTime()}, and no answer is awaited. A call
     * that fails before it has left fails with {@link NotSent}.
     */
    CompletableFuture<ApiReply> exchange(
            String method, String path, @Nullable String token, RequestBody body, long deadline) {
        OutgoingBody outgoing = new OutgoingBody(body.bytes);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(baseUrl + path))
                .method(method, outgoing)
                .header("Content-Type", body.contentType);
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        Call call = new Call(request.build(), deadline, new CompletableFuture<>());
        if (admit(call)) {
            start(call);
        }
        // HttpRequest.timeout would not cover a body that stalls.
        return call.reply()
                .orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                .whenCompleteAsync((reply, failure) -> forget(call), executor)
                .exceptionallyCompose(failure ->
                        CompletableFuture.failedFuture(outgoing.withhold() ? new NotSent(failure) : failure));
    }

    private void start(Call call) {
        call.reply().whenCompleteAsync((reply, failure) -> passTurn(), executor);
        if (call.deadline() - System.nanoTime() <= 0) {
            call.reply().completeExceptionally(new TimeoutException());
            return;
        }
        try {
            CompletableFuture<?> sent = client.sendAsync(call.request(), info -> bodyFor(call, info));
            sent.whenComplete((response, failure) -> {
                if (failure != null) {
                    call.reply().completeExceptionally(failure);
                }
            });
            call.reply().whenComplete((reply, failure) -> {
                if (failure != null) {
                    sent.cancel(true);
                }
            });
        } catch (Throwable e) {
            // The client may be the host's own.
            call.reply().completeExceptionally(e);
        }
    }

    /** The reply is taken from the body: the client's own future ends on the common pool, which a host may have blocked. */
    private LimitedBody bodyFor(Call call, HttpResponse.ResponseInfo info) {
        LimitedBody body = new LimitedBody();
        body.getBody()
                .thenApplyAsync(
                        bytes -> call.reply()
                                .complete(new ApiReply(info.statusCode(), info.headers(), Json.read(bytes))),
                        executor)
                .exceptionally(call.reply()::completeExceptionally);
        return body;
    }

    private void passTurn() {
        Call next = nextOrRelease();
        if (next != null) {
            start(next);
        }
    }

    private synchronized boolean admit(Call call) {
        if (inFlight == MOST_IN_FLIGHT) {
            waiting.add(call);
            return false;
        }
        inFlight++;
        return true;
    }

    private synchronized void forget(Call call) {
        waiting.remove(call);
    }

    private synchronized @Nullable Call nextOrRelease() {
        Iterator<Call> oldest = waiting.iterator();
        if (!oldest.hasNext()) {
            inFlight--;
            return null;
        }
        Call next = oldest.next();
        oldest.remove();
        return next;
    }

    private record Call(HttpRequest request, long deadline, CompletableFuture<ApiReply> reply) {}
}
