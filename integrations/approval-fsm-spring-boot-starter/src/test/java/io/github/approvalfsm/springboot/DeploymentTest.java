package io.github.approvalfsm.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.MapPropertySource;
import org.springframework.web.context.support.GenericWebApplicationContext;

/** Ways to build and serve an application that could change how its callbacks arrive. */
class DeploymentTest {
    @EnableAutoConfiguration
    @Import(Agent.class)
    static class Application {}

    @Test
    void theWebhookIsBelowTheContextPath() {
        try (FakeFeishu feishu = Bots.feishu().start();
                ConfigurableApplicationContext bot =
                        Bots.start(Application.class, Bots.webhook(feishu, "--server.servlet.context-path=/bot"))) {
            feishu.sendCallbacksTo(Bots.address(bot, "/bot/feishu/callback"));

            feishu.chat("oc_team").say("ou_dave", "@_user_1 deploy");

            assertThat(feishu.chat("oc_team").awaitCard(FeishuCard::hasButtons).text("en_us"))
                    .contains("deploy");
            assertThat(Bots.post(Bots.address(bot, "/feishu/callback"), "{}")).isEqualTo(404);
        }
    }

    @Test
    void aBuildAheadOfTimeHasTheSameBeansWhicheverSecretsItSees() {
        assertThat(beansBuiltWith(Map.of()))
                .contains(Webhook.ROUTE_BEAN)
                .isEqualTo(beansBuiltWith(Map.of("approval-fsm.feishu.verification-token", "token")))
                .isEqualTo(beansBuiltWith(Map.of("approval-fsm.slack.bot-token", "xoxb-1")));
    }

    private static List<String> beansBuiltWith(Map<String, Object> properties) {
        try (GenericWebApplicationContext context = new GenericWebApplicationContext()) {
            context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("build", properties));
            new AnnotatedBeanDefinitionReader(context).register(ApprovalAutoConfiguration.class);
            context.refreshForAotProcessing(new RuntimeHints());
            return List.of(context.getBeanDefinitionNames());
        }
    }
}
