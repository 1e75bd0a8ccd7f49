package io.github.approvalfsm.examples.remoteruntime;

import static io.github.approvalfsm.examples.remoteruntime.Events.CHAT;
import static io.github.approvalfsm.examples.remoteruntime.Events.ended;
import static io.github.approvalfsm.examples.remoteruntime.Events.finished;
import static io.github.approvalfsm.examples.remoteruntime.Events.requested;
import static io.github.approvalfsm.examples.remoteruntime.Events.resolved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.SeenCard;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BotTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create().withGateway();

    private final Set<String> endedRuns = ConcurrentHashMap.newKeySet();
    private final Map<String, String> status = new ConcurrentHashMap<>();
    private final AtomicReference<Runnable> whileRuntimeAnswers = new AtomicReference<>(() -> {});
    private boolean runtimeIsDown;
    private Bot bot;

    @BeforeEach
    void startBot() {
        Approvals.Builder engine = kit.wire(Approvals.builder(kit.messenger()));
        bot = new Bot(engine, new ScriptedRuntime(), Approvers.of("alice"), status::put);
        kit.routeClicksTo(bot.approvals()::click);
    }

    @AfterEach
    void stopBot() {
        bot.close();
    }

    @Test
    void statusLineFollowsTheRun() throws Exception {
        bot.onEvent(requested("r", "1"));
        bot.onEvent(requested("r", "2"));
        assertThat(status).containsEntry("r", "bash: waiting for an approver | 1 queued");

        try (Barrier held = kit.gateway().block()) {
            kit.chat(CHAT).awaitPending("1").approve("alice");
            held.awaitEntered();
            assertThat(status).containsEntry("r", "bash: decided, confirming | 1 queued");
        }
        SeenCard second = kit.chat(CHAT).awaitPending("2");
        assertThat(status).containsEntry("r", "bash: waiting for an approver | last: approved");

        kit.gateway().down();
        second.reject("alice");
        assertThat(status).containsEntry("r", "bash: decided, retrying | last: approved");
        kit.advance(Duration.ofMinutes(5));
        assertThat(status).containsEntry("r", "working | last: unconfirmed");

        bot.onEvent(resolved("r", "2", "reject"));
        assertThat(status).containsEntry("r", "working | last: rejected");
        endRun("r");
        assertThat(status).containsEntry("r", "ended");
    }

    @Test
    void statusLineMasksSecretsAndStaysOneLine() throws Exception {
        bot.onEvent(requested("r", "1").replace("bash", "db password=hunter2hunter2\\nended"));

        assertThat(status.get("r")).startsWith("db password=").doesNotContain("hunter2hunter2", "\n");
    }

    @Test
    void repeatsAndTheEchoOfOurVerdictChangeNothing() throws Exception {
        bot.onEvent(requested("r", "1"));
        bot.onEvent(requested("r", "1"));
        assertThat(status).containsEntry("r", "bash: waiting for an approver");
        kit.chat(CHAT).awaitPending("1").approve("alice");
        bot.onEvent(resolved("r", "1", "allow_once"));
        bot.onEvent(requested("r", "1"));
        kit.settle();

        assertThat(kit.gateway().calls()).extracting(Resolution::decision).containsExactly(Decision.ALLOW_ONCE);
        assertThat(kit.chat(CHAT).card().result()).contains(Outcome.Kind.APPROVED);
        assertThat(status).containsEntry("r", "working | last: approved");
    }

    @Test
    void aDecisionMadeInTheRuntimeTakesTheButtonsOff() throws Exception {
        bot.onEvent(requested("r", "1"));
        SeenCard seen = kit.chat(CHAT).awaitPending("1");
        bot.onEvent(resolved("r", "1", " Reject "));

        assertThat(seen.approve("alice").reason()).contains(ClickResult.Reason.ALREADY_DECIDED);
        assertThat(kit.chat(CHAT).awaitFinished("1").result()).contains(Outcome.Kind.REJECTED);
        assertThat(kit.gateway().calls()).isEmpty();
    }

    @Test
    void aResultThatOvertakesTheGatewaysReplyReachesTheCard() throws Exception {
        bot.onEvent(requested("r", "1"));
        try (Barrier held = kit.gateway().block()) {
            kit.chat(CHAT).awaitPending("1").approve("alice");
            held.awaitEntered();
            bot.onEvent(finished("r", "1", "failed", "exit code 2"));
            bot.onEvent(finished("r", "1", "failed", "exit code 2"));
        }
        kit.settle();

        kit.assertThat(kit.chat(CHAT).card())
                .hasReport("1", Execution.Status.FAILED)
                .shows("alice");
    }

    @Test
    void argumentsReachTheCardByName() throws Exception {
        bot.onEvent(requested("r", "1").replace("\"target\":\"rm -rf build\"", "\"arguments\":{\"sql\":\"a\\nb\"}"));

        kit.assertThat(kit.chat(CHAT).awaitPending("1")).hasArgument("sql", "a\nb");
    }

    @Test
    void aRequestThatArrivesAfterItsResolutionIsNeverShown() throws Exception {
        bot.onEvent(resolved("r", "1", "allow_once"));
        bot.onEvent(requested("r", "1"));
        kit.settle();

        assertThat(kit.chat(CHAT).cards()).isEmpty();
        assertThat(kit.gateway().calls()).isEmpty();
    }

    @Test
    void eventsThatArriveAfterTheEndOpenNothing() throws Exception {
        endRun("r");
        bot.onEvent(requested("r", "1"));
        bot.onEvent(resolved("r", "2", "reject"));
        kit.settle();

        assertThat(kit.chat(CHAT).cards()).isEmpty();
        assertThat(bot.approvals().stats().openRuns()).isZero();
    }

    @Test
    void anyOrderWithRepeatsLeavesTheUnresolvedRequestAndThenNothing() throws Exception {
        for (int seed = 0; seed < 50; seed++) {
            String run = "r" + seed;
            List<String> events = new ArrayList<>(List.of(
                    requested(run, "1"),
                    resolved(run, "1", "reject"),
                    requested(run, "2"),
                    resolved(run, "3", "reject")));
            events.addAll(List.copyOf(events));
            Collections.shuffle(events, new Random(seed));
            for (String event : events) {
                bot.onEvent(event);
            }
            assertThat(bot.approvals().find(run).orElseThrow().snapshot().active())
                    .as("seed %d", seed)
                    .hasValueSatisfying(active -> assertThat(active.id()).isEqualTo("2"));
            assertThat(bot.approvals().stats().pendingRequests()).isEqualTo(1);

            endRun(run);
            bot.onEvent(events.get(0));
        }
        kit.settle();

        assertThat(bot.approvals().stats().openRuns()).isZero();
        assertThat(kit.chat(CHAT).cards()).isNotEmpty().noneMatch(SeenCard::hasButtons);
        assertThat(kit.gateway().calls()).isEmpty();
    }

    @Test
    void twoThreadsOpenOneRunOnce() throws Exception {
        FutureTask<?> rival = raceWithTheOpen(() -> bot.onEvent(requested("r", "2")));
        bot.onEvent(requested("r", "1"));
        rival.get(10, TimeUnit.SECONDS);

        assertThat(bot.approvals().stats().openRuns()).isEqualTo(1);
        assertThat(bot.approvals().stats().pendingRequests()).isEqualTo(2);
    }

    @Test
    void aRunThatEndsWhileItIsBeingOpenedIsClosed() throws Exception {
        FutureTask<?> rival = raceWithTheOpen(() -> endRun("r"));
        bot.onEvent(requested("r", "1"));
        rival.get(10, TimeUnit.SECONDS);

        assertThat(bot.approvals().stats().openRuns()).isZero();
    }

    @Test
    void anEventThatFindsTheRuntimeDownCanBeDeliveredAgain() throws Exception {
        runtimeIsDown = true;
        assertThatIOException().isThrownBy(() -> bot.onEvent(requested("r", "1")));
        assertThat(bot.approvals().stats().openRuns()).isZero();

        runtimeIsDown = false;
        bot.onEvent(requested("r", "1"));
        assertThat(kit.chat(CHAT).awaitPending("1").text().target()).isEqualTo("rm -rf build");
    }

    @Test
    void anExpiredRequestFreesTheAgent() throws Exception {
        bot.onEvent(requested("r", "1"));
        kit.advance(Duration.ofMinutes(10));

        Resolution verdict = kit.gateway().awaitApplied("1");
        assertThat(verdict.decision()).isEqualTo(Decision.REJECT);
        assertThat(verdict.cause()).isEqualTo(Cause.EXPIRED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        JSON       | rm -rf build
        type       | {}
        run_id     | {"type":"run_ended","run_id":" "}
        chat       | {"type":"permission_resolved","run_id":"r","request_id":"1","decision":"reject"}
        decision   | {"type":"permission_resolved","run_id":"r","chat":"c","request_id":"1","decision":"maybe"}
        request_id | {"type":"permission_requested","run_id":"r","chat":"c","tool":"t","target":"x"}
        target     | {"type":"permission_requested","run_id":"r","chat":"c","request_id":"1","tool":"t","target":["x"]}
        target     | {"type":"permission_requested","request_id":"1","tool":"t","arguments":{}}
        arguments  | {"type":"permission_requested","request_id":"1","tool":"t","target":"x","arguments":["y"]}
        arguments  | {"type":"permission_requested","request_id":"1","tool":"t","arguments":{"force":true}}
        status     | {"type":"tool_finished","run_id":"r","chat":"c","request_id":"1","status":"fine"}
        """)
    void aMalformedEventIsRefusedByNameAndOpensNothing(String field, String event) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> bot.onEvent(event))
                .withMessageContaining(field);
        assertThat(bot.approvals().stats().openRuns()).isZero();
    }

    @Test
    void otherEventsAreIgnored() throws Exception {
        bot.onEvent(requested("r", "1").replace("permission_requested", "tool_started"));

        assertThat(bot.approvals().stats().openRuns()).isZero();
    }

    private void endRun(String runId) throws Exception {
        endedRuns.add(runId);
        bot.onEvent(ended(runId));
    }

    /** Lets a second thread get as far as it can while the runtime's next answer is on its way. */
    private FutureTask<?> raceWithTheOpen(Delivery delivery) {
        FutureTask<Void> task = new FutureTask<>(() -> {
            delivery.run();
            return null;
        });
        Thread rival = new Thread(task);
        whileRuntimeAnswers.set(() -> {
            rival.start();
            await().pollInterval(Duration.ofMillis(2))
                    .until(() -> task.isDone() || rival.getState() == Thread.State.BLOCKED);
        });
        return task;
    }

    private interface Delivery {
        void run() throws Exception;
    }

    private final class ScriptedRuntime implements AgentRuntime {
        @Override
        public boolean isRunning(String runId) throws IOException {
            if (runtimeIsDown) {
                throw new IOException("down");
            }
            boolean answer = !endedRuns.contains(runId);
            whileRuntimeAnswers.getAndSet(() -> {}).run();
            return answer;
        }

        @Override
        public CompletionStage<Reply> resolve(Resolution resolution) {
            return kit.gateway().resolve(resolution);
        }
    }
}
