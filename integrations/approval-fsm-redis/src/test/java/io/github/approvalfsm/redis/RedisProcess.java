package io.github.approvalfsm.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.stream.Stream;

/** The test's own {@code redis-server}, on a free loopback port that it keeps across restarts. */
final class RedisProcess extends ChildProcess {
    private final String port;

    RedisProcess() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = Integer.toString(free.getLocalPort());
        }
    }

    void start() throws IOException {
        process = new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    String url() {
        return "redis://127.0.0.1:" + port;
    }

    void awaitSubscribed(ReplicaProcess replica) {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> ask(
                                "PUBSUB",
                                "NUMSUB",
                                RedisBroker.CHANNEL_PREFIX + ClickRouter.addressOf(replica.instance()))
                        .endsWith("\n1"));
    }

    String ask(String... command) throws IOException {
        Process client = new ProcessBuilder(
                        Stream.concat(Stream.of("redis-cli", "-h", "127.0.0.1", "-p", port), Stream.of(command))
                                .toList())
                .redirectErrorStream(true)
                .start();
        return new String(client.getInputStream().readAllBytes(), UTF_8).strip();
    }
}
