package io.github.approvalfsm.engine;

import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Timing;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;

/** An engine on its own threads and real time, with short pauses, and a gate at which host code can block. */
abstract class RealEngineTestBase {
    static final Approvers ALICE = Approvers.of("alice");

    final ScriptedMessenger messenger = new ScriptedMessenger();
    final CompletableFuture<String> gate = new CompletableFuture<>();
    final Approvals.Builder builder = Approvals.builder(messenger)
            .timing(Timing.WRITE_SPACING, Duration.ZERO)
            .timing(Timing.CLICK_PAUSE, Duration.ZERO)
            .timing(Timing.SHORTEST_BACKOFF, Duration.ofMillis(1));
    private final SystemScheduler clock = new SystemScheduler();
    Approvals approvals;

    @AfterEach
    void close() {
        gate.complete("card");
        approvals.close();
        clock.close();
    }

    /** Makes the engine do its work on the calling thread, which it does only beside a scheduler of the host's. */
    Approvals.Builder direct() {
        return builder.executor(Runnable::run).scheduler(clock);
    }

    static ApprovalRequest request(String id) {
        return ApprovalRequest.builder("bash").id(id).build();
    }

    static void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .until(condition);
    }

    static Outcome result(Future<Outcome> future) throws Exception {
        return future.get(30, TimeUnit.SECONDS);
    }

    /** Opens a run in a chat of the same name, and asks once. */
    CompletableFuture<Outcome> askIn(String chat) {
        return approvals.open(chat, chat, ALICE).ask(request("1"));
    }

    ClickResult allow(String chat) {
        until(() -> messenger.cards.containsKey(chat));
        return approvals.click(Click.of(
                messenger.cards.get(chat).ticket().orElseThrow(), chat, Operator.of("alice"), Decision.ALLOW_ONCE));
    }
}
