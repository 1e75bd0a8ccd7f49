package io.github.approvalfsm.testkit.slack;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's side of one WebSocket (RFC 6455), for text messages. The JDK has only the client's. */
final class WebSocketPeer {
    private static final String GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final Pattern KEY = Pattern.compile("(?i)Sec-WebSocket-Key: *(\\S+)");
    private static final int LAST_FRAME = 0x80;
    private static final int CONTINUATION = 0;
    private static final int TEXT = 1;
    private static final int CLOSE = 8;
    private static final int PING = 9;
    private static final int PONG = 10;
    private static final int LENGTH_IN_TWO_BYTES = 126;
    private static final int LENGTH_IN_EIGHT_BYTES = 127;

    private final DataInputStream in;
    private final DataOutputStream out;

    /** Shakes hands. */
    WebSocketPeer(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        StringBuilder request = new StringBuilder();
        while (request.indexOf("\r\n\r\n") < 0) {
            request.append((char) in.readUnsignedByte());
        }
        Matcher key = KEY.matcher(request);
        if (!key.find()) {
            throw new IOException("not a WebSocket request");
        }
        out.writeBytes("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                + "Sec-WebSocket-Accept: " + proofOf(key.group(1)) + "\r\n\r\n");
        out.flush();
    }

    void send(String text) {
        try {
            write(TEXT, text.getBytes(UTF_8));
        } catch (IOException gone) {
            // The reading thread ends too, and whoever waits for an acknowledgement gets none.
        }
    }

    void readUntilClosed(Consumer<String> receiver) throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        while (true) {
            int head = in.readUnsignedByte();
            int kind = head & 0x0f;
            byte[] payload = readPayload();
            if (kind == CLOSE) {
                write(CLOSE, payload);
                return;
            } else if (kind == PING) {
                write(PONG, payload);
            } else if (kind == TEXT || kind == CONTINUATION) {
                message.write(payload);
                if ((head & LAST_FRAME) != 0) {
                    receiver.accept(message.toString(UTF_8));
                    message.reset();
                }
            }
        }
    }

    private byte[] readPayload() throws IOException {
        int length = in.readUnsignedByte() & 0x7f;
        byte[] payload = new byte
                [switch (length) {
                    case LENGTH_IN_TWO_BYTES -> in.readUnsignedShort();
                    case LENGTH_IN_EIGHT_BYTES -> Math.toIntExact(in.readLong());
                    default -> length;
                }];
        byte[] mask = new byte[4];
        in.readFully(mask);
        in.readFully(payload);
        for (int i = 0; i < payload.length; i++) {
            payload[i] ^= mask[i % mask.length];
        }
        return payload;
    }

    private synchronized void write(int kind, byte[] payload) throws IOException {
        out.write(LAST_FRAME | kind);
        if (payload.length < LENGTH_IN_TWO_BYTES) {
            out.write(payload.length);
        } else if (payload.length <= 0xffff) {
            out.write(LENGTH_IN_TWO_BYTES);
            out.writeShort(payload.length);
        } else {
            out.write(LENGTH_IN_EIGHT_BYTES);
            out.writeLong(payload.length);
        }
        out.write(payload);
        out.flush();
    }

    private static String proofOf(String key) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-1").digest((key + GUID).getBytes(US_ASCII)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM lacks SHA-1", e);
        }
    }
}
