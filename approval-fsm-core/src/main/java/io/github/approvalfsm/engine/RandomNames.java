package io.github.approvalfsm.engine;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.SplittableRandom;

/** Makes an engine's random names. One secure draw seeds them all, so opening a run never waits for entropy. */
final class RandomNames {
    private static final SecureRandom SEEDS = new SecureRandom();

    /** The digits, and the letters but i, l and o, which people misread. */
    private static final String CODE_SIGNS = "0123456789abcdefghjkmnpqrstuvwxyz";

    private final SplittableRandom random = new SplittableRandom(SEEDS.nextLong());

    synchronized String next(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return Base64.getUrlEncoder().encodeToString(bytes).substring(0, length);
    }

    /**
     * Returns one of 107 million codes such as {@code k3x-9p2}. No word has digits in the second and fourth places, and a
     * letter in the first or third sets it apart from an amount such as {@code 1024mb}.
     */
    synchronized String nextCode() {
        char[] code = {sign(), digit(), sign(), '-', digit(), sign(), sign()};
        return Character.isLetter(code[0]) || Character.isLetter(code[2]) ? new String(code) : nextCode();
    }

    private char sign() {
        return CODE_SIGNS.charAt(random.nextInt(CODE_SIGNS.length()));
    }

    private char digit() {
        return CODE_SIGNS.charAt(random.nextInt(10));
    }

    synchronized long nextSecret() {
        return random.nextLong();
    }
}
