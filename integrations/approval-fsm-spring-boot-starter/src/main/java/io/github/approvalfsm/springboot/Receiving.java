package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.util.ClassUtils;

/**
 * Opens the ways in which callbacks arrive, and stops start-up if none could. A way that is not chosen gives a null
 * bean, for the reason that {@link Platforms} gives.
 */
final class Receiving {
    @Bean
    BotEvents approvalFsmEvents(
            ApplicationContext context,
            ApprovalProperties properties,
            Approvals approvals,
            Platform platform,
            Routing routing) {
        if (properties.maxConcurrentMessages() < 1) {
            throw new BadSettingException("max-concurrent-messages", "must be at least 1");
        }
        return new BotEvents(context, approvals, platform, routing, properties.maxConcurrentMessages());
    }

    @Bean
    @Lazy(false)
    @Nullable
    Webhook approvalFsmWebhook(ApplicationContext context, Platform platform, Routing routing, BotEvents events) {
        return platform.webhook(context.containsBean(Webhook.ROUTE_BEAN), routing, events)
                .orElse(null);
    }

    @Bean
    @Nullable
    Connection approvalFsmConnection(ApplicationContext context, Platform platform, Routing routing, BotEvents events) {
        return platform.connection(name -> ClassUtils.isPresent(name, context.getClassLoader()), routing, events)
                .orElse(null);
    }
}
