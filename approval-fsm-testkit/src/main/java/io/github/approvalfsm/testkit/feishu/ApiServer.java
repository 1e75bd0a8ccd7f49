package io.github.approvalfsm.testkit.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.testkit.FeishuCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTTP side of {@code FakeFeishu}: finds each call's kind, follows the script, and writes the reply. */
public final class ApiServer {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int BACKLOG = 1024;
    private static final int INTERNAL_ERROR = 2200;
    private static final Pattern MESSAGE_ID = Pattern.compile("(?<=^/open-apis/im/v1/messages/)[^/]+");
    private static final Pattern RECEIVE_ID_TYPE = Pattern.compile("(?:^|&)receive_id_type=([^&]*)");
    private static final Set<FeishuCall> TAKE_JSON =
            Set.of(FeishuCall.TOKEN, FeishuCall.SEND, FeishuCall.REPLY, FeishuCall.PATCH);

    private final CountDownLatch stopped = new CountDownLatch(1);
    private final TokenIssuer tokens;
    private final MessageEndpoints messages;
    private final CallScript script;
    private final HttpServer http;

    public ApiServer(TokenIssuer tokens, MessageEndpoints messages, CallScript script, Executor workers) {
        this.tokens = tokens;
        this.messages = messages;
        this.script = script;
        // The server writes headers and body apart, so under Nagle's algorithm the body waits for a delayed ACK.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        try {
            http = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), BACKLOG);
        } catch (IOException e) {
            throw new UncheckedIOException("FakeFeishu cannot listen on " + LOOPBACK, e);
        }
        http.setExecutor(workers);
        http.createContext("/", this::serve);
        http.start();
    }

    public URI baseUrl() {
        return URI.create("http://" + LOOPBACK + ":" + http.getAddress().getPort());
    }

    public void stop() {
        http.stop(0);
        stopped.countDown();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            Optional<FeishuCall> call = kindOf(exchange);
            write(
                    exchange,
                    call.isPresent() ? answer(call.get(), exchange, body) : ApiReply.raw(404, "404 page not found"));
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private static Optional<FeishuCall> kindOf(HttpExchange exchange) {
        String route = MESSAGE_ID.matcher(exchange.getRequestURI().getRawPath()).replaceFirst(":id");
        return Optional.ofNullable(
                switch (exchange.getRequestMethod() + " " + route) {
                    case "POST /open-apis/auth/v3/tenant_access_token/internal" -> FeishuCall.TOKEN;
                    case "POST /open-apis/im/v1/messages" -> FeishuCall.SEND;
                    case "POST /open-apis/im/v1/messages/:id/reply" -> FeishuCall.REPLY;
                    case "PATCH /open-apis/im/v1/messages/:id" -> FeishuCall.PATCH;
                    case "DELETE /open-apis/im/v1/messages/:id" -> FeishuCall.RECALL;
                    case "POST /open-apis/im/v1/files" -> FeishuCall.UPLOAD;
                    case "GET /open-apis/bot/v3/info" -> FeishuCall.BOT_INFO;
                    default -> null;
                });
    }

    private ApiReply answer(FeishuCall call, HttpExchange exchange, byte[] body) throws InterruptedException {
        Optional<ApiReply> scripted = script.arrive(call);
        if (scripted.isPresent() && !scripted.get().applied()) {
            return scripted.get();
        }
        try {
            JsonNode success = apply(call, exchange, body);
            return scripted.orElse(ApiReply.raw(200, success.toString()));
        } catch (ApiException refusal) {
            script.refused(call, refusal);
            return scripted.orElse(refusal.reply());
        } catch (RuntimeException | Error broken) {
            // A dropped connection would send the reader to look at the network.
            String message = "FakeFeishu itself failed with " + broken;
            ApiReply reply = ApiReply.error(500, INTERNAL_ERROR, message);
            script.refused(call, new ApiException(INTERNAL_ERROR, message, reply));
            return reply;
        }
    }

    private JsonNode apply(FeishuCall call, HttpExchange exchange, byte[] body) {
        if (call != FeishuCall.TOKEN) {
            tokens.check(exchange.getRequestHeaders().getFirst("Authorization"));
        }
        String contentType =
                Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Content-Type"), "");
        if (TAKE_JSON.contains(call) && !contentType.startsWith("application/json")) {
            throw ApiException.badParameter("Content-Type must be application/json");
        }
        JsonNode json = PlatformJson.parse(new String(body, UTF_8));
        URI uri = exchange.getRequestURI();
        Matcher id = MESSAGE_ID.matcher(uri.getRawPath());
        String messageId = id.find() ? id.group() : "";
        return switch (call) {
            case TOKEN -> tokens.issue(json);
            case SEND -> messages.send(receiveIdType(uri), json, body.length);
            case REPLY -> messages.reply(messageId, json, body.length);
            case PATCH -> messages.patch(messageId, json, body.length);
            case RECALL -> messages.recall(messageId);
            case UPLOAD -> messages.upload(contentType, body);
            case BOT_INFO -> botInfo();
        };
    }

    private static JsonNode botInfo() {
        ObjectNode reply = PlatformJson.object().put("code", 0).put("msg", "ok");
        reply.putObject("bot").put("activate_status", 2).put("app_name", "bot").put("open_id", PersonIds.BOT);
        return reply;
    }

    private static String receiveIdType(URI uri) {
        Matcher type = RECEIVE_ID_TYPE.matcher(Objects.requireNonNullElse(uri.getRawQuery(), ""));
        return type.find() ? type.group(1) : "";
    }

    private void write(HttpExchange exchange, ApiReply reply) throws IOException, InterruptedException {
        if (reply.delivery() == ApiReply.Delivery.DROPPED) {
            return;
        }
        String logId = PlatformJson.newId("");
        byte[] body = reply.body(logId).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
        exchange.getResponseHeaders().set("X-Tt-Logid", logId);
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
