package io.github.approvalfsm.chat.binding;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hashes and comparisons with which a binding proves where a callback came from. */
public final class Digests {
    private Digests() {}

    /** Hashes {@code prefix}, as UTF-8, and then {@code rest}, with an algorithm that every JDK has. */
    public static byte[] of(String algorithm, String prefix, byte[] rest) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            digest.update(prefix.getBytes(StandardCharsets.UTF_8));
            return digest.digest(rest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException("the JDK has no " + algorithm, e);
        }
    }

    /** Compares in a time that depends only on the length of {@code given}, and so tells nothing of the secret. */
    public static boolean same(String given, String secret) {
        return MessageDigest.isEqual(given.getBytes(StandardCharsets.UTF_8), secret.getBytes(StandardCharsets.UTF_8));
    }
}
