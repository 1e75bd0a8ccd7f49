package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FakeSlack;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts applications against a stand-in platform, and talks to them. */
final class Bots {
    /** A cold server on a busy machine may take long over its first request. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Bots() {}

    static FakeFeishu.Builder feishu() {
        return FakeFeishu.builder().callbackTimeout(PATIENCE).patience(PATIENCE);
    }

    static List<String> credentials(FakeFeishu feishu, URI baseUrl) {
        return new ArrayList<>(List.of(
                "--approval-fsm.feishu.base-url=" + baseUrl,
                "--approval-fsm.feishu.app-id=" + feishu.appId(),
                "--approval-fsm.feishu.app-secret=" + feishu.appSecret()));
    }

    static List<String> webhook(FakeFeishu feishu, String... more) {
        List<String> arguments = credentials(feishu, feishu.baseUrl());
        arguments.add("--approval-fsm.feishu.verification-token=" + feishu.verificationToken());
        feishu.encryptKey().ifPresent(key -> arguments.add("--approval-fsm.feishu.encrypt-key=" + key));
        arguments.addAll(List.of(more));
        return arguments;
    }

    static FakeSlack.Builder slack() {
        return FakeSlack.builder().callbackTimeout(PATIENCE).patience(PATIENCE);
    }

    static List<String> onSlack(FakeSlack slack, String... more) {
        List<String> arguments = new ArrayList<>(List.of(more));
        arguments.add("--approval-fsm.slack.base-url=" + slack.baseUrl());
        arguments.add("--approval-fsm.slack.bot-token=" + slack.botToken());
        return arguments;
    }

    static ConfigurableApplicationContext start(Class<?> application, List<String> arguments) {
        return SpringApplication.run(application, arguments.toArray(String[]::new));
    }

    static URI address(ApplicationContext bot, String path) {
        return URI.create("http://127.0.0.1:" + bot.getEnvironment().getProperty("local.server.port") + path);
    }

    static ApprovalRequest request(String target) {
        return ApprovalRequest.builder("bash").id("perm-1").target(target).build();
    }

    static CompletableFuture<Outcome> ask(ApplicationContext bot, String chat, String target) {
        return bot.getBean(Approvals.class)
                .open(chat, chat, Approvers.of("ou_alice"))
                .ask(request(target));
    }

    static CompletableFuture<HttpResponse<String>> get(URI address) {
        return HTTP.sendAsync(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
    }

    static int post(URI address, String body) {
        HttpRequest request = HttpRequest.newBuilder(address)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }
}
