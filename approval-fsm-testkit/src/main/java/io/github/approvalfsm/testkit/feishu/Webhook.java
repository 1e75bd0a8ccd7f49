package io.github.approvalfsm.testkit.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.platform.BotAddress;
import io.github.approvalfsm.testkit.platform.BotResponse;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.net.URI;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Encrypts, signs and delivers payloads to the bot, once each, as the platform does. */
public final class Webhook {
    private static final DateTimeFormatter TEXT_TIMESTAMP = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd HH:mm:ss.SSSSSSSSS '+0800 CST m=+1.000000001'", Locale.ROOT)
            .withZone(ZoneOffset.ofHours(8));

    private final TenantSettings settings;
    private final Executor workers;
    private volatile @Nullable Receiver handler;

    public Webhook(TenantSettings settings, Executor workers) {
        this.settings = settings;
        this.workers = workers;
    }

    public void sendTo(Receiver target) {
        handler = target;
    }

    public void sendTo(URI address) {
        BotAddress bot = new BotAddress(address, workers, settings.callbackTimeout());
        handler = (headers, body) -> overHttp(bot, headers, body);
    }

    CallbackAnswer postUnsigned(JsonNode payload) {
        return deliver(Map.of(), bodyOf(payload));
    }

    /** A card callback's timestamp is reported not to be a number, which trips a bot that parses it. */
    CallbackAnswer postCallback(JsonNode payload) {
        return postSigned(payload, TEXT_TIMESTAMP.format(settings.clock().instant()));
    }

    CallbackAnswer postEvent(JsonNode payload) {
        return postSigned(payload, Long.toString(settings.clock().instant().getEpochSecond()));
    }

    CallbackAnswer postLegacy(JsonNode payload) {
        String body = payload.toString();
        String timestamp = TEXT_TIMESTAMP.format(settings.clock().instant());
        return deliver(signature("SHA-1", timestamp, settings.verificationToken(), body), body);
    }

    private CallbackAnswer postSigned(JsonNode payload, String timestamp) {
        String key = settings.encryptKey();
        String body = bodyOf(payload);
        return deliver(key == null ? Map.of() : signature("SHA-256", timestamp, key, body), body);
    }

    private CallbackAnswer deliver(Map<String, String> signature, String body) {
        Receiver target = handler;
        if (target == null) {
            throw new IllegalStateException("Call FakeFeishu.sendCallbacksTo first; a person would see error 200340");
        }
        Map<String, String> headers = new HashMap<>(signature);
        headers.put("Content-Type", "application/json; charset=utf-8");
        return target.handle(Map.copyOf(headers), body.getBytes(UTF_8));
    }

    private static CallbackAnswer overHttp(BotAddress bot, Map<String, String> headers, byte[] body) {
        try {
            BotResponse response = bot.post(headers, body);
            return CallbackAnswer.of(response.status(), response.body());
        } catch (TimeoutException late) {
            return CallbackAnswer.of(0, "").withError(200341);
        } catch (ExecutionException unreachable) {
            return CallbackAnswer.of(0, "").withError(200342);
        }
    }

    private String bodyOf(JsonNode payload) {
        String key = settings.encryptKey();
        if (key == null) {
            return payload.toString();
        }
        try {
            Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(digest("SHA-256", key), "AES"));
            byte[] iv = cipher.getIV();
            byte[] secret = cipher.doFinal(payload.toString().getBytes(UTF_8));
            byte[] sealed = ByteBuffer.allocate(iv.length + secret.length)
                    .put(iv)
                    .put(secret)
                    .array();
            return PlatformJson.object()
                    .put("encrypt", Base64.getEncoder().encodeToString(sealed))
                    .toString();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM lacks AES-256-CBC", e);
        }
    }

    private static Map<String, String> signature(String algorithm, String timestamp, String secret, String body) {
        String nonce = PlatformJson.newId("");
        return Map.of(
                "X-Lark-Request-Timestamp", timestamp,
                "X-Lark-Request-Nonce", nonce,
                "X-Lark-Signature", HexFormat.of().formatHex(digest(algorithm, timestamp + nonce + secret + body)));
    }

    private static byte[] digest(String algorithm, String text) {
        try {
            return MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This JVM lacks " + algorithm, e);
        }
    }

    /** A bot that takes callbacks in this process, with no HTTP between. */
    public interface Receiver {
        CallbackAnswer handle(Map<String, String> headers, byte[] body);
    }
}
