package io.github.approvalfsm.fleet;

import static io.github.approvalfsm.fleet.VirtualTime.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With an executor that runs tasks in place, the end of one write starts the next on the same stack. */
class DirectExecutorTest {
    private static final int BACKLOG = 200;

    private final VirtualTime time = new VirtualTime();
    private final CompletableFuture<String> probe = new CompletableFuture<>();
    private final List<Long> stackDepths = new ArrayList<>();

    @Test
    void theStackDoesNotGrowWithTheBacklog() {
        Approvals approvals = new EngineBot(time, new Refuser()).approvals;
        List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, BACKLOG)
                .mapToObj(i -> approvals
                        .open("run-" + i, "oc_team", Approvers.anyone())
                        .ask(ApprovalRequest.builder("bash").target("make").build()))
                .toList();
        assertThat(approvals.stats().waitingWrites()).isEqualTo(BACKLOG - 2);

        probe.completeExceptionally(MessengerException.tooLarge("too large"));
        time.runUntil(MINUTE);

        assertThat(outcomes).allMatch(CompletableFuture::isDone);
        assertThat(stackDepths)
                .hasSizeGreaterThanOrEqualTo(BACKLOG)
                .allMatch(depth -> depth < stackDepths.get(0) + 500);
    }

    /** Its first failure leaves the chat one write at a time, and the second write holds the rest back. */
    private final class Refuser implements Messenger {
        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            stackDepths.add(StackWalker.getInstance().walk(Stream::count));
            return switch (stackDepths.size()) {
                case 1 -> throw new MessengerException(MessengerException.Kind.PERMANENT, "not in the chat");
                case 2 -> probe;
                default -> throw MessengerException.tooLarge("too large");
            };
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            throw new AssertionError("no card was posted");
        }
    }
}
