package io.github.approvalfsm.examples.feishubot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The callback address. It listens on loopback, for an HTTPS proxy or a tunnel to forward to. */
final class Webhook {
    static final String PATH = "/feishu";

    private Webhook() {}

    static HttpServer start(Settings settings, Function<Click, ClickResult> clicks, Consumer<String> ownEvents)
            throws IOException {
        FeishuCallbacks.Builder builder =
                FeishuCallbacks.builder(clicks).verificationToken(settings.required("FEISHU_VERIFICATION_TOKEN"));
        settings.optional("FEISHU_ENCRYPT_KEY").ifPresent(builder::encryptKey);
        FeishuCallbacks callbacks = builder.build();

        int port = settings.port();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext(PATH, exchange -> {
            try (exchange) {
                answer(exchange, callbacks, ownEvents);
            }
        });
        server.start();
        return server;
    }

    private static void answer(HttpExchange exchange, FeishuCallbacks callbacks, Consumer<String> ownEvents)
            throws IOException {
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
        byte[] body = exchange.getRequestBody().readNBytes(FeishuCallbacks.MAX_BODY_BYTES + 1);

        FeishuCallbacks.Response response = callbacks.handle(headers, body);
        response.unhandled().ifPresent(ownEvents);

        byte[] json = response.body().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
        exchange.sendResponseHeaders(response.status(), json.length);
        exchange.getResponseBody().write(json);
    }
}
