package io.github.approvalfsm.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two JVMs and a real Redis. Every click is a signed callback over HTTP, and fails unless answered within 3 s. */
@Tag("redis")
@Timeout(180)
class TwoReplicasTest {
    private static final String ALLOWED = "Allowed.";
    private static final String REJECTED = "Rejected.";
    private static final String DID_NOTHING = "This click decided nothing";
    private static final ThreadLocal<ReplicaProcess> NEXT_HOP = new ThreadLocal<>();

    private final FakeFeishu feishu = FakeFeishu.builder()
            .encryptKey("encrypt key")
            .patience(Duration.ofSeconds(30))
            .start();
    private final ReplicaProcess owner = new ReplicaProcess(feishu);
    private final ReplicaProcess other = new ReplicaProcess(feishu);
    private final ExecutorService people = Executors.newFixedThreadPool(8);
    private RedisProcess redis;

    /** Redis starts last, so every test also shows that a replica can start without it. */
    @BeforeEach
    void startAll() throws Exception {
        feishu.sendCallbacksTo((headers, body) -> NEXT_HOP.get().post(headers, body));
        redis = new RedisProcess();
        owner.start(redis.url());
        other.start(redis.url());
        startRedis();
    }

    @AfterEach
    void stopAll() throws Exception {
        people.shutdownNow();
        owner.kill();
        other.kill();
        redis.kill();
        feishu.close();
    }

    @Test
    void aThousandClicksOnRandomReplicasAreEachDecidedOnce() throws Exception {
        Random random = new Random(7);
        List<Callable<String>> stories = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            String chat = "oc_" + i;
            boolean allows = random.nextBoolean();
            List<ReplicaProcess> draws =
                    random.ints(3, 0, 2).mapToObj(List.of(owner, other)::get).toList();
            stories.add(() -> {
                FeishuCard card = draws.get(0).ask(chat);
                assertThat(click(card, allows ? "Allow" : "Reject", draws.get(1)))
                        .isEqualTo(allows ? ALLOWED : REJECTED);
                assertThat(click(card, allows ? "Reject" : "Allow", draws.get(2)))
                        .contains("already decided");
                return chat + (allows ? " APPROVED" : " REJECTED");
            });
        }
        List<String> expected = new ArrayList<>();
        for (Future<String> story : people.invokeAll(stories)) {
            expected.add(story.get());
        }

        List<String> outcomes = new ArrayList<>(owner.finish());
        outcomes.addAll(other.finish());
        assertThat(outcomes).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void aFrozenOwnerDoesNotApproveWhenItWakesAndADeadOneIsReported() throws Exception {
        FeishuCard card = owner.ask("oc_frozen");
        FeishuCard orphan = owner.ask("oc_dead");

        owner.freeze();
        assertThat(click(card, "Allow", other)).startsWith(DID_NOTHING);
        owner.thaw();
        // This queues behind all that the first click sent, so it would find the request decided.
        assertThat(click(card, "Reject", other)).isEqualTo(REJECTED);

        owner.kill();
        assertThat(click(orphan, "Allow", other)).startsWith(DID_NOTHING);
        assertThat(other.finish()).isEmpty();
    }

    @Test
    void whileRedisIsDownOnlyLocalClicksCountAndThenForwardingResumes() throws Exception {
        FeishuCard foreign = owner.ask("oc_foreign");
        FeishuCard local = owner.ask("oc_local");

        redis.freeze();
        assertThat(click(foreign, "Allow", other))
                .startsWith(DID_NOTHING)
                .contains("Try again")
                .doesNotContain("ask it again");
        redis.kill();
        assertThat(click(foreign, "Allow", other)).startsWith(DID_NOTHING);
        assertThat(click(local, "Allow", owner)).isEqualTo(ALLOWED);

        startRedis();
        assertThat(click(foreign, "Reject", other)).isEqualTo(REJECTED);
        assertThat(owner.finish()).containsExactlyInAnyOrder("oc_local APPROVED", "oc_foreign REJECTED");
    }

    @Test
    void aFrozenOwnerDoesNotActOnATypedCommandWhenItWakes() throws Exception {
        FeishuCard foreign = owner.ask("oc_foreign");
        FeishuCard local = other.ask("oc_local");
        FeishuCard frozen = owner.ask("oc_frozen");

        owner.freeze();
        assertThat(approveIn("oc_frozen", frozen)).contains("cannot reach all its servers");
        assertThat(approveIn("oc_local", local)).endsWith(ALLOWED);
        owner.thaw();
        assertThat(approveIn("oc_foreign", foreign)).endsWith(ALLOWED);

        assertThat(owner.finish()).filteredOn(line -> line.endsWith("APPROVED")).containsExactly("oc_foreign APPROVED");
        assertThat(other.finish()).filteredOn(line -> line.endsWith("APPROVED")).containsExactly("oc_local APPROVED");
    }

    @Test
    void aReplyToACardCountsOnAnyReplica() throws Exception {
        FeishuCard card = owner.ask("oc_other");
        NEXT_HOP.set(other);

        feishu.chat("oc_other").reply(card.messageId(), "ou_alice", "@_user_1 拒绝，先备份");

        assertThat(feishu.chat("oc_other").awaitText(any -> true)).endsWith(REJECTED);
        assertThat(owner.finish()).contains("oc_other REJECTED");
    }

    @Test
    void anAnswerCountsOnAnyReplica() throws Exception {
        assertThat(click(owner.ask("oc_question"), "2. West", other)).isEqualTo("Answered");

        assertThat(owner.finish()).containsExactly("oc_question [West]");
    }

    private String approveIn(String chat, FeishuCard card) {
        NEXT_HOP.set(other);
        feishu.chat(chat).say("ou_alice", "approve " + card.requestCode());
        return feishu.chat(chat).awaitText(any -> true);
    }

    private void startRedis() throws Exception {
        redis.start();
        redis.awaitSubscribed(owner);
        redis.awaitSubscribed(other);
    }

    private String click(FeishuCard card, String button, ReplicaProcess via) {
        NEXT_HOP.set(via);
        return card.click("ou_alice", button).toast("en_us");
    }
}
