package io.github.approvalfsm.machine;

import org.jspecify.annotations.Nullable;

/**
 * What a button carries: the engine, the generation and the request. The seal keeps a damaged or edited ticket from
 * naming a neighbouring request. It is no proof of who clicked; the binding and the approver check give that.
 */
public record Ticket(String instance, String generation, long sequence, long seal) {
    public static final int INSTANCE_LENGTH = 10;
    public static final int GENERATION_LENGTH = 16;
    private static final int SEQUENCE_LENGTH = 6;
    private static final int SEAL_LENGTH = 8;
    private static final int SEQUENCE_START = INSTANCE_LENGTH + GENERATION_LENGTH;
    private static final int SEAL_START = SEQUENCE_START + SEQUENCE_LENGTH;
    private static final int LENGTH = SEAL_START + SEAL_LENGTH;

    /** Returns null for text that is not shaped like a ticket. */
    public static @Nullable Ticket parse(String text) {
        if (text.length() != LENGTH) {
            return null;
        }
        for (int i = 0; i < LENGTH; i++) {
            if (!Bits.isDigit(text.charAt(i))) {
                return null;
            }
        }
        return new Ticket(
                text.substring(0, INSTANCE_LENGTH),
                text.substring(INSTANCE_LENGTH, SEQUENCE_START),
                Bits.read(text, SEQUENCE_START, SEQUENCE_LENGTH),
                Bits.read(text, SEAL_START, SEAL_LENGTH));
    }

    static Ticket of(Ledger run, long sequence) {
        long seal = Bits.lowest(Bits.scramble(run.secret ^ sequence), SEAL_LENGTH);
        return new Ticket(run.settings.instance, run.id.generation(), sequence, seal);
    }

    String text() {
        StringBuilder text = new StringBuilder(LENGTH).append(instance).append(generation);
        Bits.append(text, sequence, SEQUENCE_LENGTH);
        return Bits.append(text, seal, SEAL_LENGTH).toString();
    }

    @Override
    public String toString() {
        return "Ticket[]";
    }
}
