package io.github.approvalfsm.examples.remoteruntime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A runtime that runs as a process of its own. It keeps its journals in files, so they outlive a kill. */
final class RuntimeServer {
    static final String MOOD = "mood";
    static final String HEARD = "heard";
    static final String APPLIED = "applied";

    /** What it does with a verdict. */
    enum Mood {
        HEALTHY,
        BUSY,
        HANG_BEFORE_APPLYING,
        HANG_AFTER_APPLYING
    }

    private RuntimeServer() {}

    /** Takes the port and the directory, prints the port, and serves until its input ends. */
    public static void main(String[] args) throws IOException {
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.createContext("/runs", exchange -> answer(exchange, 200, "{\"running\":true}"));
        server.createContext("/verdicts", exchange -> takeVerdict(exchange, Path.of(args[1])));
        server.start();
        System.out.println(server.getAddress().getPort());
        System.in.transferTo(OutputStream.nullOutputStream());
        server.stop(0);
    }

    private static void takeVerdict(HttpExchange exchange, Path directory) throws IOException {
        String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
        String entry = key + " " + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Mood mood = Mood.valueOf(Files.readString(directory.resolve(MOOD)));
        Path applied = directory.resolve(APPLIED);

        // Only the key marks a repeat, so a retry under another key would be applied twice.
        boolean isRepeat = Files.readAllLines(applied).stream().anyMatch(line -> line.startsWith(key + " "));
        if (!isRepeat && (mood == Mood.HEALTHY || mood == Mood.HANG_AFTER_APPLYING)) {
            Files.write(applied, List.of(entry), APPEND);
        }
        Files.write(directory.resolve(HEARD), List.of(entry), APPEND);
        if (mood == Mood.HEALTHY) {
            answer(exchange, 200, "{\"ok\":true}");
        } else if (mood == Mood.BUSY) {
            answer(exchange, 200, "{\"ok\":false,\"error\":\"busy\"}");
        }
    }

    static void answer(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
