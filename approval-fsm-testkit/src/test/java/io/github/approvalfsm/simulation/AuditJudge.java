package io.github.approvalfsm.simulation;

import io.github.approvalfsm.spi.AuditEvent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** T4 and M3: the audit trail is whole, agrees with the futures and the clicks, and shows the newest going first. */
final class AuditJudge {
    private final World world;

    AuditJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        judgeStack(run);
        for (Ask ask : run.asks) {
            if (!ask.afterClose && !Objects.equals(ask.audited, ask.outcome())) {
                world.breach("T4", run, ask.endedAt(), "the listener got " + ask.audited + " for " + ask.outcome());
            }
        }
        List<Press> accepted =
                run.presses.stream().filter(press -> press.result.isAccepted()).toList();
        int next = 0;
        boolean agrees = true;
        for (RunLife.Entry entry : run.audit) {
            if (entry.event() instanceof AuditEvent.ClickAccepted click) {
                agrees &= next < accepted.size() && isSame(click, accepted.get(next));
                next++;
            } else if (entry.event() instanceof AuditEvent.Asked asked
                    && WallClock.of(asked.at()) != run.askOf(asked.request()).wallAskedAt) {
                world.breach(
                        "M5",
                        run,
                        entry.at(),
                        "the asking of " + asked.request().id() + " is misdated");
            }
        }
        if (!agrees || next != accepted.size()) {
            world.breach("T4", run, world.now(), "the audited clicks are not the accepted ones");
        }
        if (run.audit.isEmpty() || !(run.audit.get(0).event() instanceof AuditEvent.RunOpened)) {
            world.breach("T4", run, 0, "the trail does not begin with the run's opening");
        }
        int last = run.audit.size() - 1;
        while (last >= 0 && run.audit.get(last).event() instanceof AuditEvent.Reported) {
            last--;
        }
        if (last < 0 || !(run.audit.get(last).event() instanceof AuditEvent.RunEnded)) {
            world.breach("T4", run, run.closedAt, "the trail does not end with the run's end");
        }
    }

    private static boolean isSame(AuditEvent.ClickAccepted click, Press press) {
        return press.ask != null
                && click.requestId().equals(press.ask.request.id())
                && click.operator().equals(press.operator)
                && WallClock.of(click.at()) == press.wallAt
                && click.decision() == press.decision;
    }

    private void judgeStack(RunLife run) {
        Deque<Ask> stack = new ArrayDeque<>();
        Ask active = null;
        long previousAt = 0;
        for (RunLife.Entry entry : run.audit) {
            AuditEvent event = entry.event();
            long at = entry.at();
            if (active == null && !stack.isEmpty() && at > previousAt) {
                world.breach("M3", run, previousAt, stack.peek() + " was left waiting with nothing active");
            }
            previousAt = at;
            if (event instanceof AuditEvent.Asked asked) {
                stack.push(run.askOf(asked.request()));
            } else if (event instanceof AuditEvent.Activated activated) {
                if (active != null || stack.peek() != run.byId.get(activated.requestId())) {
                    world.breach("M3", run, at, activated.requestId() + " became active out of turn");
                }
                active = stack.poll();
            } else if (event instanceof AuditEvent.Ended ended) {
                Ask ask = run.askOf(ended.request());
                if (ask == active) {
                    active = null;
                } else if (!stack.remove(ask)) {
                    world.breach("P3", run, at, ask + " ended twice");
                }
            }
        }
    }
}
