package io.github.approvalfsm.examples.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.testkit.FakeFeishu;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The engine, the real Feishu binding and a callback endpoint. Only the address and the credentials are the fake's. */
final class Bot implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final Approvals approvals;
    private final FeishuCallbacks callbacks;
    private final HttpServer server;

    Bot(FakeFeishu app, Consumer<Approvals.Builder> tuning) throws IOException {
        FeishuMessenger messenger = FeishuMessenger.builder(app.appId(), app.appSecret())
                .baseUrl(app.baseUrl())
                .build();
        Approvals.Builder engine = Approvals.builder(messenger);
        tuning.accept(engine);
        approvals = engine.build();
        callbacks = FeishuCallbacks.builder(approvals::click)
                .verificationToken(app.verificationToken())
                .encryptKey(app.encryptKey().orElseThrow())
                .build();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], 0), 0);
        server.createContext("/feishu", this::answer);
        server.start();
    }

    Approvals approvals() {
        return approvals;
    }

    URI callbackAddress() {
        return URI.create("http://" + HOST + ":" + server.getAddress().getPort() + "/feishu");
    }

    @Override
    public void close() {
        approvals.close();
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> headers = new HashMap<>();
            exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
            byte[] request = exchange.getRequestBody().readNBytes(FeishuCallbacks.MAX_BODY_BYTES + 1);
            FeishuCallbacks.Response response = callbacks.handle(headers, request);
            byte[] body = response.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
            exchange.sendResponseHeaders(response.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
