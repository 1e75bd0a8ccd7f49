package io.github.approvalfsm.feishu.callback;

import io.github.approvalfsm.chat.binding.Digests;
import io.github.approvalfsm.chat.binding.Inputs;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The signature and the encryption by which a callback shows that it is Feishu's. */
public final class Proof {
    private static final String SIGNATURE = "X-Lark-Signature";
    private static final int IV_BYTES = 16;

    private Proof() {}

    public static boolean hasSignature(Map<String, String> headers) {
        return !Inputs.header(headers, SIGNATURE).isEmpty();
    }

    /** The platform uses a plain hash, not an HMAC. The timestamp is not always a number, so it is only hashed. */
    public static boolean isSigned(Map<String, String> headers, byte[] body, String algorithm, String secret) {
        String salt =
                Inputs.header(headers, "X-Lark-Request-Timestamp") + Inputs.header(headers, "X-Lark-Request-Nonce");
        String expected = HexFormat.of().formatHex(Digests.of(algorithm, salt + secret, body));
        return Digests.same(Inputs.header(headers, SIGNATURE), expected);
    }

    /** Returns an empty string for every failure, so that no response can tell bad padding from bad content. */
    public static String decrypt(String base64, String encryptKey) {
        try {
            byte[] bytes = Base64.getDecoder().decode(base64);
            SecretKeySpec key = new SecretKeySpec(Digests.of("SHA-256", encryptKey, new byte[0]), "AES");
            Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
            cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(bytes, 0, IV_BYTES));
            return new String(cipher.doFinal(bytes, IV_BYTES, bytes.length - IV_BYTES), StandardCharsets.UTF_8);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return "";
        }
    }
}
