package io.github.approvalfsm.examples.remoteruntime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.Resolution;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** The runtime over HTTP. It never retries: the engine does that. */
final class HttpRuntime implements AgentRuntime {
    private static final Set<String> FINAL_ERRORS = Set.of("unknown_request", "already_resolved", "run_ended");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String baseUrl;
    private final String token;
    private final Duration timeout;

    /** Make {@code timeout} longer than the engine's 3 s, since a late confirmation still counts. */
    HttpRuntime(URI baseUrl, String token, Duration timeout) {
        this.baseUrl = baseUrl.toString().replaceFirst("/+$", "");
        this.token = token;
        this.timeout = timeout;
    }

    @Override
    public CompletionStage<Reply> resolve(Resolution resolution) {
        HttpRequest.Builder post = request("/verdicts")
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", resolution.idempotencyKey())
                .POST(HttpRequest.BodyPublishers.ofString(bodyOf(resolution)));
        return exchange(post).thenApply(HttpRuntime::replyOf);
    }

    /** HTTP 200 says only that the runtime answered. Whatever is not a clear yes or a final no is tried again. */
    private static Reply replyOf(Answer response) {
        JsonNode body = Json.read(response.body());
        if (response.statusCode() == 200 && body.path("ok").booleanValue()) {
            return Reply.ACCEPTED;
        }
        return FINAL_ERRORS.contains(body.path("error").asText()) ? Reply.REFUSED : Reply.RETRY;
    }

    private static String bodyOf(Resolution resolution) {
        ObjectNode body = Json.object()
                .put("run_id", resolution.runKey())
                .put("request_id", resolution.requestId())
                .put("decision", resolution.decision().name().toLowerCase(Locale.ROOT))
                .put("cause", resolution.cause().name().toLowerCase(Locale.ROOT))
                .put("comment", resolution.comment());
        resolution.decidedBy().stream().map(Operator::id).forEach(body.putArray("decided_by")::add);
        return body.toString();
    }

    @Override
    public boolean isRunning(String runId) throws IOException, InterruptedException {
        Answer response;
        try {
            response = exchange(request("/runs?id=" + URLEncoder.encode(runId, UTF_8)))
                    .get();
        } catch (ExecutionException e) {
            throw new IOException("the runtime did not answer", e.getCause());
        }
        JsonNode running = Json.read(response.body()).path("running");
        // Taking a proxy's error page for "ended" would drop the request, and its agent would wait for ever.
        if (response.statusCode() != 200 || !running.isBoolean()) {
            throw new IOException("the runtime did not say whether the run goes on: HTTP " + response.statusCode());
        }
        return running.booleanValue();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(baseUrl + path)).header("Authorization", "Bearer " + token);
    }

    /**
     * The client's own timeout ends at the headers, so a stalled body would hold its connection for good. And its own
     * future ends on the common pool, which other code may have blocked, so the answer is taken from the body.
     */
    private CompletableFuture<Answer> exchange(HttpRequest.Builder request) {
        CompletableFuture<Answer> answer = new CompletableFuture<>();
        CompletableFuture<?> call = client.sendAsync(
                request.build(),
                info -> HttpResponse.BodySubscribers.mapping(
                        HttpResponse.BodySubscribers.ofString(UTF_8),
                        body -> answer.complete(new Answer(info.statusCode(), body))));
        var unused = call.handle((response, failure) -> failure != null && answer.completeExceptionally(failure));
        return answer.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS).whenComplete((response, failure) -> {
            if (failure != null) {
                call.cancel(true);
            }
        });
    }

    private record Answer(int statusCode, String body) {}
}
