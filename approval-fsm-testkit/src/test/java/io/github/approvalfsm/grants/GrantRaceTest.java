package io.github.approvalfsm.grants;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.TimedGrant;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On real threads, several runs use a grant as fast as they can while it is taken away. */
class GrantRaceTest {
    private static final int ROUNDS = 20;
    private static final int ASKERS = 4;
    private static final Operator ALICE = Operator.of("alice");

    private final ExecutorService threads = Executors.newFixedThreadPool(ASKERS);
    private final Approvals approvals = Approvals.builder(new Messenger() {
                @Override
                public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
                    return CompletableFuture.completedFuture(idempotencyKey);
                }

                @Override
                public CompletionStage<Void> update(String cardId, CardView view) {
                    return CompletableFuture.completedFuture(null);
                }
            })
            .build();

    @AfterEach
    void close() {
        threads.shutdownNow();
        approvals.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nothingIsApprovedOnceARevocationOrAStopHasReturned(boolean byStop) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            ApprovalRun giving = open(round, "giving");
            assertThat(giving.ask(restart().id("1").build())).isNotDone();
            Awaitility.await()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> giving.decide("1", ALICE, Decision.ALLOW_FOR_A_WHILE, "")
                            .isAccepted());
            TimedGrant grant = approvals.grants().get(0);
            CountDownLatch underWay = new CountDownLatch(ASKERS);
            List<Future<Long>> askers = new ArrayList<>();
            for (int asker = 0; asker < ASKERS; asker++) {
                ApprovalRun run = open(round, "asker" + asker);
                askers.add(threads.submit(() -> countApprovals(run, underWay)));
            }
            underWay.await();

            assertThat(byStop ? giving.stop(ALICE) : grant.revoke()).isTrue();
            long usesOnReturn = grant.uses();

            long approved = 0;
            for (Future<Long> asker : askers) {
                approved += asker.get();
            }
            assertThat(approved).isEqualTo(usesOnReturn);
            giving.close();
        }
    }

    private static long countApprovals(ApprovalRun run, CountDownLatch underWay) {
        try (run) {
            for (long approved = 0; ; approved++) {
                CompletableFuture<Outcome> outcome = run.ask(restart().build());
                if (approved == 0) {
                    underWay.countDown();
                }
                if (!outcome.isDone() || !outcome.join().isApproved()) {
                    return approved;
                }
            }
        }
    }

    private ApprovalRun open(int round, String name) {
        ChatMessage task = ChatMessage.builder(name + "-" + round, "chat" + round, Operator.of("rita"), Instant.now())
                .inThread("thread" + round)
                .build();
        return approvals.open(task, Approvers.of("alice"));
    }

    private static ApprovalRequest.Builder restart() {
        return ApprovalRequest.builder("restart").grantScope("web servers", Duration.ofHours(1));
    }
}
