package io.github.approvalfsm.simulation;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Stats;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** P7, D6 and T4 once every run has ended: nothing remains, the counts add up, and the logs gave nothing away. */
final class LeftoverJudge {
    private final World world;

    LeftoverJudge(World world) {
        this.world = world;
    }

    void judge(Node node) {
        Stats stats = node.approvals.stats();
        long left = stats.openRuns()
                + stats.closingRuns()
                + stats.pendingRequests()
                + stats.unconfirmedDecisions()
                + stats.waitingWrites();
        if (left != 0 || node.liveTimers != 0) {
            breach("P7", null, node + " keeps " + node.liveTimers + " timers and " + stats);
        }
        // After its wait, closing still lets the executor start the tasks that it holds.
        if (!node.isUp() && node.closedAt > node.closingAt + Design.SHUTDOWN_WAIT + world.lag()) {
            breach("W8", null, node + " took more than 5 s to close");
        }
        Map<Reason, Long> refusals = new EnumMap<>(Reason.class);
        for (RunLife run : world.runs) {
            for (Press press : run.presses) {
                if (press.node == node) {
                    press.result.reason().ifPresent(reason -> refusals.merge(reason, 1L, Long::sum));
                }
            }
        }
        long untraced = world.deliveredAt.entrySet().stream()
                .filter(delivery ->
                        world.runs.stream().anyMatch(run -> run.closedAt <= delivery.getValue() + Design.LINGER))
                .count();
        stats.refusedClicks().forEach((reason, count) -> {
            // A typed message that is refused after its run's end leaves no trace that the simulator could count.
            long unseen = count - refusals.getOrDefault(reason, 0L);
            if (unseen < 0 || unseen > untraced) {
                breach("D6", null, node + " miscounts the clicks refused as " + reason);
            }
        });
        world.runs.stream().filter(run -> run.node == node).forEach(this::judgeForgotten);
    }

    private void judgeForgotten(RunLife run) {
        Approvals approvals = run.node.approvals;
        Operator alice = Operator.of(Panel.PEOPLE.get(0));
        List<Click> probes = new ArrayList<>();
        for (Card card : run.cards) {
            probes.add(Click.onCard(card.id, run.idLetter + "1", alice, Decision.REJECT));
        }
        run.writes.stream()
                .filter(write -> write.hasButtons)
                .findFirst()
                .ifPresent(
                        write -> probes.add(Click.of(write.view.ticket().orElseThrow(), null, alice, Decision.REJECT)));
        if (approvals.find(run.handle.id().key()).isPresent()
                || run.handle.stateOf(run.idLetter + "1").isPresent()
                || !run.handle.snapshot().recent().isEmpty()
                || !probes.stream()
                        .allMatch(probe -> approvals.click(probe).equals(ClickResult.refused(Reason.UNKNOWN_RUN)))) {
            breach("P7", run, "the engine still knows the run");
        }
    }

    void judgeLogs(String logs, Set<String> tickets) {
        if (!logs.isEmpty()) {
            world.reached.add("LOGGED");
        }
        int leak = logs.indexOf(World.PRIVATE);
        for (String ticket : tickets) {
            leak = Math.max(leak, logs.indexOf(ticket));
        }
        breachAt("T4", logs, leak);
        // The engine catches its own tasks' exceptions, so only the log shows them.
        breachAt("CRASH", logs, logs.indexOf("ERROR "));
    }

    private void breachAt(String rule, String logs, int index) {
        if (index >= 0) {
            breach(
                    rule,
                    null,
                    "logged: " + logs.substring(logs.lastIndexOf('\n', index) + 1, logs.indexOf('\n', index)));
        }
    }

    private void breach(String rule, RunLife run, String what) {
        world.breach(rule, run, world.now(), what);
    }
}
