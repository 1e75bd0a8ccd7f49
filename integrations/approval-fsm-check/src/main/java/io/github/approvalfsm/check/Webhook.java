package io.github.approvalfsm.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** A callback address. It listens on loopback, for an HTTPS proxy or a tunnel to forward to. */
public final class Webhook implements AutoCloseable {
    /** What to send back, as JSON. */
    public record Response(int status, String body) {}

    private final HttpServer server;
    private final String path;

    /** Serves {@code path}. The handler gets the headers, and at most one byte of the body past {@code mostBytes}. */
    public Webhook(int port, String path, int mostBytes, BiFunction<Map<String, String>, byte[], Response> handler)
            throws IOException {
        this.path = path;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (BindException taken) {
            throw new IllegalArgumentException("Cannot listen on port " + port + "; stop the bot, or set PORT", taken);
        }
        server.createContext(path, exchange -> {
            try (exchange) {
                Map<String, String> headers = new HashMap<>();
                exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
                Response response =
                        handler.apply(headers, exchange.getRequestBody().readNBytes(mostBytes + 1));
                byte[] json = response.body().getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
                exchange.sendResponseHeaders(response.status(), json.length == 0 ? -1 : json.length);
                exchange.getResponseBody().write(json);
            }
        });
        server.start();
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
