package io.github.approvalfsm.examples.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuMessenger;
import java.net.URI;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Builds the messenger, the engine and the callback handler from the {@code feishu.*} properties. */
@Configuration(proxyBeanMethods = false)
class FeishuConfiguration {
    @Bean
    FeishuMessenger feishuMessenger(Environment env) {
        return FeishuMessenger.builder(
                        env.getRequiredProperty("feishu.app-id"), env.getRequiredProperty("feishu.app-secret"))
                .baseUrl(env.getProperty("feishu.base-url", URI.class, FeishuMessenger.FEISHU))
                .build();
    }

    /** Spring closes the engine at shutdown, which takes the buttons off every card. */
    @Bean
    Approvals approvals(FeishuMessenger messenger) {
        return Approvals.builder(messenger).build();
    }

    @Bean
    FeishuCallbacks feishuCallbacks(Approvals approvals, Environment env) {
        return FeishuCallbacks.builder(approvals::click)
                .verificationToken(env.getRequiredProperty("feishu.verification-token"))
                .encryptKey(env.getRequiredProperty("feishu.encrypt-key"))
                .build();
    }
}
