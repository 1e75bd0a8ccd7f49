package io.github.approvalfsm.model;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes request ids that are short enough to type, and do not repeat in a process before the billionth. */
final class ShortIds {
    private static final String ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
    private static final int LENGTH = 6;

    /** Odd, so every value comes once; large, so a slip of one key does not name the next request. */
    private static final int STEP = 0x278dde6d;

    private static final AtomicInteger LAST =
            new AtomicInteger(ThreadLocalRandom.current().nextInt());

    private ShortIds() {}

    static String next() {
        int bits = LAST.addAndGet(STEP);
        char[] id = new char[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            id[i] = ALPHABET.charAt((bits >>> (5 * i)) & 31);
        }
        return new String(id);
    }
}
