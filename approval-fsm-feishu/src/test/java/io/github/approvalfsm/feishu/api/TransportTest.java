package io.github.approvalfsm.feishu.api;

import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuHold;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TransportTest {
    @AutoClose
    final FakeFeishu feishu = FakeFeishu.start();

    @AutoClose("shutdown")
    final ExecutorService threads = Executors.newFixedThreadPool(2);

    final HttpTransport transport = new HttpTransport(
            HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .executor(threads)
                    .build(),
            feishu.baseUrl().toString(),
            threads);

    @Test
    void callsPastTheLimitWaitWithoutASocketAndAreNeverSentLate() {
        List<FeishuHold> holds = Stream.generate(() -> feishu.holdNext(FeishuCall.TOKEN))
                .limit(HttpTransport.MOST_IN_FLIGHT)
                .toList();
        holds.forEach(hold -> call(Duration.ofMinutes(1)));
        holds.forEach(FeishuHold::awaitEntered);

        var hasty = Stream.generate(() -> call(Duration.ofMillis(100)))
                .limit(10_000)
                .toList();
        var patient = call(Duration.ofMinutes(1));
        assertThat(hasty.stream().map(call -> reply(call.handle((answer, failure) -> failure))))
                .allMatch(NotSent::marks);
        assertThat(feishu.calls(FeishuCall.TOKEN)).isEqualTo(HttpTransport.MOST_IN_FLIGHT);

        holds.forEach(FeishuHold::close);
        assertThat(reply(patient).code()).isPresent();
        assertThat(feishu.calls(FeishuCall.TOKEN)).isEqualTo(HttpTransport.MOST_IN_FLIGHT + 1);
    }

    @Test
    void callsThatTimeOutGiveUpTheirTurn() {
        for (int i = 0; i < 2 * HttpTransport.MOST_IN_FLIGHT; i++) {
            assertThatThrownBy(call(Duration.ZERO)::join)
                    .hasCauseInstanceOf(NotSent.class)
                    .hasRootCauseInstanceOf(TimeoutException.class);
        }

        assertThat(reply(call(Duration.ofMinutes(1))).code()).isPresent();
        assertThat(feishu.calls(FeishuCall.TOKEN)).isEqualTo(1);
    }

    private CompletableFuture<ApiReply> call(Duration limit) {
        return transport.exchange(
                "POST",
                "/open-apis/auth/v3/tenant_access_token/internal",
                null,
                RequestBody.of(Json.object()),
                System.nanoTime() + limit.toNanos());
    }
}
