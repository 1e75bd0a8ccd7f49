package io.github.approvalfsm.springboot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A bot in a JVM of its own. It has none of the optional libraries, so this also shows that they are optional. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no SIGTERM")
@Timeout(180)
class ShutdownTest {
    private static final Pattern OPTIONAL = Pattern.compile(
            "oapi|lettuce|approval-fsm-redis|webflux|reactor|actuator|spring-boot-(health|micrometer)|micrometer-core");

    @EnableAutoConfiguration
    @RestController
    static class Application {
        private final Approvals approvals;

        Application(Approvals approvals) {
            this.approvals = approvals;
        }

        /** It replies only when the engine has nothing else to wait for, as a slow agent would. */
        @EventListener
        void slowAgent(FeishuMessageEvent message) throws InterruptedException {
            Outcome outcome = message.openRun(Approvers.of("ou_alice")).askAndWait(Bots.request(message.text()));
            await().until(() -> approvals.stats().closingRuns() == 0);
            message.reply(outcome.kind() + " " + message.text());
        }

        @GetMapping("/agent")
        String agent() throws InterruptedException {
            try (ApprovalRun run = approvals.open("web", "oc_web", Approvers.of("ou_alice"))) {
                return run.askAndWait(Bots.request("make")).cause().name();
            }
        }

        public static void main(String[] args) {
            String port = SpringApplication.run(Application.class, args)
                    .getEnvironment()
                    .getProperty("local.server.port");
            System.out.println("http://127.0.0.1:" + port);
        }
    }

    @Test
    void sigtermEndsTheProcessWhileAgentsWaitAndTheirLastRepliesArrive() throws Exception {
        try (FakeFeishu feishu = Bots.feishu().start()) {
            // If Spring waited for the agents at all, it would wait for an hour.
            Process bot = start(Bots.webhook(
                    feishu, "--spring.lifecycle.timeout-per-shutdown-phase=1h", "--approval-fsm.timings.linger=1ms"));
            try {
                URI address = URI.create(bot.inputReader(UTF_8)
                        .lines()
                        .filter(line -> line.startsWith("http"))
                        .findFirst()
                        .orElseThrow());
                feishu.sendCallbacksTo(address.resolve("/feishu/callback"));
                var webRequest = Bots.get(address.resolve("/agent"));
                feishu.chat("oc_listener").say("ou_dave", "@_user_1 deploy");
                List<String> chats = List.of("oc_web", "oc_listener");
                chats.forEach(chat -> feishu.chat(chat).awaitCard(FeishuCard::hasButtons));

                bot.toHandle().destroy();

                assertThat(bot.waitFor(Bots.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                        .as("the process ended")
                        .isTrue();
                assertThat(webRequest.join().body()).isEqualTo("SHUTDOWN");
                for (String chat : chats) {
                    FeishuCard card = feishu.chat(chat).card();
                    assertThat(card.hasButtons()).isFalse();
                    assertThat(card.text("en_us")).containsIgnoringCase("restart");
                }
                assertThat(feishu.chat("oc_listener").texts()).containsExactly("CANCELLED deploy");
            } finally {
                bot.destroyForcibly();
            }
        }
    }

    private static Process start(List<String> arguments) throws IOException {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !OPTIONAL.matcher(entry).find())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classPath,
                Application.class.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }
}
