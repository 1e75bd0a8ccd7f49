package io.github.approvalfsm.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Drives a {@link ReplicaServer} in a JVM of its own. */
final class ReplicaProcess extends ChildProcess {
    /** After this long Feishu would show an error in place of the toast. */
    private static final Duration CALLBACK_LIMIT = Duration.ofSeconds(3);

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final FakeFeishu feishu;
    private URI address;
    private String instance;

    ReplicaProcess(FakeFeishu feishu) {
        this.feishu = feishu;
    }

    void start(String redisUrl) throws IOException {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m",
                "-Dsun.net.httpserver.nodelay=true",
                "-cp",
                System.getProperty("java.class.path"),
                ReplicaServer.class.getName());
        java.environment()
                .putAll(Map.of(
                        "FEISHU_URL", feishu.baseUrl().toString(),
                        "APP_ID", feishu.appId(),
                        "APP_SECRET", feishu.appSecret(),
                        "TOKEN", feishu.verificationToken(),
                        "ENCRYPT_KEY", feishu.encryptKey().orElseThrow(),
                        "REDIS_URL", redisUrl,
                        "SHARED_SECRET", "s".repeat(32)));
        process = java.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String[] ready = process.inputReader(UTF_8).readLine().split(" ", 2);
        address = URI.create("http://127.0.0.1:" + ready[0]);
        instance = ready[1];
    }

    String instance() {
        return instance;
    }

    /** Opens a run on this replica, and returns its card. */
    FeishuCard ask(String chat) throws IOException {
        synchronized (this) {
            process.outputWriter(UTF_8).append(chat).append('\n').flush();
        }
        return feishu.chat(chat).awaitCard(FeishuCard::hasButtons);
    }

    FeishuAnswer post(Map<String, String> headers, byte[] body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .timeout(CALLBACK_LIMIT)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::header);
        HttpResponse<String> response = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return FeishuAnswer.of(response.statusCode(), response.body());
    }

    /** Shuts it down, and returns each chat with its outcome. They fit in the pipe, so they can wait until now. */
    List<String> finish() throws IOException, InterruptedException {
        process.outputWriter(UTF_8).close();
        assertThat(process.waitFor(60, TimeUnit.SECONDS))
                .as("no thread is left")
                .isTrue();
        return process.inputReader(UTF_8).lines().toList();
    }
}
