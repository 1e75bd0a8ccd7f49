package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.spi.WriteKind;

/** What a limit is asked to let through: one write, of {@code waiting} that have the same kind and rank. */
record Demand(WriteKind kind, Urgency rank, int waiting) {}
