package io.github.approvalfsm.springboot;

import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.slack.SlackSdkBridge;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes Slack's clicks and messages from the official SDK's WebSocket. */
final class SocketMode implements Connection {
    static final String TOKEN = "slack.app-token";
    private static final Logger LOG = LoggerFactory.getLogger(SocketMode.class);

    private record Open(SlackSdkBridge.Connection socket, CompletableFuture<Void> closed) {}

    private final SlackSdkBridge bridge;
    private final String appToken;
    private volatile @Nullable Open open;

    SocketMode(SlackSdkBridge bridge, String appToken) {
        this.bridge = bridge;
        this.appToken = appToken;
    }

    /** A failure stops start-up, since the SDK reconnects only after it has once been given an address. */
    @Override
    public void start() {
        Open opened = Settings.applying(TOKEN, this::connect);
        open = opened;
        // An application without a web server has no other thread that is sure to keep it running.
        Thread keepAlive = new Thread(opened.closed()::join, "approval-fsm-connection");
        keepAlive.setDaemon(false);
        keepAlive.start();
        LOG.info("Taking Slack's clicks and messages by Socket Mode, since an app-level token is set");
    }

    private Open connect() {
        try {
            return new Open(bridge.connect(appToken), new CompletableFuture<>());
        } catch (IOException failure) {
            throw new BadSettingException(TOKEN, "opened no connection. " + failure.getMessage());
        }
    }

    @Override
    public void stop() {
        Open stopping = open;
        open = null;
        if (stopping != null) {
            stopping.closed().complete(null);
            try {
                stopping.socket().close();
            } catch (IOException failure) {
                LOG.warn("The Socket Mode connection did not close cleanly", Failures.withoutMessages(failure));
            }
        }
    }

    @Override
    public boolean isRunning() {
        return open != null;
    }

    @Override
    public boolean isLost() {
        Open current = open;
        return current != null && !current.socket().isConnected();
    }
}
