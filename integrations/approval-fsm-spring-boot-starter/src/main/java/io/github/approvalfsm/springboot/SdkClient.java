package io.github.approvalfsm.springboot;

import com.lark.oapi.ws.Client;
import io.github.approvalfsm.feishu.FeishuSdkBridge;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggerConfiguration;
import org.springframework.boot.logging.LoggingSystem;

/**
 * The SDK's WebSocket client, made closeable. The SDK has no public way to close it, and Feishu gives each click to one
 * connection at random, so one that outlived its application would swallow clicks. This uses the client's protected
 * members, and only warns if another version of the SDK lacks them.
 */
final class SdkClient implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SdkClient.class);

    private final Client client;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    SdkClient(Client client) {
        this.client = client;
    }

    /** Connects in the background. The future fails if Feishu refuses the app, and waits while Feishu is unreachable. */
    CompletableFuture<Void> start() {
        keepAddressOutOfLog();
        FeishuSdkBridge.addThreadsTo(client);
        // The SDK's ping loop ignores interrupts, and would keep the JVM alive for good.
        reflect(() -> executor().setThreadFactory(task -> thread(task, "approval-fsm-connection-worker", true)));
        CompletableFuture<Void> started = new CompletableFuture<>();
        thread(() -> connect(started), "approval-fsm-connection-start", true).start();
        // An application without a web server has no other thread to keep it running.
        thread(closed::join, "approval-fsm-connection", false).start();
        return started;
    }

    /** At {@code INFO} the SDK logs the socket's address, with the keys in it. A level that was set for it stands. */
    private static void keepAddressOutOfLog() {
        LoggingSystem logging = LoggingSystem.get(SdkClient.class.getClassLoader());
        String name = Client.class.getPackageName();
        LoggerConfiguration logger = logging.getLoggerConfiguration(name);
        if ((logger == null || logger.getConfiguredLevel() == null)
                && LoggerFactory.getLogger(name).isInfoEnabled()) {
            logging.setLogLevel(name, LogLevel.WARN);
        }
    }

    private void connect(CompletableFuture<Void> started) {
        try {
            client.start();
            started.complete(null);
        } catch (RuntimeException refused) {
            started.completeExceptionally(refused);
        }
    }

    @Override
    public void close() {
        reflect(() -> {
            field("autoReconnect").set(client, false);
            Method disconnect = Client.class.getDeclaredMethod("disconnect");
            disconnect.setAccessible(true);
            disconnect.invoke(client);
            executor().shutdown();
        });
        closed.complete(null);
    }

    private ThreadPoolExecutor executor() throws ReflectiveOperationException {
        return (ThreadPoolExecutor) field("executor").get(client);
    }

    private static Field field(String name) throws NoSuchFieldException {
        Field field = Client.class.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static Thread thread(Runnable task, String name, boolean isDaemon) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(isDaemon);
        return thread;
    }

    private static void reflect(Reflection action) {
        try {
            action.run();
        } catch (ReflectiveOperationException | RuntimeException e) {
            LOG.warn("With this version of oapi-sdk the long connection stays open until the process ends", e);
        }
    }

    private interface Reflection {
        void run() throws ReflectiveOperationException;
    }
}
