package io.github.approvalfsm.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;

/** Two applications and a real Redis. */
@Tag("redis")
class ReplicasTest {
    @EnableAutoConfiguration
    @Import(Agent.class)
    static class Application {}

    @Test
    void twoPropertiesMakeAClickAndATypedCommandCountOnAnyReplica() throws Exception {
        String port = freePort();
        Process redis = startRedis(port);
        try (FakeFeishu feishu = Bots.feishu().start();
                ConfigurableApplicationContext owner = replica(feishu, port);
                ConfigurableApplicationContext other = replica(feishu, port)) {
            List.of(owner, other).forEach(replica -> awaitHealth(replica, "UP"));
            feishu.sendCallbacksTo(Bots.address(other, "/feishu/callback"));

            CompletableFuture<Outcome> outcome = Bots.ask(owner, "oc_team", "make");
            FeishuCard card = feishu.chat("oc_team").awaitCard(FeishuCard::hasButtons);
            assertThat(card.click("ou_alice", "Allow").toast("en_us")).isEqualTo("Allowed.");
            assertThat(outcome).succeedsWithin(Bots.PATIENCE).matches(Outcome::isApproved);

            CompletableFuture<Outcome> typed = Bots.ask(owner, "oc_typed", "make");
            String code =
                    feishu.chat("oc_typed").awaitCard(FeishuCard::hasButtons).requestCode();
            feishu.chat("oc_typed").say("ou_alice", "@_user_1 拒绝 " + code + " 明天再说");
            assertThat(typed).succeedsWithin(Bots.PATIENCE).returns("明天再说", Outcome::comment);
            assertThat(feishu.chat("oc_typed").awaitText(text -> true)).contains("Rejected.");

            CompletableFuture<Outcome> unreached = Bots.ask(owner, "oc_unreached", "make");
            String unreachedCode = feishu.chat("oc_unreached")
                    .awaitCard(FeishuCard::hasButtons)
                    .requestCode();

            feishu.chat("oc_team").say("ou_dave", "@_user_1 deploy");
            feishu.chat("oc_team").awaitCard(next -> next.shows("deploy"));
            assertThat(other.getBean(Approvals.class).runsIn("oc_team")).hasSize(1);
            assertThat(other.getBean(Approvals.class).runsIn("oc_typed")).isEmpty();

            feishu.chat("oc_twice").say("ou_dave", "@_user_1 deploy");
            feishu.chat("oc_twice").awaitCard(FeishuCard::hasButtons);
            other.getBean(Approvals.class).runsIn("oc_twice").forEach(ApprovalRun::close);
            feishu.sendCallbacksTo(Bots.address(owner, "/feishu/callback"));
            feishu.chat("oc_twice").deliverAgain();
            // Messages keep their order, so by this answer the copy has been dealt with.
            feishu.chat("oc_twice").say("ou_dave", "@_user_1 approve " + code);
            feishu.chat("oc_twice").awaitText(text -> text.contains("Nothing was decided"));
            owner.getBean(BotEvents.class).refuseMore();
            owner.getBean(BotEvents.class).awaitListeners();
            assertThat(feishu.chat("oc_twice").cards()).hasSize(1);

            redis.destroyForcibly();
            awaitHealth(other, "DEGRADED");
            feishu.sendCallbacksTo(Bots.address(other, "/feishu/callback"));
            feishu.chat("oc_unreached").say("ou_alice", "approve " + unreachedCode);
            feishu.chat("oc_unreached").awaitText(text -> text.contains("cannot reach all its servers"));
            assertThat(unreached).isNotDone();
            assertThat(Bots.get(Bots.address(other, "/actuator/health")).join().statusCode())
                    .isEqualTo(200);
        } finally {
            redis.destroyForcibly();
        }
    }

    @Test
    void onSlackAClickAndATypedCommandCountOnWhicheverSocketGetsThem() throws Exception {
        String port = freePort();
        Process redis = startRedis(port);
        try (FakeSlack slack = Bots.slack().start();
                ConfigurableApplicationContext owner = replica(slack, port);
                ConfigurableApplicationContext other = replica(slack, port)) {
            List.of(owner, other).forEach(replica -> awaitHealth(replica, "UP"));
            await().until(() -> slack.openSockets() == 2);
            Approvals approvals = owner.getBean(Approvals.class);

            // The sockets take turns, so each kind of decision reaches each replica once.
            for (String channel : List.of("CCLICK1", "CCLICK2", "CTYPED1", "CTYPED2")) {
                CompletableFuture<Outcome> outcome =
                        approvals.open(channel, channel, Approvers.of("UALICE")).ask(Bots.request("make"));
                SlackCard card = slack.chat(channel).awaitCard(SlackCard::hasButtons);
                if (channel.startsWith("CCLICK")) {
                    card.click("UALICE", "Allow");
                } else {
                    slack.chat(channel).say("UALICE", "approve " + card.requestCode());
                }
                assertThat(outcome).succeedsWithin(Bots.PATIENCE).matches(Outcome::isApproved);
            }

            // A mention comes twice, here once to each replica.
            SlackChat chat = slack.chat("CTWICE");
            chat.say("UDAVE", "<@UBOT> deploy");
            chat.awaitCard(SlackCard::hasButtons).click("UALICE", "Allow");
            chat.awaitText("APPROVED deploy"::equals);
            assertThat(chat.cards()).hasSize(1);
        } finally {
            redis.destroyForcibly();
        }
    }

    private static Process startRedis(String port) throws IOException {
        return new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static ConfigurableApplicationContext replica(FakeSlack slack, String redisPort) {
        return Bots.start(
                Application.class,
                Bots.onSlack(
                        slack,
                        "--approval-fsm.slack.app-token=" + slack.appToken(),
                        "--management.endpoint.health.show-details=always",
                        "--approval-fsm.redis.url=redis://127.0.0.1:" + redisPort,
                        "--approval-fsm.redis.secret=" + "s".repeat(32)));
    }

    private static ConfigurableApplicationContext replica(FakeFeishu feishu, String redisPort) {
        return Bots.start(
                Application.class,
                Bots.webhook(
                        feishu,
                        "--management.endpoint.health.show-details=always",
                        "--approval-fsm.redis.url=redis://127.0.0.1:" + redisPort,
                        "--approval-fsm.redis.secret=" + "s".repeat(32)));
    }

    private static void awaitHealth(ConfigurableApplicationContext replica, String status) {
        await().atMost(Bots.PATIENCE)
                .untilAsserted(() -> assertThat(Bots.get(Bots.address(replica, "/actuator/health/approvals"))
                                .join()
                                .body())
                        .contains("\"status\":\"" + status + "\""));
    }

    private static String freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return Integer.toString(free.getLocalPort());
        }
    }
}
