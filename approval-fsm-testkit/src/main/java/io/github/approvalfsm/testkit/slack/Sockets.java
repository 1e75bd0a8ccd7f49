package io.github.approvalfsm.testkit.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.ApiServer;
import io.github.approvalfsm.testkit.platform.BotResponse;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Slack's end of Socket Mode. It listens only once a bot has asked for an address. */
public final class Sockets {
    private final List<WebSocketPeer> open = new ArrayList<>();
    private final Set<Socket> accepted = ConcurrentHashMap.newKeySet();
    private final Map<String, CompletableFuture<JsonNode>> unacknowledged = new ConcurrentHashMap<>();
    private final WorkspaceSettings settings;
    private final Executor workers;
    private @Nullable ServerSocket listener;
    private int turn;

    public Sockets(WorkspaceSettings settings, Executor workers) {
        this.settings = settings;
        this.workers = workers;
    }

    synchronized String address() {
        if (listener == null) {
            try {
                ServerSocket started = new ServerSocket(0, 0, ApiServer.loopback());
                listener = started;
                workers.execute(() -> accept(started));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return "ws://127.0.0.1:" + listener.getLocalPort() + "/link/?ticket=" + PlatformJson.newId("");
    }

    public synchronized int count() {
        return open.size();
    }

    /** Asks every client to connect anew, and delivers nothing more on the old connections. */
    public synchronized void refresh() {
        open.forEach(peer -> peer.send(PlatformJson.object()
                .put("type", "disconnect")
                .put("reason", "refresh_requested")
                .toString()));
        open.clear();
    }

    public synchronized void stop() {
        try {
            if (listener != null) {
                listener.close();
            }
            for (Socket socket : accepted) {
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty if no socket is open. The open ones take turns, since Slack may choose any. */
    Optional<BotResponse> deliver(ObjectNode envelope) {
        return next().map(peer -> exchange(peer, envelope));
    }

    private synchronized Optional<WebSocketPeer> next() {
        return open.isEmpty() ? Optional.empty() : Optional.of(open.get(turn++ % open.size()));
    }

    private BotResponse exchange(WebSocketPeer peer, ObjectNode envelope) {
        String id = PlatformJson.newId("");
        CompletableFuture<JsonNode> acknowledgement = new CompletableFuture<>();
        unacknowledged.put(id, acknowledgement);
        peer.send(envelope.put("envelope_id", id)
                .put("accepts_response_payload", false)
                .toString());
        try {
            JsonNode payload = acknowledgement.get(settings.callbackTimeout().toNanos(), TimeUnit.NANOSECONDS);
            return new BotResponse(200, payload.toString());
        } catch (TimeoutException | ExecutionException late) {
            return Deliveries.NO_RESPONSE;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting for the bot's acknowledgement", e);
        } finally {
            unacknowledged.keySet().remove(id);
        }
    }

    private void accept(ServerSocket from) {
        try {
            while (!from.isClosed()) {
                Socket socket = from.accept();
                accepted.add(socket);
                workers.execute(() -> serve(socket));
            }
        } catch (IOException stopped) {
            // Closing the listener is what ends this loop.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            WebSocketPeer peer = new WebSocketPeer(socket);
            try {
                greet(peer);
                peer.readUntilClosed(this::acknowledge);
            } finally {
                forget(peer);
            }
        } catch (IOException gone) {
            // A client may leave without a goodbye.
        } finally {
            accepted.remove(socket);
        }
    }

    private synchronized void greet(WebSocketPeer peer) {
        open.add(peer);
        ObjectNode hello = PlatformJson.object().put("type", "hello").put("num_connections", open.size());
        hello.putObject("connection_info").put("app_id", WorkspaceSettings.APP);
        peer.send(hello.toString());
    }

    private synchronized void forget(WebSocketPeer peer) {
        open.remove(peer);
    }

    private void acknowledge(String text) {
        JsonNode message = PlatformJson.parse(text);
        CompletableFuture<JsonNode> waiting =
                unacknowledged.get(message.path("envelope_id").asText());
        if (waiting != null) {
            waiting.complete(message.path("payload"));
        }
    }
}
