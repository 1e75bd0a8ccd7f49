package io.github.approvalfsm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** The example of the manual's page on reaching people, on a platform that answers at once. */
class ReachingPeopleExampleTest {
    private final Map<String, CardView> cards = new ConcurrentHashMap<>();
    private final Approvals approvals = Approvals.builder(new Platform()).build();

    private static void migrate(Approvals approvals, String sql) throws InterruptedException {
        ApprovalRun run = approvals.open(
                "run-42",
                "oc_team",
                Approvers.anyone().exceptRequester(),
                Origin.of("Release 1.4").requestedBy(Operator.of("ou_dave")));
        var request = ApprovalRequest.builder("write_file")
                .argument("path", "db/V7.sql")
                .argument("content", sql)
                .alsoIn("ou_alice")
                .escalateAfter(Duration.ofMinutes(5), Approvers.of("ou_oncall"), "oc_oncall")
                .build();
        if (run.askAndWait(request).isApproved()) run.report(request.id(), Execution.succeeded());
    }

    @Test
    void bothCardsEndWithTheResult() throws InterruptedException {
        migrate(approvals, "drop table t;");
        approvals.close();
        assertThat(cards).containsOnlyKeys("oc_team", "ou_alice");
        assertThat(cards.values()).allSatisfy(card -> {
            assertThat(card.origin()).isEqualTo("Release 1.4");
            assertThat(((CardView.Finished) card.face()).report())
                    .map(CardView.Report::status)
                    .contains(Execution.Status.SUCCEEDED);
        });
    }

    @Test
    void aChatThatTheMessengerRefusesIsNamedAtTheCall() {
        try (approvals) {
            ApprovalRun run = approvals.open("r", "oc_team", Approvers.anyone());
            assertThatThrownBy(() -> run.ask(
                            ApprovalRequest.builder("bash").alsoIn("alice").build()))
                    .hasMessage("alsoIn: not a chat");
            assertThatThrownBy(() -> run.ask(ApprovalRequest.builder("bash")
                            .escalateAfter(Duration.ZERO, Approvers.anyone(), "oncall")
                            .build()))
                    .hasMessage("escalateAfter: not a chat");
        }
    }

    @Test
    void aRequesterWhomNoClickWouldNameCountsAsUnknown() {
        try (approvals) {
            ApprovalRun run = approvals.open(
                    "r",
                    "oc_team",
                    Approvers.anyone().exceptRequester(),
                    Origin.of("Release").requestedBy(Operator.of("dave@example.com")));
            assertThat(run.ask(ApprovalRequest.builder("bash").build()))
                    .isCompletedWithValueMatching(outcome -> outcome.cause() == Cause.NO_APPROVER);
        }
    }

    /** Alice allows as soon as both cards are there. */
    private final class Platform implements Messenger {
        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            cards.put(chat, view);
            if (cards.size() == 2) {
                approvals.click(
                        Click.of(view.ticket().orElseThrow(), chat, Operator.of("ou_alice"), Decision.ALLOW_ONCE));
            }
            return CompletableFuture.completedFuture(chat);
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            cards.put(cardId, view);
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public boolean isOnEveryClick(String userId) {
            return userId.startsWith("ou_");
        }

        @Override
        public void checkChat(String chat) {
            if (!chat.contains("_")) {
                throw new IllegalArgumentException("not a chat");
            }
        }
    }
}
