package io.github.approvalfsm.gatesuite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * An OpenAI chat-completions endpoint on loopback that follows a {@link Script}, for a framework's real client. It
 * takes any key, streams if the request says so, and counts 11 tokens for each turn.
 */
public final class OpenAiServer implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Script script;
    private final HttpServer server;
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile boolean callsWithoutOffer;

    /** Starts the server on a free port. */
    public OpenAiServer(Script script) {
        this.script = script;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/v1/chat/completions", this::respond);
        server.start();
    }

    /** Makes it follow the script even when a request offers no tools, as a misled model might. */
    public OpenAiServer callingWithoutOffer() {
        callsWithoutOffer = true;
        return this;
    }

    /** Returns the address for a client, which ends in {@code /v1}. */
    public String baseUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** Returns the bodies of the requests so far. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void respond(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add(body);
            JsonNode request = JSON.readTree(body);
            boolean streamed = request.path("stream").asBoolean();
            ObjectNode message = nextMessage(request);
            byte[] response = (streamed ? events(message) : whole(message)).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", streamed ? "text/event-stream" : "application/json");
            exchange.sendResponseHeaders(200, response.length);
            exchange.getResponseBody().write(response);
        }
    }

    private ObjectNode nextMessage(JsonNode request) {
        ObjectNode message = JSON.createObjectNode().put("role", "assistant");
        // A coding agent also asks for such things as a title, and offers no tools then.
        List<Script.Call> calls = request.has("tools") || callsWithoutOffer ? script.next() : List.of();
        for (int i = 0; i < calls.size(); i++) {
            message.withArray("tool_calls")
                    .addObject()
                    .put("index", i)
                    .put("id", "call_" + requests.size() + "_" + i)
                    .put("type", "function")
                    .putObject("function")
                    .put("name", calls.get(i).tool())
                    .put("arguments", calls.get(i).arguments());
        }
        return message.put("content", calls.isEmpty() ? resultsIn(request) : null);
    }

    private static String resultsIn(JsonNode request) {
        StringJoiner results = new StringJoiner("\n", "The model heard: ", "");
        for (JsonNode message : request.path("messages")) {
            if (message.path("role").asText().equals("tool")) {
                JsonNode content = message.path("content");
                results.add(content.isArray() ? String.join("", content.findValuesAsText("text")) : content.asText());
            }
        }
        return results.toString();
    }

    private static String whole(ObjectNode message) {
        ObjectNode response = envelope("chat.completion");
        choiceIn(response).put("finish_reason", finishReason(message)).set("message", message);
        return withUsage(response).toString();
    }

    private static String events(ObjectNode message) {
        StringBuilder events = new StringBuilder();
        for (ObjectNode delta : deltasOf(message)) {
            ObjectNode chunk = envelope("chat.completion.chunk");
            choiceIn(chunk).putNull("finish_reason").set("delta", delta);
            events.append("data: ").append(chunk).append("\n\n");
        }
        ObjectNode last = envelope("chat.completion.chunk");
        choiceIn(last).put("finish_reason", finishReason(message)).putObject("delta");
        return events + "data: " + withUsage(last) + "\n\ndata: [DONE]\n\n";
    }

    /** Only the first piece of a call has its id and name. Its arguments follow in two more. */
    private static List<ObjectNode> deltasOf(ObjectNode message) {
        List<ObjectNode> deltas = new ArrayList<>();
        for (JsonNode call : message.path("tool_calls")) {
            ObjectNode head = call.deepCopy();
            ((ObjectNode) head.get("function")).put("arguments", "");
            deltas.add(deltaOf(head));
            for (String half : halves(call.at("/function/arguments").asText())) {
                ObjectNode piece = JSON.createObjectNode().set("index", call.get("index"));
                piece.putObject("function").put("arguments", half);
                deltas.add(deltaOf(piece));
            }
        }
        if (deltas.isEmpty()) {
            halves(message.path("content").asText())
                    .forEach(half -> deltas.add(JSON.createObjectNode().put("content", half)));
        }
        deltas.get(0).put("role", "assistant");
        return deltas;
    }

    private static ObjectNode deltaOf(ObjectNode call) {
        ObjectNode delta = JSON.createObjectNode();
        delta.putArray("tool_calls").add(call);
        return delta;
    }

    private static List<String> halves(String text) {
        int middle = text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2);
        return List.of(text.substring(0, middle), text.substring(middle));
    }

    private static String finishReason(ObjectNode message) {
        return message.has("tool_calls") ? "tool_calls" : "stop";
    }

    private static ObjectNode envelope(String kind) {
        return JSON.createObjectNode()
                .put("id", "chatcmpl-1")
                .put("object", kind)
                .put("created", 1)
                .put("model", "scripted");
    }

    private static ObjectNode choiceIn(ObjectNode response) {
        return response.putArray("choices").addObject().put("index", 0);
    }

    private static ObjectNode withUsage(ObjectNode response) {
        response.putObject("usage")
                .put("prompt_tokens", 10)
                .put("completion_tokens", 1)
                .put("total_tokens", 11);
        return response;
    }
}
