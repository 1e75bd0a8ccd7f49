package io.github.approvalfsm.gatesuite;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An engine, a run and a script, with the checks that the tests of all gates share. */
public abstract class GateFixture<T extends Toolbox> {
    protected static final String CLEAN = "{\"command\":\"rm -rf build\"}";
    protected static final String LIST = "{\"command\":\"ls\"}";

    @RegisterExtension
    protected final ApprovalKit kit = ApprovalKit.create().withPatience(Duration.ofSeconds(30));

    protected final Script script = new Script();
    protected final T tools;
    private @Nullable ApprovalRun run;

    protected GateFixture(T tools) {
        this.tools = tools;
    }

    /** Returns the test's run, which is opened on first use. */
    protected final synchronized ApprovalRun run() {
        if (run == null) {
            run = kit.approvals().open("run", "oc_team", Approvers.of("ou_alice"));
        }
        return run;
    }

    protected final SeenCard pending() {
        return kit.chat("oc_team").awaitPending();
    }

    protected final ApprovalRequest pendingRequest() {
        String id = pending().requestId();
        return kit.events(AuditEvent.Asked.class).stream()
                .map(AuditEvent.Asked::request)
                .filter(request -> request.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    protected final List<Execution.Status> reports() {
        kit.settle();
        return kit.events(AuditEvent.Reported.class).stream()
                .map(event -> event.execution().status())
                .toList();
    }

    /** For an agent that calls {@code shell} with {@link #CLEAN}, and in its next turn with {@link #LIST}. */
    protected final void assertAsksAndAnswers(Future<String> answer) {
        kit.assertThat(pending()).shows("rm -rf build");
        assertThat(tools.calls).isEmpty();
        pending().reject("ou_alice", "keep the build");
        pending().approve("ou_alice");

        assertThat(kit.await(answer)).containsSubsequence("A person rejected", "keep the build", "ran ls");
        assertThat(tools.calls).containsExactly("ls");
        assertThat(reports()).containsExactly(Execution.Status.SUCCEEDED);
    }

    /** Gives up while a card waits, and checks that the request ends and that a late click runs nothing. */
    protected final void assertWithdrawnBy(Runnable givingUp) {
        SeenCard card = pending();

        givingUp.run();

        kit.awaitUntil(
                "the request has ended",
                () -> kit.events(AuditEvent.Ended.class).stream()
                        .anyMatch(ended -> ended.request().id().equals(card.requestId())));
        assertThat(card.approve("ou_alice").isAccepted()).isFalse();
        assertThat(tools.calls).isEmpty();
    }
}
