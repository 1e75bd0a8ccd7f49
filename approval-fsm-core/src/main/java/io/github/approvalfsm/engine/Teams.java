package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.RunMachine;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Prompt;

/** Reads teams for a machine, which reads nothing that changes by itself. The caller holds the run's lock. */
final class Teams {
    private Teams() {}

    static void follow(RunMachine machine, Moment now, Approvers approvers) {
        if (approvers.followsTeam()) {
            machine.learnMembers(now, approvers, approvers.snapshot());
        }
    }

    static void follow(RunMachine machine, Moment now, Prompt request) {
        request.approvers().ifPresent(own -> follow(machine, now, own));
        request.escalation().ifPresent(escalation -> follow(machine, now, escalation.approvers()));
    }

    static void refresh(RunMachine machine, Moment now) {
        if (!machine.teams().isEmpty()) {
            machine.teams().keySet().forEach(known -> follow(machine, now, known));
        }
    }

    static boolean haveChanged(RunMachine machine) {
        return machine.teams().entrySet().stream()
                .anyMatch(known -> !known.getKey().snapshot().equals(known.getValue()));
    }
}
