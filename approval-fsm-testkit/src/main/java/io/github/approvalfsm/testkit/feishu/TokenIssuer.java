package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Issues and checks tenant access tokens. */
public final class TokenIssuer {
    private static final Duration LIFETIME = Duration.ofHours(2);
    private static final Duration RENEWAL_WINDOW = Duration.ofMinutes(30);
    private static final String BEARER = "Bearer ";

    private final Map<String, Instant> expiries = new HashMap<>();
    private final TenantSettings settings;
    private String newest = "";

    public TokenIssuer(TenantSettings settings) {
        this.settings = settings;
    }

    synchronized ObjectNode issue(JsonNode request) {
        if (!request.path("app_id").asText().equals(settings.appId())
                || !request.path("app_secret").isTextual()) {
            throw badCredentials(10003, "invalid param");
        }
        if (!request.path("app_secret").asText().equals(settings.appSecret())) {
            // The documents give 10015 for this, but public logs show what the platform really answers.
            throw badCredentials(10014, "app secret invalid");
        }
        Instant now = settings.clock().instant();
        Instant expiry = expiries.get(newest);
        if (expiry == null || expiry.isBefore(now.plus(RENEWAL_WINDOW))) {
            newest = PlatformJson.newId("t-");
            expiry = now.plus(LIFETIME);
            expiries.put(newest, expiry);
        }
        return PlatformJson.object()
                .put("code", 0)
                .put("msg", "ok")
                .put("tenant_access_token", newest)
                .put("expire", Duration.between(now, expiry).toSeconds());
    }

    synchronized void check(@Nullable String authorization) {
        if (authorization == null) {
            throw new ApiException(99991661, "Missing access token for authorization");
        }
        if (!authorization.startsWith(BEARER + "t-")) {
            throw new ApiException(99991671, "Malformed access token for authorization");
        }
        Instant expiry = expiries.get(authorization.substring(BEARER.length()));
        if (expiry == null || !settings.clock().instant().isBefore(expiry)) {
            throw new ApiException(99991663, "Invalid access token for authorization");
        }
    }

    public synchronized void revokeAll() {
        expiries.clear();
    }

    // The status of these errors is not documented. 200 is the one that catches a careless client.
    private static ApiException badCredentials(int code, String message) {
        return new ApiException(code, message, ApiException.error(200, code, message));
    }
}
