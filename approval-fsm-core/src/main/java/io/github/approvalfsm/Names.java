package io.github.approvalfsm;

import io.github.approvalfsm.machine.Bits;
import io.github.approvalfsm.machine.Ticket;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Makes an engine's random names. One secure draw seeds them all, so opening a run never waits for entropy. */
final class Names {
    private static final SecureRandom SEEDS = new SecureRandom();

    /** The digits that hold a whole long, which makes generations differ within an engine. */
    private static final int UNIQUE_LENGTH = 11;

    private final String instance = Bits.append(new StringBuilder(), SEEDS.nextLong(), Ticket.INSTANCE_LENGTH)
            .toString();
    private final long salt = SEEDS.nextLong();
    private final AtomicLong position = new AtomicLong(SEEDS.nextLong());

    String instance() {
        return instance;
    }

    String nextGeneration() {
        long unique = position.addAndGet(Bits.STRIDE);
        StringBuilder name = Bits.append(new StringBuilder(), Bits.scramble(unique), UNIQUE_LENGTH);
        return Bits.append(name, Bits.scramble(unique ^ salt), Ticket.GENERATION_LENGTH - UNIQUE_LENGTH)
                .toString();
    }

    long nextSecret() {
        return Bits.scramble(position.addAndGet(Bits.STRIDE) + salt);
    }
}
