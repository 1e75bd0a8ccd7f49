package io.github.approvalfsm.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.AiServices;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.BotThread;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsynchronousTest extends GateFixture<Tools> {
    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways());
    private final ScriptedModel model = new ScriptedModel(script);
    private final Assistant assistant = service().build();
    private final Assistant plain = AiServices.builder(Assistant.class)
            .chatModel(model)
            .tools(gate.around(tools))
            .build();

    AsynchronousTest() {
        super(new Tools());
        script.calls("shell", CLEAN).calls("shell", LIST);
    }

    @Test
    void aBlockingCallClosesItsRun() {
        Approvals approvals = kit.approvals();
        CompletableFuture<String> answer = new CompletableFuture<>();
        BotThread<Boolean> agent = kit.start(() -> {
            ApprovalRun run = approvals.open("session-7", "oc_team", Approvers.of("ou_alice"));
            String reply = assistant.chat("Clean up", ApprovalGate.closing(run));
            return answer.complete(reply);
        });

        assertAsksAndAnswers(answer);
        assertThat(agent.await()).isTrue();
        kit.assertNoOpenRuns();
    }

    @Test
    void aFutureKeepsItsRunOpenUntilItEnds() {
        assertAsksAndAnswers(assistant.later("Go", ApprovalGate.closing(run())));
        awaitClosed();
    }

    @Test
    void aTokenStreamKeepsItsRunOpenUntilItEnds() {
        assertAsksAndAnswers(tokenStream());
        awaitClosed();
    }

    @Test
    void aPublisherKeepsItsRunOpenUntilItEnds() {
        assertAsksAndAnswers(collect(assistant.publish("Go", ApprovalGate.closing(run()))));
        awaitClosed();
    }

    @Test
    void aPlainServiceWithAFutureAsksToo() {
        assertAsksAndAnswers(ApprovalGate.closing(run(), plain.later("Go", parameters())));
        awaitClosed();
    }

    @Test
    void cancellingAFutureWithdrawsTheRequestAndLeavesTheRunOpen() {
        CompletableFuture<String> answer = assistant.later("Go", parameters());

        assertWithdrawnBy(() -> answer.cancel(true));
        assertThat(run().isOpen()).isTrue();
    }

    @Test
    void aTimeoutOfAFutureWithdrawsTheRequest() {
        CompletableFuture<String> answer = assistant.later("Go", parameters());

        // This is what orTimeout does.
        assertWithdrawnBy(() -> answer.completeExceptionally(new TimeoutException()));
    }

    @Test
    void aFallbackValueForAFutureWithdrawsTheRequest() {
        CompletableFuture<String> answer = assistant.later("Go", parameters());

        // This is what completeOnTimeout does.
        assertWithdrawnBy(() -> answer.complete("too slow"));
    }

    @Test
    void cancellingASubscriptionWithdrawsTheRequest() {
        CompletableFuture<String> answer = collect(assistant.publish("Go", parameters()));

        assertWithdrawnBy(() -> answer.cancel(true));
    }

    @Test
    void cancellingThePlainServicesFutureClosesTheRun() {
        CompletableFuture<String> answer = ApprovalGate.closing(run(), plain.later("Go", parameters()));

        assertWithdrawnBy(() -> answer.cancel(true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"future", "plain future", "token stream", "publisher"})
    void closingTheRunStopsTheAgent(String kind) {
        CompletableFuture<String> answer = switch (kind) {
            case "future" -> assistant.later("Go", parameters());
            case "plain future" -> plain.later("Go", parameters());
            case "token stream" -> tokenStream();
            default -> collect(assistant.publish("Go", parameters()));
        };

        assertWithdrawnBy(run()::close);

        kit.awaitUntil("the agent has failed", answer::isCompletedExceptionally);
        assertThat(script.turnsLeft()).isEqualTo(1);
    }

    @Test
    void aCallThatIsAllowedJustBeforeACancelIsReportedAsSkipped() {
        Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
        CompletableFuture<String> answer =
                service().executeToolsConcurrently(tasks::add).build().later("Go", parameters());
        kit.awaitUntil("the call is queued", () -> !tasks.isEmpty());
        tasks.remove().run();
        pending().approve("ou_alice");
        kit.awaitUntil("the tool is queued on the host's executor", () -> !tasks.isEmpty());

        answer.cancel(true);
        tasks.remove().run();

        assertThat(tools.calls).isEmpty();
        assertThat(kit.awaitEvent(AuditEvent.Reported.class).execution())
                .isEqualTo(Execution.skipped("the caller gave up"));
    }

    @Test
    void aPlainServiceRefusesARunThatItCouldNotClose() {
        assertThatThrownBy(() -> plain.chat("Go", ApprovalGate.closing(run()))).hasMessageContaining("needs a service");
    }

    private AiServices<Assistant> service() {
        return gate.around(Assistant.class)
                .chatModel(model)
                .streamingChatModel(model.streaming())
                .tools(tools);
    }

    private InvocationParameters parameters() {
        return InvocationParameters.from(ApprovalGate.RUN, run());
    }

    private void awaitClosed() {
        kit.awaitUntil("the run is closed", () -> !run().isOpen());
    }

    private CompletableFuture<String> tokenStream() {
        CompletableFuture<String> answer = new CompletableFuture<>();
        assistant.stream("Go", ApprovalGate.closing(run()))
                .onCompleteResponse(
                        response -> answer.complete(response.aiMessage().text()))
                .onError(answer::completeExceptionally)
                .start();
        return answer;
    }

    /** Ending the future cancels the subscription. */
    private static CompletableFuture<String> collect(Flow.Publisher<String> publisher) {
        CompletableFuture<String> answer = new CompletableFuture<>();
        publisher.subscribe(new Flow.Subscriber<>() {
            private final StringBuilder text = new StringBuilder();

            @Override
            public void onSubscribe(Flow.Subscription subscription) {
                answer.whenComplete((result, error) -> subscription.cancel());
                subscription.request(Long.MAX_VALUE);
            }

            @Override
            public void onNext(String token) {
                text.append(token);
            }

            @Override
            public void onError(Throwable error) {
                answer.completeExceptionally(error);
            }

            @Override
            public void onComplete() {
                answer.complete(text.toString());
            }
        });
        return answer;
    }
}
