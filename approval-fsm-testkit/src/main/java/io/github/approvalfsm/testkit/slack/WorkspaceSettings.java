package io.github.approvalfsm.testkit.slack;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The app's and the workspace's settings.
 *
 * @param scopes the bot token's scopes, or null for all
 * @param channels the channels that the bot is in, or null for all
 */
public record WorkspaceSettings(
        String botToken,
        String appToken,
        String signingSecret,
        @Nullable Set<String> scopes,
        @Nullable Set<String> channels,
        Set<String> outsiders,
        Set<String> guests,
        boolean rateLimits,
        Duration callbackTimeout,
        Duration patience,
        InstantSource clock) {
    public static final String TEAM = "TFAKE";
    public static final String APP = "AFAKE";
    public static final String BOT_USER = "UBOT";
    static final String BOT_ID = "BFAKE";

    boolean grants(String scope) {
        return scopes == null || scopes.contains(scope);
    }

    String teamOf(String userId) {
        return outsiders.contains(userId) ? "TOTHER" : TEAM;
    }

    /** Every channel counts as shared with another organisation once there are outsiders. */
    boolean isShared(String channel) {
        return !outsiders.isEmpty() && !channel.startsWith("D");
    }
}
