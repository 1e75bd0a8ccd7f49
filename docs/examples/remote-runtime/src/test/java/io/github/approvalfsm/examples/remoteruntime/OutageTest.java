package io.github.approvalfsm.examples.remoteruntime;

import static io.github.approvalfsm.examples.remoteruntime.Events.CHAT;
import static io.github.approvalfsm.examples.remoteruntime.Events.requested;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.examples.remoteruntime.RuntimeServer.Mood;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real threads, real time and real sockets, with the runtime in a second process. Alice clicks once in each test. */
class OutageTest {
    private static RuntimeProcess process;

    private final FakeFeishu feishu = FakeFeishu.start();
    private final Map<String, String> status = new ConcurrentHashMap<>();
    private Bot bot;

    @BeforeAll
    static void startRuntime(@TempDir Path directory) throws Exception {
        process = new RuntimeProcess(directory);
        process.start();
    }

    @AfterAll
    static void stopRuntime() throws Exception {
        process.kill();
    }

    @BeforeEach
    void startBot() throws Exception {
        process.clearJournals();
        FeishuMessenger messenger = FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
                .baseUrl(feishu.baseUrl())
                .build();
        Approvals.Builder engine = Approvals.builder(messenger)
                .timing(Timing.SHORTEST_BACKOFF, Duration.ofMillis(20))
                .timing(Timing.LONGEST_BACKOFF, Duration.ofMillis(100))
                .timing(Timing.CLICK_PAUSE, Duration.ZERO)
                .timing(Timing.WRITE_SPACING, Duration.ZERO);
        HttpRuntime runtime = new HttpRuntime(process.url(), "token", Duration.ofSeconds(10));
        bot = new Bot(engine, runtime, Approvers.of("ou_alice"), status::put);
        FeishuCallbacks callbacks = FeishuCallbacks.builder(bot.approvals()::click)
                .verificationToken(feishu.verificationToken())
                .build();
        feishu.sendCallbacksTo((headers, body) -> {
            FeishuCallbacks.Response response = callbacks.handle(headers, body);
            return FeishuAnswer.of(response.status(), response.body());
        });
    }

    @AfterEach
    void stopBot() {
        bot.close();
        feishu.close();
    }

    @Test
    void aDecisionSurvivesARuntimeThatIsKilledBeforeApplyingIt() throws Exception {
        clickAllowWhile(Mood.HANG_BEFORE_APPLYING);
        process.kill();
        assertStillKept();
        assertThat(process.applied()).isEmpty();

        process.become(Mood.HEALTHY);
        process.start();
        assertAppliedOnce();
    }

    @Test
    void aDecisionWhoseReplyDiedWithTheRuntimeIsNotAppliedAgain() throws Exception {
        clickAllowWhile(Mood.HANG_AFTER_APPLYING);
        process.kill();
        assertStillKept();
        assertThat(process.applied()).hasSize(1);

        process.become(Mood.HEALTHY);
        process.start();
        assertAppliedOnce();
    }

    @Test
    void http200WithABusinessFailureKeepsTheDecision() throws Exception {
        clickAllowWhile(Mood.BUSY);
        assertStillKept();
        assertThat(process.applied()).isEmpty();

        process.become(Mood.HEALTHY);
        assertAppliedOnce();
    }

    private void clickAllowWhile(Mood mood) throws Exception {
        process.become(mood);
        bot.onEvent(requested("r", "perm-1"));
        FeishuAnswer answer =
                feishu.chat(CHAT).awaitCard(FeishuCard::hasButtons).click("ou_alice", "Allow");
        assertThat(answer.toast("en_us")).contains("awaits confirmation");
        awaitUntil(() -> !process.heard().isEmpty());
    }

    private void assertStillKept() {
        awaitUntil(() -> bot.approvals().stats().failedGatewayCalls() >= 3);
        awaitUntil(() -> "bash: decided, retrying".equals(status.get("r")));
        FeishuCard card = feishu.chat(CHAT).awaitCard(shown -> !shown.hasButtons());
        assertThat(card.title("en_us")).isNotEqualTo("Allowed");
        assertThat(bot.approvals().stats().unconfirmedDecisions()).isEqualTo(1);
    }

    private void assertAppliedOnce() throws Exception {
        awaitUntil(() -> "working | last: approved".equals(status.get("r")));
        feishu.chat(CHAT).awaitCard(card -> card.title("en_us").equals("Allowed"));
        assertThat(process.applied()).singleElement().asString().contains("perm-1", "allow_once", "ou_alice");
        assertThat(process.heard())
                .hasSizeGreaterThan(1)
                .containsOnly(process.applied().get(0));
        assertThat(bot.approvals().stats().confirmedDecisions()).isEqualTo(1);
    }

    private static void awaitUntil(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(20))
                .until(condition);
    }
}
