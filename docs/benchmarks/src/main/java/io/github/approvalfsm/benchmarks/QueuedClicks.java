package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Times {@code click} on the default executor and scheduler while a backlog of writes waits for the budget. */
final class QueuedClicks {
    private static final int PATCHES_PER_WINDOW = 50;

    /** Keeps the backlog at its full size, although the budget lets some writes go, until the timed clicks add theirs. */
    private static final int SPARE_RUNS = 10 * PATCHES_PER_WINDOW;

    private QueuedClicks() {}

    /** Clicks as many cards as writes wait. There are no pauses, so that each click asks for its turn itself. */
    static Latencies run(int waiting, Duration window, Duration spread) {
        Platform platform = new Platform(window);
        int backlog = waiting + SPARE_RUNS;
        try (Approvals approvals = Approvals.builder(platform)
                .timing(Timing.CLICK_PAUSE, Duration.ZERO)
                .timing(Timing.WRITE_SPACING, Duration.ZERO)
                .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
                .build()) {
            Loads.openRuns(approvals, backlog + waiting);
            Checks.await(() -> platform.clicks.size() == backlog + waiting, "every card is sent");
            List<Click> clicks = List.copyOf(platform.clicks);
            StalledClicks.clickAll(approvals, clicks.subList(0, backlog), Duration.ZERO);
            Checks.await(() -> approvals.stats().waitingWrites() >= waiting, "the writes wait");
            Latencies timed = StalledClicks.clickAll(approvals, clicks.subList(backlog, clicks.size()), spread);
            Checks.require(approvals.stats().waitingWrites() >= waiting, "the writes still wait");
            return timed;
        }
    }

    /** Answers at once, and limits only patches, so that the cards need not take minutes to be posted. */
    private static final class Platform implements Messenger {
        final Queue<Click> clicks = new ConcurrentLinkedQueue<>();
        private final AtomicLong cards = new AtomicLong();
        private final Duration window;

        Platform(Duration window) {
            this.window = window;
        }

        @Override
        public WriteLimits limits() {
            return WriteLimits.none().with(LimitScope.APP, PATCHES_PER_WINDOW, window, WriteKind.UPDATE);
        }

        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            String cardId = Sample.cardId(cards.incrementAndGet());
            CardView.Pending face = (CardView.Pending) view.face();
            clicks.add(
                    Click.of(face.ticket(), cardId, Operator.of(face.approvers().get(0)), Decision.ALLOW_ONCE));
            return CompletableFuture.completedFuture(cardId);
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            return CompletableFuture.completedFuture(null);
        }
    }
}
