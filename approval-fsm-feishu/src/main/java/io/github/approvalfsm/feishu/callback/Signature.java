package io.github.approvalfsm.feishu.callback;

import io.github.approvalfsm.chat.binding.Digests;
import io.github.approvalfsm.chat.binding.Inputs;
import java.util.HexFormat;
import java.util.Map;

/** A callback's three signature headers. The timestamp is not always a number, so it is only ever hashed. */
public record Signature(String timestamp, String nonce, String hex) {

    public static Signature in(Map<String, String> headers) {
        return new Signature(
                Inputs.header(headers, "X-Lark-Request-Timestamp"),
                Inputs.header(headers, "X-Lark-Request-Nonce"),
                Inputs.header(headers, "X-Lark-Signature"));
    }

    /** The platform uses a plain hash, not an HMAC. */
    public boolean matches(String algorithm, String secret, byte[] body) {
        return Digests.same(hex, HexFormat.of().formatHex(Digests.of(algorithm, timestamp + nonce + secret, body)));
    }
}
