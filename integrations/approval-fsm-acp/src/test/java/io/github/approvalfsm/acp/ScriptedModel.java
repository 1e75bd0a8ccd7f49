package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedAgent.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * A model on loopback that follows a script, in the four streaming protocols that the real agents speak. When the script
 * is over, it answers {@link #DONE}.
 */
final class ScriptedModel implements AutoCloseable {
    static final String DONE = "All done.";

    /** One reply of the model: some words, and then a call. The input of a tool that takes free text is a string. */
    record Step(String words, String tool, JsonNode input) {
        static Step call(String tool, JsonNode input) {
            return new Step("", tool, input);
        }

        Step saying(String explanation) {
            return new Step(explanation, tool, input);
        }

        boolean isCall() {
            return !tool.isEmpty();
        }
    }

    private static final Step ANSWER = new Step(DONE, "", JsonRpc.object());

    private final HttpServer server;
    private final Queue<Step> script = new ConcurrentLinkedQueue<>();
    private final List<String> conversations = new CopyOnWriteArrayList<>();
    private final List<String> paths = new CopyOnWriteArrayList<>();

    private volatile String error = "";

    ScriptedModel() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::respond);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void add(List<Step> steps) {
        script.addAll(steps);
    }

    /** Refuses every later request, as a provider does when an account has run dry. */
    void failWith(String message) {
        error = node("{'type':'error','error':{'type':'invalid_request_error','message':'" + message + "'}}")
                .toString();
    }

    /** Returns the body of the latest request that took a step of the script. */
    String lastHeard() {
        return conversations.get(conversations.size() - 1);
    }

    List<String> requestedPaths() {
        return paths;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void respond(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            paths.add(path);
            if (!error.isEmpty() && !body.isEmpty()) {
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(400, 0);
                exchange.getResponseBody().write(error.getBytes(UTF_8));
                return;
            }
            Step step = isSideRequest(body) ? ANSWER : next(body);
            String id = String.valueOf(paths.size());
            String events;
            if (path.endsWith("/messages")) {
                events = named(anthropic(step, id));
            } else if (path.endsWith("/responses")) {
                events = named(responses(step, id));
            } else if (path.endsWith(":streamGenerateContent")) {
                events = "data: " + gemini(step) + "\n\n";
            } else if (path.endsWith("/chat/completions")) {
                events = "data: " + chatCompletion(step, id) + "\n\ndata: [DONE]\n\n";
            } else {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(events.getBytes(UTF_8));
        }
    }

    /** Agents also ask their model for a title, or to guess what the person will type next. */
    private static boolean isSideRequest(String body) throws IOException {
        JsonNode request = new ObjectMapper().readTree(body);
        return request.findValues("tools").stream().allMatch(JsonNode::isEmpty)
                || request.at("/text/format").isObject()
                || body.contains("[SUGGESTION MODE");
    }

    private Step next(String body) {
        conversations.add(body);
        Step step = script.poll();
        return step == null ? ANSWER : step;
    }

    private static List<ObjectNode> anthropic(Step step, String id) {
        List<ObjectNode> events = new ArrayList<>();
        events.add(node("{'type':'message_start','message':{'id':'m" + id + "','type':'message','role':'assistant',"
                + "'model':'scripted','content':[],'usage':{'input_tokens':1,'output_tokens':1}}}"));
        if (!step.words.isEmpty()) {
            addBlock(
                    events,
                    "{'type':'text','text':''}",
                    node("{'type':'text_delta'}").put("text", step.words));
        }
        if (step.isCall()) {
            addBlock(
                    events,
                    "{'type':'tool_use','id':'call_" + id + "','name':'" + step.tool + "','input':{}}",
                    node("{'type':'input_json_delta'}").put("partial_json", step.input.toString()));
        }
        String reason = step.isCall() ? "tool_use" : "end_turn";
        events.add(
                node("{'type':'message_delta','delta':{'stop_reason':'" + reason + "'},'usage':{'output_tokens':1}}"));
        events.add(node("{'type':'message_stop'}"));
        return events;
    }

    private static void addBlock(List<ObjectNode> events, String start, ObjectNode delta) {
        int index = events.size() / 3;
        events.add(node("{'type':'content_block_start','content_block':" + start + "}")
                .put("index", index));
        events.add(node("{'type':'content_block_delta'}").put("index", index).set("delta", delta));
        events.add(node("{'type':'content_block_stop'}").put("index", index));
    }

    private static List<ObjectNode> responses(Step step, String id) {
        List<ObjectNode> events = new ArrayList<>();
        events.add(node("{'type':'response.created','response':{'id':'r" + id + "'}}"));
        if (!step.words.isEmpty()) {
            ObjectNode message = node("{'type':'message','role':'assistant','id':'m" + id + "','content':[]}");
            events.add(node("{'type':'response.output_item.added'}").set("item", message.deepCopy()));
            events.add(node("{'type':'response.output_text.delta'}").put("delta", step.words));
            message.withArray("content").add(node("{'type':'output_text'}").put("text", step.words));
            events.add(node("{'type':'response.output_item.done'}").set("item", message));
        }
        if (step.isCall()) {
            ObjectNode call = step.input.isTextual()
                    ? node("{'type':'custom_tool_call'}").put("input", step.input.asText())
                    : node("{'type':'function_call'}").put("arguments", step.input.toString());
            String[] name = step.tool.split("\\.", -1);
            call.put("call_id", "call_" + id).put("name", name[name.length - 1]);
            events.add(node("{'type':'response.output_item.done'}")
                    .set("item", name.length > 1 ? call.put("namespace", name[0]) : call));
        }
        events.add(node("{'type':'response.completed','response':{'id':'r" + id + "'}}"));
        return events;
    }

    private static ObjectNode gemini(Step step) {
        ObjectNode response = node("{'candidates':[{'content':{'role':'model','parts':[]},'finishReason':'STOP'}]}");
        ArrayNode parts = response.withArray("/candidates/0/content/parts");
        if (!step.words.isEmpty()) {
            parts.addObject().put("text", step.words);
        }
        if (step.isCall()) {
            parts.addObject().putObject("functionCall").put("name", step.tool).set("args", step.input);
        }
        return response;
    }

    private static ObjectNode chatCompletion(Step step, String id) {
        ObjectNode chunk = node("{'id':'c" + id + "','object':'chat.completion.chunk','created':1,'model':'scripted'}");
        ObjectNode delta = chunk.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", step.isCall() ? "tool_calls" : "stop")
                .putObject("delta")
                .put("role", "assistant")
                .put("content", step.words);
        if (step.isCall()) {
            ObjectNode call = node("{'index':0,'id':'call_" + id + "','type':'function'}");
            call.putObject("function").put("name", step.tool).put("arguments", step.input.toString());
            delta.putArray("tool_calls").add(call);
        }
        return chunk;
    }

    private static String named(List<ObjectNode> events) {
        return events.stream()
                .map(event -> "event: " + event.get("type").asText() + "\ndata: " + event + "\n\n")
                .collect(Collectors.joining());
    }

    static ObjectNode node(String text) {
        return (ObjectNode) json(text);
    }
}
