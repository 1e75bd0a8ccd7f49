package io.github.approvalfsm.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts and authenticates a message for one replica, so that access to the broker is no right to click. */
final class Seal {
    private static final int SHORTEST_SECRET = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    /** During a rolling upgrade, a newer replica may send a field that this one does not know. */
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec key;
    private final String groupName;

    /** Every replica gets the same secret, which must be random: {@code openssl rand -base64 32} makes one. */
    Seal(String secret) {
        String stripped = secret.strip();
        if (stripped.length() < SHORTEST_SECRET) {
            throw new IllegalArgumentException(
                    "the shared secret is under " + SHORTEST_SECRET + " characters; openssl rand -base64 32 makes one");
        }
        try {
            MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
            key = new SecretKeySpec(sha256.digest(stripped.getBytes(UTF_8)), "AES");
            groupName = HexFormat.of().formatHex(sha256.digest(("group of " + stripped).getBytes(UTF_8)), 0, 8);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    /** Returns a public name for the holders of this secret, which keeps apart the bots that share one Redis. */
    String groupName() {
        return groupName;
    }

    byte[] wrap(String recipient, Message message) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, recipient).doFinal(JSON.writeValueAsBytes(message));
            return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("could not seal a message", e);
        }
    }

    /** Gives nothing unless a holder of the secret made exactly these bytes for this recipient. */
    Optional<Message> unwrap(String recipient, byte[] bytes) {
        if (bytes.length < NONCE_BYTES + TAG_BYTES) {
            return Optional.empty();
        }
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, bytes, recipient);
            byte[] plain = cipher.doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES);
            return Optional.of(JSON.readValue(plain, Message.class));
        } catch (GeneralSecurityException | IOException e) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, byte[] nonceFirst, String recipient) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonceFirst, 0, NONCE_BYTES));
        cipher.updateAAD(recipient.getBytes(UTF_8));
        return cipher;
    }
}
