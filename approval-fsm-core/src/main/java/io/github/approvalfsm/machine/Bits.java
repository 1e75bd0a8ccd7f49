package io.github.approvalfsm.machine;

/** Turns numbers into the characters of tickets and keys, and back. */
public final class Bits {
    /** The step of a sequence that visits every long once; scrambled, its values look random. */
    public static final long STRIDE = 0x9e3779b97f4a7c15L;

    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    private static final int DIGIT_BITS = 6;
    private static final byte[] VALUES = new byte[128];

    static {
        for (char c = 0; c < VALUES.length; c++) {
            VALUES[c] = (byte) DIGITS.indexOf(c);
        }
    }

    private Bits() {}

    /** The SplitMix64 finaliser: different inputs give different outputs, with no visible pattern. */
    public static long scramble(long bits) {
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }

    /** Appends the lowest {@code 6 * length} bits. */
    public static StringBuilder append(StringBuilder text, long bits, int length) {
        for (int i = 0; i < length; i++) {
            text.append(DIGITS.charAt((int) (bits >>> (DIGIT_BITS * i)) & 63));
        }
        return text;
    }

    static boolean isDigit(char c) {
        return c < VALUES.length && VALUES[c] >= 0;
    }

    static long read(String digits, int start, int length) {
        long bits = 0;
        for (int i = 0; i < length; i++) {
            bits |= (long) VALUES[digits.charAt(start + i)] << (DIGIT_BITS * i);
        }
        return bits;
    }

    static long lowest(long bits, int length) {
        return bits & ((1L << (DIGIT_BITS * length)) - 1);
    }
}
