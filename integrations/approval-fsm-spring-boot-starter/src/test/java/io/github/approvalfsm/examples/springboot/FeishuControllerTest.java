package io.github.approvalfsm.examples.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

class FeishuControllerTest {
    @SpringBootApplication(proxyBeanMethods = false)
    static class Bot {}

    @Test
    void takesASignedClickAndClosesItsCardsAtShutdown() throws Exception {
        // The first request to a cold server may take long on a busy machine.
        try (FakeFeishu feishu = FakeFeishu.builder()
                .encryptKey("key")
                .callbackTimeout(Duration.ofSeconds(30))
                .start()) {
            try (ConfigurableApplicationContext bot = start(feishu)) {
                URI address = URI.create("http://127.0.0.1:"
                        + bot.getEnvironment().getProperty("local.server.port") + "/feishu/callback");
                feishu.sendCallbacksTo(address);
                assertThat(feishu.verifyUrl("ping").body()).contains("ping");
                assertThat(post(address, "{}")).isEqualTo(401);
                assertThat(post(address, " ".repeat(FeishuCallbacks.MAX_BODY_BYTES + 1)))
                        .isEqualTo(413);

                Approvals approvals = bot.getBean(Approvals.class);
                CompletableFuture<Outcome> outcome = ask(approvals, "oc_team");
                FeishuAnswer answer =
                        feishu.chat("oc_team").awaitCard(FeishuCard::hasButtons).click("ou_alice", "Allow");
                assertThat(answer.toast("zh_cn")).isEqualTo("已允许。");
                assertThat(outcome.get(10, TimeUnit.SECONDS).isApproved()).isTrue();

                ask(approvals, "oc_idle");
                feishu.chat("oc_idle").awaitCard(FeishuCard::hasButtons);
            }
            assertThat(feishu.chat("oc_idle").card().hasButtons()).isFalse();
        }
    }

    private static ConfigurableApplicationContext start(FakeFeishu feishu) {
        return SpringApplication.run(
                Bot.class,
                "--spring.main.banner-mode=off",
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--feishu.base-url=" + feishu.baseUrl(),
                "--feishu.app-id=" + feishu.appId(),
                "--feishu.app-secret=" + feishu.appSecret(),
                "--feishu.verification-token=" + feishu.verificationToken(),
                "--feishu.encrypt-key=" + feishu.encryptKey().orElseThrow());
    }

    private static CompletableFuture<Outcome> ask(Approvals approvals, String chat) {
        ApprovalRun run = approvals.open("run in " + chat, chat, Approvers.of("ou_alice"));
        return run.ask(ApprovalRequest.builder("bash").target("rm -rf build").build());
    }

    private static int post(URI address, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(address)
                .version(HttpClient.Version.HTTP_1_1)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
