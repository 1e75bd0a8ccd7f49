package io.github.approvalfsm.springboot;

import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.slack.SlackMessenger;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The starter's settings. Their descriptions become the configuration metadata, so they are plain text. A key that is
 * not one of these stops start-up, so that a misspelt encrypt-key cannot switch the signature check off.
 *
 * @param feishu The Feishu app.
 * @param slack The Slack app. An application names either this or a Feishu app.
 * @param redis Forwarding of clicks between replicas.
 * @param timeout How long people have to decide a request, 10 minutes by default. A bare number is seconds.
 * @param timings Other durations of the engine by name, such as reminder or shutdown-wait. A bare number is seconds.
 * @param maskReplies Whether secrets are masked in the bot's replies, as they always are on cards.
 * @param maxConcurrentMessages How many events the application's listeners may work on at once. Each holds a thread.
 */
@ConfigurationProperties(prefix = "approval-fsm", ignoreUnknownFields = false)
record ApprovalProperties(
        @DefaultValue Feishu feishu,
        @DefaultValue Slack slack,
        @DefaultValue Redis redis,
        @Nullable String timeout,
        @DefaultValue Map<Timing, String> timings,
        @DefaultValue("true") boolean maskReplies,
        @DefaultValue("200") int maxConcurrentMessages) {

    /** Returns true for Slack and false for Feishu. A credential names its platform, even a blank one. */
    boolean isOnSlack() {
        if (slack.isNamed() && feishu.isNamed()) {
            throw new BadSettingException(
                    "slack",
                    "and approval-fsm.feishu are both set, but an application serves one platform; remove one");
        }
        if (!slack.isNamed() && !feishu.isNamed()) {
            throw new BadSettingException(
                    "feishu.app-id",
                    "is not set, nor is approval-fsm.slack.bot-token; set the properties of one platform");
        }
        return slack.isNamed();
    }

    /**
     * The Feishu app.
     *
     * @param appId The App ID from the developer console. Required.
     * @param appSecret The App Secret from the developer console. Required.
     * @param verificationToken The Verification Token from the developer console. With it the bot serves a webhook.
     *     Without it the bot opens a long connection, which needs the official SDK.
     * @param encryptKey The Encrypt Key from the developer console, if the app has one. Only a webhook uses it.
     * @param baseUrl The platform's address, for API calls and the long connection. Lark's is https://open.larksuite.com.
     * @param callbackPath The path of the webhook, below the server's context path or base path if it has one.
     * @param share The share of Feishu's rate limits that this process takes, from 0.01 to 1. Give each of four replicas 0.25.
     */
    record Feishu(
            @Nullable String appId,
            @Nullable String appSecret,
            @Nullable String verificationToken,
            @Nullable String encryptKey,
            @DefaultValue("https://open.feishu.cn") String baseUrl,
            @DefaultValue("/feishu/callback") String callbackPath,
            @DefaultValue("1") double share) {

        boolean isNamed() {
            return appId != null || appSecret != null || asksForWebhook();
        }

        /** Either of the webhook's secrets asks for a webhook, even a blank one, which is then refused by name. */
        boolean asksForWebhook() {
            return verificationToken != null || encryptKey != null;
        }

        /** Checks the credentials and the address that they will be sent to. */
        FeishuMessenger.Builder messenger() {
            FeishuMessenger.Builder builder = FeishuMessenger.builder(
                    Settings.required("feishu.app-id", appId), Settings.required("feishu.app-secret", appSecret));
            Settings.applying("feishu.share", () -> builder.share(share));
            return Settings.applying(
                    "feishu.base-url", () -> builder.baseUrl(Settings.address("feishu.base-url", baseUrl)));
        }

        @Override
        public String toString() {
            return "Feishu[" + appId + "]";
        }
    }

    /**
     * The Slack app.
     *
     * @param botToken The Bot User OAuth Token, which starts with xoxb-. Required.
     * @param signingSecret The Signing Secret from the app's Basic Information. With it the bot serves a Request URL.
     * @param appToken An app-level token with the scope connections:write, which starts with xapp-. With it the bot
     *     connects in Socket Mode, which needs the official SDK.
     * @param baseUrl The platform's address, up to but without /api.
     * @param callbackPath The path of the Request URL, below the server's context path or base path if it has one.
     * @param share The share of Slack's rate limits that this process takes, from 0.01 to 1. Give each of four replicas 0.25.
     */
    record Slack(
            @Nullable String botToken,
            @Nullable String signingSecret,
            @Nullable String appToken,
            @DefaultValue("https://slack.com") String baseUrl,
            @DefaultValue("/slack/callback") String callbackPath,
            @DefaultValue("1") double share) {

        boolean isNamed() {
            return botToken != null || signingSecret != null || appToken != null;
        }

        /** Checks the token and the address that it will be sent to. */
        SlackMessenger.Builder messenger() {
            SlackMessenger.Builder builder = Settings.applying(
                    "slack.bot-token", () -> SlackMessenger.builder(Settings.required("slack.bot-token", botToken)));
            Settings.applying("slack.share", () -> builder.share(share));
            return Settings.applying(
                    "slack.base-url", () -> builder.baseUrl(Settings.address("slack.base-url", baseUrl)));
        }

        @Override
        public String toString() {
            return "Slack[]";
        }
    }

    /**
     * Forwarding of clicks between replicas.
     *
     * @param url The redis:// or rediss:// address of the server through which replicas forward clicks.
     * @param secret A random secret of at least 32 characters, the same on every replica.
     */
    record Redis(@Nullable String url, @Nullable String secret) {
        boolean isConfigured() {
            return url != null || secret != null;
        }

        @Override
        public String toString() {
            return "Redis[]";
        }
    }
}
