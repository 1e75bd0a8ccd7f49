package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Masker;
import java.util.Locale;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.util.ClassUtils;

/**
 * Builds the messenger and the engine, and connects them to the callbacks of Feishu or Slack. An application's own
 * {@link Wording}, {@link FeishuMessenger}, {@code SlackMessenger} or {@link Approvals} bean replaces the one that is built here.
 */
@AutoConfiguration
@EnableConfigurationProperties(ApprovalProperties.class)
@Import({
    Platforms.class,
    Receiving.class,
    ServletEndpoint.class,
    ReactiveEndpoint.class,
    Monitoring.Meters.class,
    Monitoring.Boot3Health.class,
    Monitoring.Boot4Health.class
})
public final class ApprovalAutoConfiguration {
    ApprovalAutoConfiguration(ConfigurableEnvironment environment) {
        UnknownVariables.refuse(environment);
    }

    /** Feishu shows each viewer one of two languages. Slack would show everyone both. */
    @Bean
    @ConditionalOnMissingBean
    Wording approvalFsmWording(ApprovalProperties properties) {
        return properties.isOnSlack() ? Wording.in(Locale.ENGLISH) : Wording.standard();
    }

    @Bean
    @ConditionalOnMissingBean
    Approvals approvals(
            ApprovalProperties properties,
            Platform platform,
            ObjectProvider<ApprovalListener> listeners,
            ObjectProvider<Gateway> gateway,
            ObjectProvider<Masker> masker,
            ObjectProvider<ApprovalsCustomizer> customizers) {
        Approvals.Builder builder = Approvals.builder(platform.messenger());
        properties.timings().forEach((timing, value) -> {
            String name = "timings." + timing.name().toLowerCase(Locale.ROOT).replace('_', '-');
            Settings.applying(name, () -> builder.timing(timing, Settings.duration(name, value)));
        });
        String timeout = properties.timeout();
        if (timeout != null) {
            Settings.applying("timeout", () -> builder.timeout(Settings.duration("timeout", timeout)));
        }
        listeners.orderedStream().forEach(builder::listener);
        gateway.ifAvailable(builder::gateway);
        masker.ifAvailable(builder::masker);
        builder.maskReplies(properties.maskReplies());
        customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
        return Settings.applying("timings", builder::build);
    }

    @Bean
    Routing approvalFsmRouting(ApplicationContext context, ApprovalProperties properties, Approvals approvals) {
        if (!properties.redis().isConfigured()) {
            return approvals::click;
        }
        if (!ClassUtils.isPresent("io.github.approvalfsm.redis.RedisRouter", context.getClassLoader())
                || !ClassUtils.isPresent("io.lettuce.core.RedisClient", context.getClassLoader())) {
            throw new BadSettingException(
                    "redis", "needs the dependencies approval-fsm-redis and io.lettuce:lettuce-core");
        }
        return new RedisRouting(approvals, properties.redis());
    }

    @Bean
    @Lazy(false)
    ShutdownOrder approvalFsmShutdownOrder(ApplicationContext context, Approvals approvals, BotEvents events) {
        return new ShutdownOrder(context, approvals, events);
    }
}
