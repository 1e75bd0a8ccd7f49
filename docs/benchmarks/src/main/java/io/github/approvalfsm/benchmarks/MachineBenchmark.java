package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.machine.Comment;
import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.Press;
import io.github.approvalfsm.machine.RunMachine;
import io.github.approvalfsm.machine.Settings;
import io.github.approvalfsm.machine.Step;
import io.github.approvalfsm.machine.Submission;
import io.github.approvalfsm.machine.Ticket;
import io.github.approvalfsm.machine.Waiter;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Masker;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One approval through the pure machine, with a gateway. Every write and call is answered, and every tick given. */
@State(Scope.Thread)
public class MachineBenchmark {
    private static final long BETWEEN_APPROVALS_MILLIS = 1_000;

    private final Settings settings = new Settings("0123456789", true, true, 1_000, 100_000, Map.of());
    private final RunId id = new RunId(Sample.runKey(0), "0123456789abcdef");
    private final Masker masker = Masker.credentials();
    private final ApprovalRequest request = Sample.request(0);
    private final List<Submission> submissions = Sample.requestsOfOneRun().stream()
            .map(each -> new Submission(each, masker))
            .toList();
    private final Comment noComment = Comment.of(Decision.ALLOW_ONCE, "", masker);
    private final String cardId = Sample.cardId(0);
    private final Waiter waiter = delivered -> outcome = delivered;

    private @Nullable RunMachine open;
    private int asked;
    private long now;
    private long wakeAt;
    private @Nullable Outcome outcome;

    /** A field, so that the compiler cannot leave out a card or an audit event that nobody reads. */
    @Nullable
    Effect lastEffect;

    private Optional<String> ticket = Optional.empty();
    long writes;
    long gatewayCalls;

    @Benchmark
    public Outcome freshRun() {
        RunMachine machine = newMachine();
        Outcome approved = approve(machine);
        close(machine);
        return approved;
    }

    @Benchmark
    public Outcome openRun() {
        RunMachine machine = open != null ? open : newMachine();
        Outcome approved = approve(machine);
        if (asked == 0) {
            close(machine);
            open = null;
        } else {
            runUntilIdle(machine);
            open = machine;
        }
        return approved;
    }

    /** Masks and escapes a request's text, which the engine does before it enters the machine. */
    @Benchmark
    public Submission prepareText() {
        return new Submission(request, masker);
    }

    private RunMachine newMachine() {
        return new RunMachine(settings, id, Sample.APPROVERS, now, now);
    }

    private Outcome approve(RunMachine machine) {
        outcome = null;
        perform(machine, machine.ask(now, submissions.get(asked), waiter));
        asked = (asked + 1) % submissions.size();
        Ticket shown = Ticket.parse(ticket.orElseThrow());
        perform(
                machine,
                machine.press(now, new Press(shown, null, cardId, Sample.OPERATOR, Decision.ALLOW_ONCE, noComment)));
        Outcome result = Objects.requireNonNull(outcome, "no outcome was delivered");
        Checks.require(result.isApproved(), "the request is approved");
        return result;
    }

    private void close(RunMachine machine) {
        perform(machine, machine.close(now, "done"));
        runUntilIdle(machine);
        Checks.require(machine.isReleased(), "the run is released");
    }

    private void runUntilIdle(RunMachine machine) {
        while (wakeAt != Step.NEVER) {
            now = wakeAt;
            perform(machine, machine.tick(now));
        }
        now += BETWEEN_APPROVALS_MILLIS;
    }

    private void perform(RunMachine machine, Step<?> step) {
        wakeAt = step.wakeAt();
        for (Effect effect : step.effects()) {
            lastEffect = effect;
            if (effect instanceof Effect.Write write) {
                writes++;
                ticket = write.view().ticket();
                perform(machine, machine.writeSucceeded(now, write, cardId));
            } else if (effect instanceof Effect.Call call) {
                gatewayCalls++;
                perform(machine, machine.gatewayReplied(now, call, Gateway.Reply.ACCEPTED, ""));
            } else if (effect instanceof Effect.Deliver deliver) {
                deliver.waiter().deliver(deliver.outcome());
            }
        }
    }
}
