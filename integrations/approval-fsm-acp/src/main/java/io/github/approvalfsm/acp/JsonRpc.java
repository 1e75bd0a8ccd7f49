package io.github.approvalfsm.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * JSON-RPC 2.0 with an agent, one message a line. One thread reads and another writes, so the caller never blocks on a
 * pipe. Only one thread at a time may send and receive, but any may close.
 */
final class JsonRpc {
    static final int LONGEST_LINE = 16 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(AcpAgent.class);
    private static final int MOST_UNSENT = 1000;
    private static final int METHOD_NOT_FOUND = -32601;
    private static final int LOGIN_REQUIRED = -32000;

    /** What a waiting line is counted as beyond its bytes, so that empty lines cannot fill the heap. */
    private static final int LINE_OVERHEAD = 64;

    /** How long the last words of a dead agent are waited for. A child of it may keep its output open for ever. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(LONGEST_LINE)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private final AgentProcess process;
    private final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();
    private final Semaphore roomInBytes = new Semaphore(LONGEST_LINE + LINE_OVERHEAD);
    private final BlockingQueue<JsonNode> unsent = new LinkedBlockingQueue<>(MOST_UNSENT);
    private final Thread reader = AgentProcess.daemon("reader", this::read);
    private final Thread writer = AgentProcess.daemon("writer", this::write);

    /** Why the reader has stopped. It is set after the last line was queued. */
    private volatile @Nullable AcpException readFailure;

    private Duration silenceSinceExit = Duration.ZERO;
    private int lastId;
    private boolean hasSeenStrayLine;

    JsonRpc(AgentProcess process) {
        this.process = process;
        reader.start();
        writer.start();
    }

    static ObjectNode object() {
        return JSON.createObjectNode();
    }

    /** Reads JSON that is part of the source code. */
    static JsonNode constant(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Both sides number their requests, so only a message without a method can be a response. */
    static boolean isResponse(JsonNode message, int id) {
        return !message.has("method") && message.path("id").asInt(-1) == id;
    }

    /** Returns a response's result, or throws its error. */
    static JsonNode resultOf(JsonNode response, String method) {
        if (!response.hasNonNull("error")) {
            return response.path("result");
        }
        int code = response.at("/error/code").asInt();
        String meaning = code == LOGIN_REQUIRED ? ", so it needs a login or a key" : "";
        String message = "the agent failed " + method + " with error " + code + meaning;
        JsonNode error = response.get("error");
        // Some agents give every error the same message, and put its cause into the data.
        String words = Stream.of("/message", "/data", "/data/message", "/data/details")
                .map(place -> error.at(place).asText(""))
                .filter(text -> !text.isBlank())
                .distinct()
                .collect(Collectors.joining(": "));
        throw new AcpException(message, error.toString(), null).explainedBy(words);
    }

    /** Sends a request, and returns its id. */
    int request(String method, JsonNode params) {
        send(object().put("id", ++lastId).put("method", method).set("params", params));
        return lastId;
    }

    void sendNotification(String method, JsonNode params) {
        send(object().put("method", method).set("params", params));
    }

    void respond(JsonNode id, JsonNode result) {
        send(object().<ObjectNode>set("id", id).set("result", result));
    }

    /** Tells the agent that its request is not served. Any other message needs no response. */
    void passOver(JsonNode message) {
        if (message.has("method") && message.has("id")) {
            ObjectNode response = object().set("id", message.get("id"));
            response.putObject("error").put("code", METHOD_NOT_FOUND).put("message", "Method not found");
            send(response);
        }
    }

    boolean hasUnread() {
        return !received.isEmpty();
    }

    /** Returns the next message, or nothing after a stray line or a silence. If none can ever come, it closes and throws. */
    Optional<JsonNode> receive(Duration wait) throws InterruptedException {
        AcpException failure = readFailure;
        byte[] line = failure == null ? received.poll(wait.toNanos(), TimeUnit.NANOSECONDS) : received.poll();
        if (line != null) {
            roomInBytes.release(line.length + LINE_OVERHEAD);
            return parse(new String(line, UTF_8));
        }
        if (failure != null) {
            throw closeFor(failure);
        }
        if (!process.isAlive()) {
            silenceSinceExit = silenceSinceExit.plus(wait);
            if (silenceSinceExit.compareTo(LAST_WORDS) > 0) {
                throw closeFor(process.gone());
            }
        }
        return Optional.empty();
    }

    /** Ends the process and both threads. */
    void close() {
        process.close();
        reader.interrupt();
        writer.interrupt();
    }

    private AcpException closeFor(AcpException failure) {
        close();
        return failure;
    }

    private void send(ObjectNode message) {
        if (!unsent.offer(message.put("jsonrpc", "2.0"))) {
            throw closeFor(process.failure("the agent does not read its input"));
        }
    }

    private Optional<JsonNode> parse(String line) {
        try {
            return Optional.of(JSON.readTree(line));
        } catch (StreamConstraintsException | NumberFormatException pastLimit) {
            // It may be a request, which would wait in vain, or the news of an edit that nobody allowed.
            throw closeFor(process.failure("the agent sent JSON that is nested too deeply, or has too large a value"));
        } catch (JsonProcessingException stray) {
            if (!hasSeenStrayLine) {
                hasSeenStrayLine = true;
                LOG.warn("The agent wrote a line that is not JSON. All such lines are passed over.");
            }
            return Optional.empty();
        }
    }

    private void read() {
        try (InputStream output = process.output()) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int next = output.read(); next >= 0; next = output.read()) {
                if (next == '\n') {
                    roomInBytes.acquire(line.size() + LINE_OVERHEAD);
                    received.add(line.toByteArray());
                    line = new ByteArrayOutputStream();
                } else if (line.size() < LONGEST_LINE) {
                    line.write(next);
                } else {
                    process.noteChildren();
                    readFailure = process.failure("the agent sent a message of over " + (LONGEST_LINE >> 20) + " MB");
                    return;
                }
            }
            readFailure = process.gone();
        } catch (IOException | InterruptedException closed) {
            readFailure = process.gone();
        }
    }

    private void write() {
        try (OutputStream input = process.input()) {
            while (true) {
                input.write(JSON.writeValueAsBytes(unsent.take()));
                input.write('\n');
                input.flush();
            }
        } catch (IOException | InterruptedException closed) {
            // The reader reports an agent that has gone, and a turn's time limit one that has only stopped listening.
        }
    }
}
