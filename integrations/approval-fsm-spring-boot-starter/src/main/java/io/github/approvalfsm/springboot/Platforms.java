package io.github.approvalfsm.springboot;

import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.slack.SlackMessenger;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Fallback;

/**
 * Builds the messenger of the platform that the properties name. The other platform's is a null bean. A condition will
 * not do, because Spring's ahead-of-time processing decides those in a build, which has no secrets.
 */
final class Platforms {
    @Bean
    @ConditionalOnMissingBean
    @Nullable
    FeishuMessenger feishuMessenger(
            ApprovalProperties properties,
            Wording wording,
            ObjectProvider<io.github.approvalfsm.feishu.CardRenderer> renderer) {
        if (properties.isOnSlack()) {
            return null;
        }
        FeishuMessenger.Builder builder = properties.feishu().messenger().wording(wording);
        renderer.ifAvailable(builder::renderer);
        return builder.build();
    }

    /** It is a fallback so that on Feishu this null bean does not make a plain {@code Messenger} ambiguous. */
    @Bean
    @Fallback
    @ConditionalOnMissingBean
    @Nullable
    SlackMessenger slackMessenger(
            ApprovalProperties properties,
            Wording wording,
            ObjectProvider<io.github.approvalfsm.slack.CardRenderer> renderer) {
        if (!properties.isOnSlack()) {
            return null;
        }
        SlackMessenger.Builder builder = properties.slack().messenger().wording(wording);
        renderer.ifAvailable(builder::renderer);
        return builder.build();
    }

    @Bean
    Platform approvalFsmPlatform(
            ApprovalProperties properties,
            Wording wording,
            ObjectProvider<FeishuMessenger> feishu,
            ObjectProvider<SlackMessenger> slack) {
        return properties.isOnSlack()
                ? new SlackPlatform(properties.slack(), slack.getObject())
                : new FeishuPlatform(properties.feishu(), feishu.getObject(), wording);
    }
}
