package io.github.approvalfsm.testkit.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** A platform's HTTP server on loopback: it follows the test's script for each call, and writes the reply. */
public final class ApiServer<K extends Enum<K>> {
    private static final int BACKLOG = 1024;

    /** What is particular to one platform. {@code K} is the kind of a call. */
    public interface Api<K> {
        Optional<K> kindOf(ApiRequest request);

        /** Carries the call out and gives the body of its success, or throws a {@link Refusal}. */
        JsonNode apply(K call, ApiRequest request);

        ApiReply internalError(String message);

        /** The headers that every reply has. */
        Map<String, String> replyHeaders();
    }

    private final CountDownLatch stopped = new CountDownLatch(1);
    private final String name;
    private final Api<K> api;
    private final CallScript<K> script;
    private final HttpServer http;

    private ApiServer(String name, Api<K> api, CallScript<K> script, HttpServer http) {
        this.name = name;
        this.api = api;
        this.script = script;
        this.http = http;
    }

    public static <K extends Enum<K>> ApiServer<K> start(
            String name, Api<K> api, CallScript<K> script, Executor workers) {
        // The server writes headers and body apart, so under Nagle's algorithm the body waits for a delayed ACK.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        try {
            HttpServer http = HttpServer.create(new InetSocketAddress(loopback(), 0), BACKLOG);
            ApiServer<K> server = new ApiServer<>(name, api, script, http);
            http.setExecutor(workers);
            http.createContext("/", server::serve);
            http.start();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(name + " cannot listen on 127.0.0.1", e);
        }
    }

    public static InetAddress loopback() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    public URI baseUrl() {
        return baseUrl(http.getAddress());
    }

    static URI baseUrl(InetSocketAddress address) {
        return URI.create("http://127.0.0.1:" + address.getPort());
    }

    public void stop() {
        http.stop(0);
        stopped.countDown();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            ApiRequest request = new ApiRequest(exchange);
            Optional<K> call = api.kindOf(request);
            write(exchange, call.isPresent() ? replyTo(call.get(), request) : ApiReply.raw(404, "404 page not found"));
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private ApiReply replyTo(K call, ApiRequest request) throws InterruptedException {
        Optional<ApiReply> scripted = script.arrive(call);
        if (scripted.isPresent() && !scripted.get().applied()) {
            return scripted.get();
        }
        try {
            JsonNode success = api.apply(call, request);
            return scripted.orElse(ApiReply.raw(200, success.toString()));
        } catch (Refusal refusal) {
            script.refused(call, refusal);
            return scripted.orElse(refusal.reply());
        } catch (RuntimeException | Error broken) {
            // A dropped connection would send the reader to look at the network.
            String message = name + " itself failed with " + broken;
            ApiReply reply = api.internalError(message);
            script.refused(call, new Refusal(message, reply));
            return reply;
        }
    }

    private void write(HttpExchange exchange, ApiReply reply) throws IOException, InterruptedException {
        if (reply.delivery() == ApiReply.Delivery.DROPPED) {
            return;
        }
        byte[] body = reply.body().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
        api.replyHeaders().forEach(exchange.getResponseHeaders()::set);
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        boolean stalled = reply.delivery() == ApiReply.Delivery.STALLED_BODY;
        int length = stalled ? body.length + 1 : body.length;
        exchange.sendResponseHeaders(reply.status(), length == 0 ? -1 : length);
        if (length > 0) {
            exchange.getResponseBody().write(body);
            exchange.getResponseBody().flush();
        }
        if (stalled) {
            stopped.await();
        }
    }
}
