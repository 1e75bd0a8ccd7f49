package io.github.approvalfsm.springboot;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.lark.oapi.google.protobuf.ByteString;
import com.lark.oapi.ws.pb.Pbbp2;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Feishu's end of one long connection, on loopback: it names the socket's address, and delivers events through it. It
 * passes API calls on to a {@link FakeFeishu}, so that one base URL serves both.
 */
final class SocketEndpoint implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 30_000;
    private static final int DATA = 1;
    private static final int WHOLE_BINARY_MESSAGE = 0x82;
    private static final int CLOSE = 0x88;
    private static final int LENGTH_IN_TWO_BYTES = 126;
    private static final String WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final Pattern KEY = Pattern.compile("(?i)Sec-WebSocket-Key: (\\S+)");

    private final ServerSocket sockets;
    private final HttpServer http;
    private volatile String answer;
    private Socket socket;
    private int delivered;

    SocketEndpoint(FakeFeishu feishu) throws IOException {
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        sockets = new ServerSocket(0, 1, loopback);
        sockets.setSoTimeout(PATIENCE_MILLIS);
        answer = """
                {"code":0,"data":{"URL":"ws://127.0.0.1:%d/ws?device_id=1&service_id=1","ClientConfig":
                 {"ReconnectCount":0,"ReconnectInterval":3600,"ReconnectNonce":3600,"PingInterval":3600}}}""".formatted(sockets.getLocalPort());
        http = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        http.createContext("/callback/ws/endpoint", exchange -> {
            try (exchange) {
                byte[] body = answer.getBytes(UTF_8);
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        http.createContext("/open-apis", exchange -> {
            try (exchange) {
                passOn(exchange, feishu.baseUrl());
            }
        });
        http.start();
    }

    private static void passOn(HttpExchange exchange, URI api) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(api.resolve(exchange.getRequestURI()))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()));
        for (String name : List.of("Authorization", "Content-Type")) {
            exchange.getRequestHeaders().getOrDefault(name, List.of()).forEach(value -> request.header(name, value));
        }
        HttpResponse<byte[]> response = Bots.HTTP
                .sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        exchange.sendResponseHeaders(response.statusCode(), response.body().length);
        exchange.getResponseBody().write(response.body());
    }

    URI baseUrl() {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort());
    }

    void refuseWith(int code, String message) {
        answer = "{\"code\":" + code + ",\"msg\":\"" + message + "\"}";
    }

    void awaitConnection() throws IOException, NoSuchAlgorithmException {
        socket = sockets.accept();
        socket.setSoTimeout(PATIENCE_MILLIS);
        DataInputStream in = new DataInputStream(socket.getInputStream());
        StringBuilder request = new StringBuilder();
        while (request.indexOf("\r\n\r\n") < 0) {
            request.append((char) in.readUnsignedByte());
        }
        String key = KEY.matcher(request).results().findFirst().orElseThrow().group(1);
        byte[] proof = MessageDigest.getInstance("SHA-1").digest((key + WEBSOCKET_GUID).getBytes(US_ASCII));
        String response = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                + "Sec-WebSocket-Accept: " + Base64.getEncoder().encodeToString(proof) + "\r\n\r\n";
        socket.getOutputStream().write(response.getBytes(US_ASCII));
    }

    synchronized FeishuAnswer deliver(byte[] event) {
        Pbbp2.Frame.Builder frame = Pbbp2.Frame.newBuilder()
                .setSeqID(++delivered)
                .setLogID(delivered)
                .setService(1)
                .setMethod(DATA)
                .setPayload(ByteString.copyFrom(event));
        Map.of("type", "event", "message_id", "m" + delivered, "trace_id", "t", "sum", "1", "seq", "0")
                .forEach((key, value) ->
                        frame.addHeaders(Pbbp2.Header.newBuilder().setKey(key).setValue(value)));
        try {
            write(frame.build().toByteArray());
            Pbbp2.Frame reply;
            do {
                reply = Pbbp2.Frame.parseFrom(read());
            } while (reply.getMethod() != DATA);
            JsonNode response = new ObjectMapper().readTree(reply.getPayload().toByteArray());
            byte[] body = Base64.getDecoder().decode(response.path("data").asText(""));
            return FeishuAnswer.of(response.path("code").asInt(), new String(body, UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads on, past any ping, until the client says that it is leaving. */
    void awaitGoodbye() throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        while (in.readUnsignedByte() != CLOSE) {
            readPayload(in);
        }
    }

    /** Every event is between 126 bytes and 64 KB. */
    private void write(byte[] message) throws IOException {
        DataOutputStream out = new DataOutputStream(socket.getOutputStream());
        out.write(WHOLE_BINARY_MESSAGE);
        out.write(LENGTH_IN_TWO_BYTES);
        out.writeShort(message.length);
        out.write(message);
    }

    private byte[] read() throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        in.readUnsignedByte();
        return readPayload(in);
    }

    private static byte[] readPayload(DataInputStream in) throws IOException {
        int length = in.readUnsignedByte() & 0x7f;
        byte[] message = new byte[length == LENGTH_IN_TWO_BYTES ? in.readUnsignedShort() : length];
        byte[] mask = in.readNBytes(4);
        in.readFully(message);
        for (int i = 0; i < message.length; i++) {
            message[i] ^= mask[i % 4];
        }
        return message;
    }

    @Override
    public void close() throws IOException {
        http.stop(0);
        sockets.close();
        if (socket != null) {
            socket.close();
        }
    }
}
