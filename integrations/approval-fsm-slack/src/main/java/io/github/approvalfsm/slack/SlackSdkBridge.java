package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.slack.api.Slack;
import com.slack.api.SlackConfig;
import com.slack.api.socket_mode.SocketModeClient;
import com.slack.api.socket_mode.impl.SocketModeClientJavaWSImpl;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.io.Closeable;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Receives clicks and events by Socket Mode, so that the bot needs no public address. This class alone needs
 * {@code com.slack.api:slack-api-client} and {@code org.java-websocket:Java-WebSocket}. Immutable.
 *
 * <p>Each payload is acknowledged at once, and then handled on a daemon thread of the connection. Events keep their
 * order, and so do one person's clicks on one card. Nothing else waits for a slow click.
 *
 * <pre>{@code
 * var connection = SlackSdkBridge.of(messenger, approvals::click).orElse(inbox).connect(appToken);
 * }</pre>
 *
 * <p>Slack gives each payload to any one of an app's connections. So a bot that already has one, through Bolt for
 * example, must not open another; it hands its payloads to {@link SlackClicks} and {@link SlackInbox}.
 */
public final class SlackSdkBridge {
    private final ThrottledLog log = new ThrottledLog(SlackSdkBridge.class);
    private final String urlPrefix;
    private final SlackClicks clicks;
    private final Consumer<String> others;

    private SlackSdkBridge(String urlPrefix, SlackClicks clicks, Consumer<String> others) {
        this.urlPrefix = urlPrefix;
        this.clicks = clicks;
        this.others = others;
    }

    /** Returns a bridge that gives each click to {@code clicks}, as {@link SlackClicks#of} describes. */
    public static SlackSdkBridge of(SlackMessenger messenger, Function<Click, @Nullable ClickResult> clicks) {
        SlackClicks handler = SlackClicks.of(messenger, clicks);
        return new SlackSdkBridge(messenger.urlPrefix(), handler, payload -> {});
    }

    /**
     * Returns a bridge that passes the JSON of every other payload to {@code others}, most often a {@link SlackInbox}.
     * Slack has been sent an empty acknowledgement by then. Later events wait while it takes one.
     */
    public SlackSdkBridge orElse(Consumer<String> others) {
        return new SlackSdkBridge(urlPrefix, clicks, Objects.requireNonNull(others, "others is null"));
    }

    /**
     * Asks for an address through the messenger's base URL, waits for it, and starts to connect. The SDK then reconnects
     * by itself until the connection is closed. It takes a proxy from the JVM or the environment, not from the messenger.
     *
     * @param appToken an app-level token, {@code xapp-...}, with the scope {@code connections:write}
     * @throws IllegalArgumentException if it is blank, cannot be a token, or is the bot's token
     * @throws IOException if Slack cannot be reached, or refuses the token
     */
    public Connection connect(String appToken) throws IOException {
        String token = WebApi.checkToken(appToken, "appToken");
        if (token.startsWith("xoxb-")) {
            throw new IllegalArgumentException("appToken is the bot's token; give an app-level token, xapp-...");
        }
        SlackConfig config = new SlackConfig();
        config.setMethodsEndpointUrlPrefix(urlPrefix);
        config.setStatsEnabled(false);
        SocketModeClient client;
        try {
            client = new ReconnectingClient(Slack.getInstance(config), token);
        } catch (IllegalStateException refusal) {
            throw new IOException(
                    "Slack gave no Socket Mode address. Check that appToken has the scope connections:write, and that"
                            + " Socket Mode is on in the app's settings.",
                    refusal);
        } catch (IOException | URISyntaxException failure) {
            throw new IOException("Slack could not be reached. Check baseUrl, the network and any proxy.", failure);
        }
        Connection connection = new Connection(client);
        client.addWebSocketMessageListener(envelope -> receive(connection, Json.read(envelope)));
        try {
            client.connect();
        } catch (IOException | RuntimeException failure) {
            connection.close();
            throw failure;
        }
        return connection;
    }

    /** The SDK has one thread for all payloads, so anything slow here would make the next ones miss Slack's 3 s. */
    private void receive(Connection connection, JsonNode envelope) {
        String id = Json.text(envelope, "/envelope_id");
        if (id.isEmpty()) {
            return;
        }
        // Each step is guarded by itself, so that a click counts even if its connection has just broken.
        guarded(() -> connection.client.sendSocketModeResponse(
                Json.object().put("envelope_id", id).toString()));
        JsonNode payload = envelope.path("payload");
        connection.lines.add(
                SlackClicks.lineOf(payload),
                () -> CompletableFuture.runAsync(() -> guarded(() -> handle(payload)), connection.threads));
    }

    private void handle(JsonNode payload) {
        if (!clicks.handle(payload)) {
            others.accept(payload.toString());
        }
    }

    /** The SDK would log the whole payload beside an exception. */
    private void guarded(Runnable step) {
        try {
            step.run();
        } catch (Throwable thrown) {
            log.warn("Taking a Socket Mode payload failed with "
                    + thrown.getClass().getName());
        }
    }

    /**
     * The SDK throws an unchecked exception when Slack refuses an address, even with a passing error. That would end its
     * periodic check of the connection for good, whereas it tries again after an {@link IOException}.
     */
    private static final class ReconnectingClient extends SocketModeClientJavaWSImpl {
        ReconnectingClient(Slack slack, String appToken) throws IOException, URISyntaxException {
            super(slack, appToken, slack.issueSocketModeUrl(appToken));
        }

        @Override
        public void connectToNewEndpoint() throws IOException {
            try {
                super.connectToNewEndpoint();
            } catch (RuntimeException refusal) {
                throw new IOException(refusal.getMessage(), refusal);
            }
        }
    }

    /** An open connection. Thread-safe. Close it after the engine, so that clicks count until the end. */
    public static final class Connection implements Closeable {
        private static final long CLOSING_SECONDS = 5;

        final SocketModeClient client;
        private final Lines lines = new Lines();
        private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(null, task, "approval-fsm-socket-mode", 0, false);
            thread.setDaemon(true);
            return thread;
        });

        private Connection(SocketModeClient client) {
            this.client = client;
        }

        /** Returns whether the socket is open and responds to a ping, for which it waits up to 3 s. */
        public boolean isConnected() {
            return client.verifyConnection();
        }

        /** Disconnects for good, waits up to 5 s for payloads that were acknowledged, and ends the threads. */
        @Override
        public void close() throws IOException {
            try {
                client.close();
            } finally {
                lines.emptied()
                        .completeOnTimeout(null, CLOSING_SECONDS, TimeUnit.SECONDS)
                        .join();
                threads.shutdown();
            }
        }
    }
}
