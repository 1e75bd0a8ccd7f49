package io.github.approvalfsm.benchmarks;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** A Feishu bot with an HTTP webhook and an HTTP gateway, and the platform and runtime that it talks to. */
final class LoopbackBot implements AutoCloseable {
    private static final String ENCRYPT_KEY = "benchmark-encrypt-key";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    // First, because it switches off the delay of small writes for every later HttpServer.
    final FakeFeishu feishu = FakeFeishu.builder()
            .encryptKey(ENCRYPT_KEY)
            .callbackTimeout(PATIENCE)
            .patience(PATIENCE)
            .start();
    final Approvals approvals;

    /** The idempotency keys of the verdicts that reached the runtime. */
    final Set<String> verdicts = ConcurrentHashMap.newKeySet();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(threads)
            .build();
    private final HttpServer runtime = serve(this::takeVerdict);
    private final HttpServer webhook;

    LoopbackBot(UnaryOperator<Approvals.Builder> settings) {
        FeishuMessenger messenger = FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
                .baseUrl(feishu.baseUrl())
                .build();
        approvals = settings.apply(
                        Approvals.builder(new WithoutLimits(messenger)).gateway(this::postVerdict))
                .build();
        FeishuCallbacks callbacks = FeishuCallbacks.builder(approvals::click)
                .verificationToken(feishu.verificationToken())
                .encryptKey(ENCRYPT_KEY)
                .build();
        webhook = serve(exchange -> answerCallback(callbacks, exchange));
        feishu.sendCallbacksTo(addressOf(webhook));
    }

    /** Takes a new run through one approval, and returns the nanoseconds from the click to its toast and outcome. */
    long approve(long number) {
        String chat = Sample.chat(number);
        try (ApprovalRun run = approvals.open(Sample.runKey(number), chat, Sample.APPROVERS)) {
            CompletableFuture<Outcome> outcome = run.ask(Sample.request(number));
            FeishuCard card = feishu.chat(chat).awaitCard(any -> true);
            String allow = card.buttons("en_us").get(0);
            long start = System.nanoTime();
            FeishuAnswer answer = card.click(Sample.PERSON, allow);
            Checks.require(answer.errorCode().isEmpty(), "the webhook answers the click");
            boolean approved = outcome.copy()
                    .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .isApproved();
            long nanos = System.nanoTime() - start;
            Checks.require(approved, "the request is approved");
            return nanos;
        }
    }

    private CompletionStage<Gateway.Reply> postVerdict(Resolution resolution) {
        HttpRequest request = HttpRequest.newBuilder(addressOf(runtime))
                .header("Idempotency-Key", resolution.idempotencyKey())
                .POST(HttpRequest.BodyPublishers.ofString(resolution.requestId() + " " + resolution.decision()))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> response.statusCode() == 200 ? Gateway.Reply.ACCEPTED : Gateway.Reply.RETRY);
    }

    private void takeVerdict(HttpExchange exchange) throws IOException {
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
        verdicts.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
        respond(exchange, 200, "{}");
    }

    private static void answerCallback(FeishuCallbacks callbacks, HttpExchange exchange) throws IOException {
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
        FeishuCallbacks.Response response =
                callbacks.handle(headers, exchange.getRequestBody().readAllBytes());
        respond(exchange, response.status(), response.body());
    }

    private static void respond(HttpExchange exchange, int status, String json) throws IOException {
        try (exchange) {
            byte[] body = json.getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private HttpServer serve(HttpHandler handler) {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/", handler);
            server.setExecutor(threads);
            server.start();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static URI addressOf(HttpServer server) {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    /** Otherwise the budget would hold the rate at Feishu's limits, and the bot's own speed would not show. */
    private record WithoutLimits(Messenger binding) implements Messenger {
        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            return binding.send(chat, idempotencyKey, view);
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            return binding.update(cardId, view);
        }
    }

    @Override
    public void close() {
        approvals.close();
        webhook.stop(0);
        runtime.stop(0);
        feishu.close();
        threads.shutdownNow();
    }
}
