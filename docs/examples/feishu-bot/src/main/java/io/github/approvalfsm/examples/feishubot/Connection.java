package io.github.approvalfsm.examples.feishubot;

import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;

/** How Feishu reaches this program: by webhook if a Verification Token is set, and otherwise by long connection. */
record Connection(String description, Runnable stop) implements AutoCloseable {
    static Connection open(Settings settings, Function<Click, ClickResult> clicks, Consumer<String> events)
            throws IOException {
        if (settings.optional("FEISHU_VERIFICATION_TOKEN").isEmpty()) {
            LongConnection.start(settings.appId(), settings.appSecret(), settings.baseUrl(), clicks, events);
            return new Connection("Callbacks: the long connection", () -> {});
        }
        HttpServer server = Webhook.start(settings, clicks, events);
        return new Connection(
                "Callbacks: http://127.0.0.1:" + server.getAddress().getPort() + Webhook.PATH,
                () -> server.stop(1)); // Time for the last click's toast.
    }

    @Override
    public void close() {
        stop.run();
    }
}
