package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PendingTextTest extends RealEngineTestBase {
    private static ApprovalRequest ofLength(String id, int length) {
        return ApprovalRequest.builder("t")
                .id(id)
                .target("x".repeat(length - 1))
                .build();
    }

    private ApprovalRun open(String key) {
        return approvals.open(key, key, ALICE);
    }

    @Test
    void byDefaultLargeRequestsAreRefusedByNameLongBeforeTheyFillASmallHeap() {
        approvals = builder.masker(text -> text).build();
        ApprovalRequest large = ofLength("1", 900_000);
        List<CompletableFuture<Outcome>> refused = IntStream.range(0, 150)
                .parallel()
                .mapToObj(i -> open("run-" + i).ask(large))
                .filter(CompletableFuture::isDone)
                .toList();

        assertThat(refused)
                .hasSize(150 - 22)
                .extracting(CompletableFuture::join)
                .allSatisfy(outcome -> {
                    assertThat(outcome.kind()).isEqualTo(Outcome.Kind.NOT_ACCEPTED);
                    assertThat(outcome.cause()).isEqualTo(Cause.OVER_LIMIT);
                    assertThat(outcome.reason()).contains("maxPendingText");
                });
        assertThat(askIn("small")).isNotDone();
    }

    @Test
    void largeRequestsArePreparedOneAtATimeAndHoldUpNoSmallOne() throws Exception {
        AtomicInteger inside = new AtomicInteger();
        approvals = builder.masker(text -> {
                    if (text.startsWith("x")) {
                        inside.incrementAndGet();
                        gate.join();
                    }
                    return text;
                })
                .build();
        List<Thread> askers = Stream.of("a", "b")
                .map(key -> new Thread(() -> open(key).ask(ofLength("1", 100_000))))
                .toList();
        askers.get(0).start();
        until(() -> inside.get() == 1);
        askers.get(1).start();
        until(() -> askers.get(1).getState() == Thread.State.BLOCKED || inside.get() == 2);

        assertThat(inside).hasValue(1);
        assertThat(askIn("small")).isNotDone();
        gate.complete("");
        until(() -> messenger.cards.size() == 3);
    }

    @Test
    void everyWayToEndGivesTheRoomBackOnce() throws Exception {
        approvals = builder.maxPendingText(100).build();
        ApprovalRun run = open("a");
        CompletableFuture<Outcome> allowed = run.ask(ofLength("allowed", 100));
        assertThat(run.ask(ofLength("refused", 2))).isDone();
        allow("a");
        assertThat(result(allowed).isApproved()).isTrue();
        assertThat(result(run.ask(ofLength("allowed", 100))).cause()).isEqualTo(Cause.DUPLICATE_ID);
        CompletableFuture<Outcome> closed = run.ask(ofLength("closed", 100));
        run.close();
        assertThat(result(closed).cause()).isEqualTo(Cause.RUN_ENDED);

        assertThat(open("b").ask(ofLength("1", 101))).isDone();
        assertThat(open("c").ask(ofLength("1", 100))).isNotDone();
    }

    @Test
    void aCancelledFutureHasGivenItsRoomBackThoughTheExecutorIsBehind() {
        approvals = builder.maxPendingText(100).executor(neverRun -> {}).build();
        ApprovalRun run = open("a");

        assertThat(run.ask(ofLength("cancelled", 100)).cancel(false)).isTrue();

        assertThat(run.ask(ofLength("next", 100))).isNotDone();
        assertThat(run.ask(ofLength("refused", 2))).isDone();
    }

    @Test
    void marksCountAndARequestThatCouldNeverFitSaysSo() throws Exception {
        approvals = builder.maxPendingText(100).build();
        ApprovalRequest grows =
                ApprovalRequest.builder("t").target("a\u202E".repeat(20)).build();
        assertThat(result(open("a").ask(grows)).cause()).isEqualTo(Cause.OVER_LIMIT);
        assertThat(result(open("b").ask(ofLength("1", Limits.TEXT_BYTES + 1))).cause())
                .isEqualTo(Cause.TOO_LARGE);
        assertThat(open("c").ask(ofLength("1", 100))).isNotDone();
    }

    @Test
    void aFullHeapIsNotBlamedOnTheMasker() throws Exception {
        approvals = builder.masker(text -> {
                    throw new OutOfMemoryError();
                })
                .build();
        Outcome outcome = result(askIn("a"));
        assertThat(outcome.cause()).isEqualTo(Cause.OVER_LIMIT);
        assertThat(outcome.reason()).contains("out of memory").doesNotContain("masker");
    }
}
