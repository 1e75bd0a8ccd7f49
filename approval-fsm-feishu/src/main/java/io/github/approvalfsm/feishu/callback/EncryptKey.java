package io.github.approvalfsm.feishu.callback;

import io.github.approvalfsm.chat.binding.Digests;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The app's Encrypt Key, which both signs and encrypts callbacks. */
public final class EncryptKey {
    private static final int IV_BYTES = 16;

    private final String key;
    private final SecretKeySpec aes;

    public EncryptKey(String key) {
        this.key = key;
        aes = new SecretKeySpec(Digests.of("SHA-256", key, new byte[0]), "AES");
    }

    public boolean signed(Signature signature, byte[] body) {
        return signature.matches("SHA-256", key, body);
    }

    /** Returns an empty string for every failure, so that no answer can tell bad padding from bad content. */
    public String decrypt(String base64) {
        try {
            byte[] bytes = Base64.getDecoder().decode(base64);
            Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
            cipher.init(Cipher.DECRYPT_MODE, aes, new IvParameterSpec(bytes, 0, IV_BYTES));
            return new String(cipher.doFinal(bytes, IV_BYTES, bytes.length - IV_BYTES), StandardCharsets.UTF_8);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return "";
        }
    }
}
