package io.github.approvalfsm.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Callbacks as the platform documents them, made without the code under test. */
final class Payloads {
    static final String TOKEN = "the-verification-token";
    static final String KEY = "the-encrypt-密钥";

    private static final AtomicInteger EVENTS = new AtomicInteger();

    private Payloads() {}

    static String allow() {
        return click("{\"tag\":\"button\",\"value\":{\"approval_ticket\":\"the-ticket\",\"decision\":\"approve\"}}");
    }

    static String click(String action) {
        return """
                {"schema":"2.0",
                 "header":{"event_id":"e%d","token":"%s","event_type":"card.action.trigger"},
                 "event":{"operator":{"user_id":"alice","open_id":"ou_alice","union_id":"on_alice"},"token":"c-1",
                          "context":{"open_message_id":"om_card","open_chat_id":"oc_team"},"action":%s}}""".formatted(EVENTS.incrementAndGet(), TOKEN, action);
    }

    static byte[] encrypt(String plain) throws GeneralSecurityException {
        byte[] iv = new byte[16];
        new Random(plain.hashCode()).nextBytes(iv);
        Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
        byte[] key = MessageDigest.getInstance("SHA-256").digest(KEY.getBytes(UTF_8));
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(iv));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(iv);
        bytes.writeBytes(cipher.doFinal(plain.getBytes(UTF_8)));
        return ("{\"encrypt\":\"" + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "\"}").getBytes(UTF_8);
    }

    static Map<String, String> sign(byte[] body) throws GeneralSecurityException {
        return sign("SHA-256", KEY, "1900000000", body);
    }

    static Map<String, String> sign(String algorithm, String secret, String timestamp, byte[] body)
            throws GeneralSecurityException {
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        digest.update((timestamp + "n1" + secret).getBytes(UTF_8));
        return Map.of(
                "x-lark-request-timestamp",
                timestamp,
                "X-LARK-REQUEST-NONCE",
                "n1",
                "X-Lark-Signature",
                HexFormat.of().formatHex(digest.digest(body)));
    }
}
