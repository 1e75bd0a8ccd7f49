package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import java.time.Instant;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On real threads, a typed approval arrives at the moment when its card's send returns. */
class LandingRaceTest {
    private static final int ROUNDS = 10_000;

    private record Send(String code, CompletableFuture<String> cardId) {}

    private final ExecutorService platform = Executors.newSingleThreadExecutor();
    private final BlockingQueue<Send> sends = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> responses = new LinkedBlockingQueue<>();
    private final Approvals approvals = Approvals.builder(new Messenger() {
                @Override
                public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
                    CompletableFuture<String> cardId = new CompletableFuture<>();
                    sends.add(new Send(view.code(), cardId));
                    return cardId;
                }

                @Override
                public CompletionStage<Void> update(String cardId, CardView view) {
                    return CompletableFuture.completedFuture(null);
                }

                @Override
                public Set<Extra> extras() {
                    return Set.of(Extra.REPLIES);
                }

                @Override
                public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
                    responses.add(text);
                    return CompletableFuture.completedFuture(null);
                }
            })
            .executor(Runnable::run)
            .build();

    @AfterEach
    void close() {
        platform.shutdownNow();
        approvals.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theApprovalCountsWhicheverComesFirst(boolean byCode) throws Exception {
        Inbox<ChatMessage> inbox = approvals.inbox(Wording.standard(), task -> responses.add("task"), Runnable::run);
        Random random = new Random(1);
        for (int round = 0; round < ROUNDS; round++) {
            try (ApprovalRun run = approvals.open("run" + round, "team", Approvers.of("alice"))) {
                CompletableFuture<Outcome> outcome =
                        run.ask(ApprovalRequest.builder("bash").build());
                Send send = sends.take();
                String cardId = "card" + round;
                ChatMessage.Builder typed = ChatMessage.builder(
                                "typed" + round, "team", Operator.of("alice"), Instant.now())
                        .addressingBot();
                ChatMessage approval = (byCode
                                ? typed.text("approve " + send.code())
                                : typed.replyingTo(cardId).text("approve"))
                        .build();
                AtomicInteger ready = new AtomicInteger();
                int lead = random.nextInt(4_000) - 2_000;

                platform.execute(() -> {
                    startTogether(ready, lead);
                    send.cardId().complete(cardId);
                });
                startTogether(ready, -lead);
                inbox.accept(approval);

                assertThat(responses.take()).as("round %d", round).isEqualTo(InboxStory.ALLOWED);
                assertThat(outcome.get().isApproved()).isTrue();
            }
        }
    }

    /** The moment is far shorter than a parked thread takes to wake, so both spin, and one gives the other a lead. */
    private static void startTogether(AtomicInteger ready, int othersLead) {
        ready.incrementAndGet();
        while (ready.get() < 2) {
            Thread.onSpinWait();
        }
        for (int step = 0; step < othersLead; step++) {
            ready.incrementAndGet();
        }
    }
}
