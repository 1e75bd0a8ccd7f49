package io.github.approvalfsm.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.ApprovalKit;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a replica's user needs in a real Redis. */
@Tag("redis")
class RightsOfReplicasTest {
    private static final String SECRET = "s".repeat(32);

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private RedisProcess redis;
    private URI asBot;

    @BeforeEach
    void startRedis() throws Exception {
        redis = new RedisProcess();
        redis.start();
        await().until(() -> redis.ask(
                        "ACL",
                        "SETUSER",
                        "bot",
                        "on",
                        ">password",
                        "&approval-fsm:*",
                        "+subscribe",
                        "+publish",
                        "+ping")
                .equals("OK"));
        asBot = URI.create(redis.url().replace("//", "//bot:password@"));
    }

    @AfterEach
    void stopRedis() throws Exception {
        redis.kill();
    }

    @Test
    void theDocumentedRightsSuffice() {
        try (RedisRouter owner = RedisRouter.start(kit.approvals(), asBot, SECRET);
                RedisRouter other = RedisRouter.start(kit.newEngine(), asBot, SECRET);
                ApprovalRun run = kit.approvals().open("run", "team", Approvers.of("alice"))) {
            await().until(() -> owner.isConnected() && other.isConnected());
            kit.routeClicksTo(other::click);
            run.ask(ApprovalRequest.builder("bash").build());

            assertThat(kit.chat("team").awaitPending().approve("alice").isAccepted())
                    .isTrue();
        }
    }

    @Test
    void aUserWhoMayNotPublishIsNeitherConnectedNorSubscribed() throws Exception {
        redis.ask("ACL", "SETUSER", "bot", "-publish");
        try (RedisRouter router = RedisRouter.start(kit.approvals(), asBot, SECRET)) {
            await().until(() -> redis.ask("ACL", "LOG").contains("publish"));
            assertThat(router.isConnected()).isFalse();
            assertThat(redis.ask("PUBSUB", "CHANNELS")).isEmpty();

            redis.ask("ACL", "SETUSER", "bot", "+publish");
            await().until(router::isConnected);
            redis.ask("ACL", "SETUSER", "bot", "-publish");
            await().until(() -> !router.isConnected());
        }
    }
}
