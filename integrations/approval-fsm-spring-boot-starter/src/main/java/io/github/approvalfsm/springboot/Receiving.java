package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.FeishuMessenger;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.util.ClassUtils;

/**
 * Chooses how callbacks arrive, and stops start-up if none could. The way that is not chosen gives a null bean. A
 * condition will not do, because Spring's ahead-of-time processing decides those in a build, which has no secrets.
 */
final class Receiving {
    @Bean
    BotEvents approvalFsmEvents(
            ApplicationContext context,
            ApprovalProperties properties,
            Approvals approvals,
            FeishuMessenger messenger,
            Routing routing) {
        if (properties.maxConcurrentMessages() < 1) {
            throw new BadSettingException("max-concurrent-messages", "must be at least 1");
        }
        return new BotEvents(context, approvals, messenger, routing, properties.maxConcurrentMessages());
    }

    @Bean
    @Lazy(false)
    @Nullable
    Webhook approvalFsmWebhook(
            ApplicationContext context,
            ApprovalProperties properties,
            Routing routing,
            Wording wording,
            BotEvents events) {
        if (!properties.feishu().asksForWebhook()) {
            return null;
        }
        Webhook webhook = new Webhook(properties.feishu(), routing, wording, events);
        if (!context.containsBean(Webhook.ROUTE_BEAN)) {
            throw new BadSettingException(
                    "feishu.verification-token",
                    "asks for a webhook, but this is no Spring MVC or WebFlux application");
        }
        return webhook;
    }

    @Bean
    @Nullable
    SmartLifecycle approvalFsmLongConnection(
            ApplicationContext context,
            ApprovalProperties properties,
            Routing routing,
            Wording wording,
            BotEvents events) {
        if (properties.feishu().asksForWebhook()) {
            return null;
        }
        if (!ClassUtils.isPresent("com.lark.oapi.ws.Client", context.getClassLoader())) {
            throw new BadSettingException(
                    "feishu.verification-token",
                    "is not set. Set it for a webhook, or add com.larksuite.oapi:oapi-sdk for a long connection");
        }
        return new LongConnection(properties.feishu(), routing, wording, events);
    }
}
