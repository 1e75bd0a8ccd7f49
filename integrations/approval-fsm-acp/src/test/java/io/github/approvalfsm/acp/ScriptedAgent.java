package io.github.approvalfsm.acp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The agent's end of the wire, which a test plays line by line. The client starts a real process: a shell that joins
 * its input and output to two named pipes. JSON is written with single quotes here.
 */
final class ScriptedAgent implements AutoCloseable {
    static final int EXIT_CODE = 7;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path folder;
    private final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    InputStream fromClient;
    OutputStream toClient;

    ScriptedAgent(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        assertThat(new ProcessBuilder("mkfifo", "in", "out")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    /**
     * The shell runs {@code first} in the agent's folder, and exits once the test calls {@link #exit}. It ignores the last
     * words, without which it could not play Gemini CLI.
     */
    List<String> command(String first) {
        String relay = "exec 3<&0; cat <&3 >\"$0/in\" 2>&- & cat \"$0/out\"; exit " + EXIT_CODE;
        return List.of("sh", "-c", first + "\n" + relay, folder.toString(), "gemini", "--acp");
    }

    /** Blocks until the client has started the shell. */
    void connect() throws IOException {
        fromClient = new FileInputStream(folder.resolve("in").toFile());
        toClient = new FileOutputStream(folder.resolve("out").toFile());
    }

    void listen() {
        AgentProcess.daemon("script", () -> {
                    try (BufferedReader lines = new BufferedReader(new InputStreamReader(fromClient, UTF_8))) {
                        lines.lines().forEach(received::add);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .start();
    }

    /** A killed process whose parent has gone stays in the table until the system reaps it, but has no program. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean hasMessage() {
        return !received.isEmpty();
    }

    JsonNode next() throws Exception {
        String line = received.poll(30, TimeUnit.SECONDS);
        assertThat(line).as("a message from the client").isNotNull();
        return JSON.readTree(line);
    }

    JsonNode expect(String method) throws Exception {
        JsonNode message = next();
        assertThat(message.path("method").asText()).as(message.toString()).isEqualTo(method);
        return message;
    }

    /** Takes the next request, responds to it, and returns its parameters. */
    JsonNode serve(String method, String result) throws Exception {
        JsonNode request = expect(method);
        respond(request, result);
        return request.get("params");
    }

    void respond(JsonNode request, String result) throws IOException {
        send("{'jsonrpc':'2.0','id':" + request.get("id") + ",'result':" + result + "}");
    }

    void request(int id, String method, String params) throws IOException {
        send("{'jsonrpc':'2.0','id':" + id + ",'method':'" + method + "','params':" + params + "}");
    }

    void update(String type, String fields) throws IOException {
        send("{'jsonrpc':'2.0','method':'session/update','params':{'sessionId':'s','update':{'sessionUpdate':'" + type
                + "'," + fields + "}}}");
    }

    void say(String text) throws IOException {
        update("agent_message_chunk", "'content':{'type':'text','text':'" + text + "'}");
    }

    void send(String json) throws IOException {
        write(json(json) + "\n");
    }

    void write(String raw) throws IOException {
        toClient.write(raw.getBytes(UTF_8));
    }

    void exit() throws IOException {
        toClient.close();
    }

    @Override
    public void close() throws IOException {
        if (toClient != null) {
            exit();
        }
    }
}
