package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Words that explain a call often come from an exception or a person, and must never make the call fail. */
class CleaningUpTest extends RealEngineTestBase {
    private static final int ROOM = Limits.COMMENT_LENGTH - 1;

    static Stream<Arguments> words() {
        return Stream.of(
                Arguments.of(null, ""),
                Arguments.of(" \n", ""),
                Arguments.of("x".repeat(Limits.COMMENT_LENGTH) + " ", "x".repeat(Limits.COMMENT_LENGTH)),
                Arguments.of("x".repeat(5000), "x".repeat(ROOM) + "…"),
                Arguments.of("😀".repeat(5000), "😀".repeat(ROOM / 2) + "…"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("words")
    void aRunClosesWithAnyReason(String given, String kept) throws Exception {
        approvals = builder.build();
        ApprovalRun run = approvals.open("run", "chat", ALICE);
        CompletableFuture<Outcome> outcome = run.ask(request("1"));
        assertThat(run.recordUnasked(request("2"), false, given)).isTrue();

        run.close(given);

        assertThat(run.isOpen()).isFalse();
        assertThat(result(outcome).reason()).isEqualTo(kept.isEmpty() ? "the run was closed" : kept);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("words")
    void aRejectionCountsWithAnyComment(String given, String kept) throws Exception {
        approvals = builder.build();
        ApprovalRun run = approvals.open("run", "chat", ALICE);
        CompletableFuture<Outcome> outcome = run.ask(request("1"));

        until(() ->
                run.decide("1", Operator.of("alice"), Decision.REJECT, given).isAccepted());

        assertThat(result(outcome).comment()).isEqualTo(kept);
        Click click = Click.of("ticket", null, Operator.of("alice"), Decision.REJECT);
        assertThat(click.withComment(given).comment()).isEqualTo(kept);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("words")
    void anExecutionTakesAnyNote(String given, String kept) {
        approvals = builder.build();
        assertThat(Stream.of(Execution.failed(given), Execution.skipped(given), Execution.succeeded(given)))
                .extracting(Execution::note)
                .containsOnly(kept);
    }
}
