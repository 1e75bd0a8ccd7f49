package io.github.approvalfsm.examples.remoteruntime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Resolution;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpRuntimeTest {
    private static final Resolution VERDICT = new Resolution(
            new RunId("会话/7", "generation"),
            1,
            ApprovalRequest.builder("bash").id("perm-1").build(),
            Decision.REJECT,
            Cause.DECIDED,
            List.of(Operator.of("alice")),
            "not \"now\"",
            Optional.empty(),
            "key-1");

    private HttpServer server;
    private volatile HttpExchange heard;
    private volatile String heardBody;

    @BeforeEach
    void startServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        200 | {"ok":true}                             | ACCEPTED
        200 | {"ok":false,"error":"busy"}             | RETRY
        200 | {"ok":"true"}                           | RETRY
        200 | <html>Sign in</html>                    | RETRY
        500 | {"ok":true}                             | RETRY
        404 | no route                                | RETRY
        200 | {"ok":false,"error":"run_ended"}        | REFUSED
        409 | {"ok":false,"error":"already_resolved"} | REFUSED
        """)
    void onlyAClearYesOrAFinalNoStopsTheRetries(int status, String body, Gateway.Reply reply) {
        assertThat(answering(status, body)
                        .resolve(VERDICT)
                        .toCompletableFuture()
                        .join())
                .isEqualTo(reply);
    }

    @Test
    void theVerdictArrivesWhole() {
        answering(200, "{}").resolve(VERDICT).toCompletableFuture().join();

        assertThat(heard.getRequestURI()).hasPath("/api/verdicts");
        assertThat(heard.getRequestHeaders().getFirst("Idempotency-Key")).isEqualTo("key-1");
        assertThat(heard.getRequestHeaders().getFirst("Authorization")).isEqualTo("Bearer token");
        assertThat(Json.read(heardBody)).isEqualTo(Json.read("""
            {"run_id":"会话/7","request_id":"perm-1","decision":"reject","cause":"decided",
             "comment":"not \\"now\\"","decided_by":["alice"]}"""));
    }

    @Test
    void aRunIdStaysTextInTheUrl() throws Exception {
        assertThat(answering(200, "{\"running\":false}").isRunning("../a&id=b#c"))
                .isFalse();
        assertThat(heard.getRequestURI()).hasToString("/api/runs?id=..%2Fa%26id%3Db%23c");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        200 | <html>Sign in</html>
        503 | {"running":false}
        """)
    void anUnclearAnswerDoesNotMeanThatTheRunEnded(int status, String body) {
        HttpRuntime runtime = answering(status, body);

        assertThatIOException().isThrownBy(() -> runtime.isRunning("r")).withMessageContaining("HTTP " + status);
    }

    @Test
    void aStalledBodyTimesOut() {
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().flush();
        });

        assertThatIOException()
                .isThrownBy(() -> client(Duration.ofMillis(200)).isRunning("r"))
                .withCauseInstanceOf(TimeoutException.class);
    }

    private HttpRuntime answering(int status, String body) {
        server.createContext("/", exchange -> {
            heardBody = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            heard = exchange;
            RuntimeServer.answer(exchange, status, body);
        });
        return client(Duration.ofSeconds(10));
    }

    private HttpRuntime client(Duration timeout) {
        URI baseUrl = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/api/");
        return new HttpRuntime(baseUrl, "token", timeout);
    }
}
