package io.github.approvalfsm.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessage;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuChat;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Three replicas whose hosts choose the same ids. Feishu gives every message to replica 0. */
class TwinIdsTest {
    /** The platform's clock is a little ahead, so that a message is never in the millisecond before its card. */
    private final FakeFeishu feishu =
            FakeFeishu.builder().clock(() -> Instant.now().plusSeconds(1)).start();

    private final FeishuChat team = feishu.chat("oc_team");
    private final FeishuMessenger messenger = FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
            .baseUrl(feishu.baseUrl())
            .build();
    private final List<Approvals> engines = Stream.generate(() -> Approvals.builder(messenger)
                    .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
                    .build())
            .limit(3)
            .toList();
    private final List<FeishuMessage> passedOn = new CopyOnWriteArrayList<>();

    @BeforeEach
    void connect() {
        MemoryBroker broker = new MemoryBroker();
        Seal seal = new Seal("s".repeat(32));
        List<FeishuInbox> inboxes = engines.stream()
                .map(engine -> FeishuInbox.of(engine, messenger, passedOn::add, Runnable::run)
                        .amongReplicas(new CommandRouter(engine, broker, seal, Duration.ofSeconds(10))))
                .toList();
        FeishuCallbacks callbacks = FeishuCallbacks.builder(engines.get(0)::click)
                .verificationToken(feishu.verificationToken())
                .build();
        feishu.sendCallbacksTo((headers, body) -> {
            FeishuCallbacks.Response response = callbacks.handle(headers, body);
            response.unhandled().ifPresent(inboxes.get(0));
            return FeishuAnswer.of(response.status(), response.body());
        });
    }

    @AfterEach
    void stop() {
        engines.forEach(Approvals::close);
        feishu.close();
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 2", "1, 1"})
    void anIdThatWaitsTwiceDecidesNothing(int one, int another) {
        List<ApprovalRun> twins = List.of(ask(one, "perm-1"), ask(another, "perm-1"));

        assertThat(answerTo("approve perm-1")).contains("several runs");
        assertThat(twins)
                .allSatisfy(run -> assertThat(run.stateOf("perm-1")).contains(RequestState.DISPLAYING_PENDING));
    }

    @ParameterizedTest
    @CsvSource({"0, 1, perm-1", "1, 0, PERM-1", "1, 2, Perm-1"})
    void aLateCommandForAClosedRunCannotDecideItsTwin(int waits, int closes, String id) {
        ApprovalRun twin = ask(waits, id);
        ask(closes, id).close();

        assertThat(answerTo("approve perm-1")).contains("several runs");
        assertThat(twin.stateOf(id)).contains(RequestState.DISPLAYING_PENDING);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0"})
    void anIdThatHadEndedBeforeItWasAskedAgainMeansTheNewRequest(int earlier, int later) {
        ask(earlier, "perm-1").close();
        Instant closed = Instant.now();
        await().pollInterval(Duration.ofMillis(5)).until(() -> Instant.now().isAfter(closed.plusMillis(2)));
        ask(later, "perm-1");

        assertThat(answerTo("approve perm-1")).isEqualTo("已允许。\nAllowed.");
    }

    @Test
    void anIdInTheReasonIsNoTwin() {
        ask(0, "perm-2");
        ask(1, "perm-1");

        assertThat(answerTo("reject perm-1 since perm-2 does it")).isEqualTo("已拒绝。\nRejected.");
    }

    @Test
    void anotherReplicaSaysHowItsRequestEnded() {
        ask(1, "perm-1").close();

        assertThat(answerTo("approve perm-1")).contains("already ended");
    }

    private String answerTo(String command) {
        team.say("ou_alice", command);
        assertThat(passedOn).isEmpty();
        return team.awaitText(any -> true);
    }

    /** Returns once the engine knows that the card shows the request. */
    private ApprovalRun ask(int replica, String id) {
        ApprovalRun run = engines.get(replica).open(UUID.randomUUID().toString(), "oc_team", Approvers.of("ou_alice"));
        run.ask(ApprovalRequest.builder("bash").id(id).build());
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> run.snapshot().cardId().isPresent());
        return run;
    }
}
