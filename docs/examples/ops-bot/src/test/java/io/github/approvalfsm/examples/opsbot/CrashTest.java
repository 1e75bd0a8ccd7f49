package io.github.approvalfsm.examples.opsbot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.slack.SlackMessenger;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.SlackCard;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bot in a process of its own is killed with SIGKILL, and the next start ends its card from the audit file. */
class CrashTest {
    private static final Duration SLOW_MACHINE = Duration.ofSeconds(60);
    private static final String COMMAND = "部署 api --to production";

    @Test
    void onFeishu(@TempDir Path folder) throws Exception {
        try (FakeFeishu feishu = FakeFeishu.start()) {
            crashAndRestart(
                    folder, "oc_team", "ou_alice", feishu.baseUrl().toString(), feishu.appId(), feishu.appSecret());

            FeishuCard card = feishu.chat("oc_team").card();
            assertThat(card.hasButtons()).isFalse();
            assertThat(card.text("en_us")).contains(COMMAND, "restarted");
        }
    }

    @Test
    void onSlack(@TempDir Path folder) throws Exception {
        try (FakeSlack slack = FakeSlack.start()) {
            crashAndRestart(folder, "CTEAM", "UALICE", slack.baseUrl().toString(), slack.botToken());

            SlackCard card = slack.chat("CTEAM").card();
            assertThat(card.hasButtons()).isFalse();
            assertThat(card.text()).contains(COMMAND, "restarted");
        }
    }

    private static void crashAndRestart(Path folder, String chat, String approver, String... platform)
            throws Exception {
        AuditFile audit = new AuditFile(folder.resolve("audit.jsonl"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DoomedBot.class.getName(),
                audit.path().toString(),
                chat,
                approver));
        command.addAll(List.of(platform));
        Process bot = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            await().atMost(SLOW_MACHINE)
                    .ignoreExceptions()
                    .until(() -> Files.readString(audit.path()).contains("CardPosted"));
        } finally {
            bot.destroyForcibly().waitFor();
        }
        Files.writeString(audit.path(), "\n{\"type\":\"Asked\",\"at", StandardOpenOption.APPEND);

        try (Approvals later =
                Approvals.builder(messenger(List.of(platform))).listener(audit).build()) {
            assertThat(audit.endLeftCards(later)).map(CompletableFuture::join).containsExactly(LeftCard.Result.ENDED);
        }
        try (Approvals third = Approvals.builder(messenger(List.of(platform))).build()) {
            assertThat(audit.endLeftCards(third)).isEmpty();
        }
    }

    /** Takes the fake's address, and then Slack's token or Feishu's id and secret. */
    private static Messenger messenger(List<String> platform) {
        URI fake = URI.create(platform.get(0));
        return platform.size() == 2
                ? SlackMessenger.builder(platform.get(1)).baseUrl(fake).build()
                : FeishuMessenger.builder(platform.get(1), platform.get(2))
                        .baseUrl(fake)
                        .build();
    }

    static final class DoomedBot {
        private DoomedBot() {}

        public static void main(String[] args) throws InterruptedException {
            Approvals.builder(messenger(List.of(args).subList(3, args.length)))
                    .listener(new AuditFile(Path.of(args[0])))
                    .build()
                    .open("release", args[1], Approvers.of(args[2]))
                    .askAndWait(ApprovalRequest.builder("shell")
                            .argument("command", COMMAND)
                            .build());
        }
    }
}
