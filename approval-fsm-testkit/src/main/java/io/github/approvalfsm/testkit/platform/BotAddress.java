package io.github.approvalfsm.testkit.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A bot's HTTP endpoint on this machine, to which a stand-in posts clicks and events. */
public final class BotAddress {
    private static final Set<String> LOOPBACK_HOSTS = Set.of("127.0.0.1", "[::1]", "localhost");

    private final URI address;
    private final Duration timeout;
    private final HttpClient client;

    public BotAddress(URI address, Executor workers, Duration timeout) {
        String host = String.valueOf(address.getHost()).toLowerCase(Locale.ROOT);
        if (!"http".equalsIgnoreCase(address.getScheme()) || !LOOPBACK_HOSTS.contains(host)) {
            throw new IllegalArgumentException("The callback address must be http on 127.0.0.1, [::1] or localhost");
        }
        this.address = address;
        this.timeout = timeout;
        client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .executor(workers)
                .build();
    }

    /** Throws {@link ExecutionException} if the bot cannot be reached. */
    public BotResponse post(Map<String, String> headers, byte[] body) throws TimeoutException, ExecutionException {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(address).POST(HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::header);
        // The client's own future ends on the common pool, which the test may have blocked.
        CompletableFuture<BotResponse> result = new CompletableFuture<>();
        CompletableFuture<?> exchange = client.sendAsync(
                request.build(),
                info -> HttpResponse.BodySubscribers.mapping(
                        HttpResponse.BodySubscribers.ofString(UTF_8),
                        text -> result.complete(new BotResponse(info.statusCode(), text))));
        var unused = exchange.handle((response, failure) -> failure != null && result.completeExceptionally(failure));
        try {
            return result.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting for the bot's answer", e);
        } finally {
            if (!result.isDone()) {
                exchange.cancel(true);
            }
        }
    }
}
