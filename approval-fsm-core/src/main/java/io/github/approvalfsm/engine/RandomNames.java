package io.github.approvalfsm.engine;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.SplittableRandom;

/** Makes an engine's random names. One secure draw seeds them all, so opening a run never waits for entropy. */
final class RandomNames {
    private static final SecureRandom SEEDS = new SecureRandom();

    private final SplittableRandom random = new SplittableRandom(SEEDS.nextLong());

    synchronized String next(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return Base64.getUrlEncoder().encodeToString(bytes).substring(0, length);
    }

    synchronized long nextSecret() {
        return random.nextLong();
    }
}
