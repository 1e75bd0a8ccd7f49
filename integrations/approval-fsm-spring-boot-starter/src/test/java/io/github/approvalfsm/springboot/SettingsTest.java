package io.github.approvalfsm.springboot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.SpringFactoriesLoader;
import org.springframework.core.io.support.SpringFactoriesLoader.FailureHandler;

/** Bare contexts, which start quickly. None has a web server or sees the SDK, so none opens a connection. */
class SettingsTest {
    @AutoClose
    static final FakeFeishu FEISHU = FakeFeishu.start();

    @AutoClose
    final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    private final Map<String, Object> properties = new HashMap<>(Map.of(
            "approval-fsm.feishu.base-url", FEISHU.baseUrl().toString(),
            "approval-fsm.feishu.app-id", FEISHU.appId(),
            "approval-fsm.feishu.app-secret", FEISHU.appSecret(),
            "approval-fsm.feishu.verification-token", FEISHU.verificationToken()));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    feishu.app-id             |                       | approval-fsm.feishu.app-id is not set
                    feishu.app-secret         |                       | approval-fsm.feishu.app-secret is not set
                    feishu.verification-token |                       | approval-fsm.feishu.verification-token is not set. Set it
                    feishu.verification-token | ''                    | approval-fsm.feishu.verification-token is blank
                    feishu.verification-token | ${NO_SUCH_VARIABLE}   | approval-fsm.feishu.verification-token holds a ${...}
                    feishu.encrypt-key        | ' '                   | approval-fsm.feishu.encrypt-key is blank
                    feishu.encrypt-kye        | key                   | approval-fsm.feishu.encrypt-kye
                    feishu.base-url           | 127.0.0.1/open-apis   | approval-fsm.feishu.base-url is wrong
                    feishu.callback-path      | feishu                | approval-fsm.feishu.callback-path must be a path
                    feishu.share              | 25                    | approval-fsm.feishu.share is wrong
                    timeout                   | 0                     | approval-fsm.timeout is wrong
                    timeout                   | ''                    | approval-fsm.timeout is blank
                    timeout                   | ten                   | approval-fsm.timeout is no duration
                    timings.reminder          | ''                    | approval-fsm.timings.reminder is blank
                    timings.remindr           | 5m                    | remindr
                    timings.write-timeout     | 0s                    | approval-fsm.timings.write-timeout is wrong
                    max-concurrent-messages   | 0                     | approval-fsm.max-concurrent-messages must be at least 1
                    redis.url                 | redis://127.0.0.1:1   | approval-fsm.redis.secret is not set
                    redis.secret              | short                 | approval-fsm.redis.url is not set
                    """)
    void aMissingOrWrongPropertyStopsStartUpByName(String name, String value, String message) {
        properties.compute("approval-fsm." + name, (key, old) -> value);

        assertThatThrownBy(() -> startWithout("com.lark.")).rootCause().hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"timeout, 600", "timeout, '10m '", "timings.request-timeout, 600", "timings.request-timeout, '10m '"})
    void aBareNumberIsSecondsAndASpaceDoesNoHarm(String name, String value) {
        properties.put("approval-fsm." + name, value);
        startWithout("com.lark.");
        var run = context.getBean(Approvals.class).open("run", "oc_1", Approvers.anyone());

        run.ask(Bots.request("make"));

        var request = run.snapshot().active().orElseThrow();
        assertThat(Duration.between(request.createdAt(), request.deadline().orElseThrow()))
                .isCloseTo(Duration.ofMinutes(10), Duration.ofMinutes(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"feishu.app-secrett", "redis.password", "redis"})
    void theReportOfAnUnknownPropertyLeavesItsValueOut(String name) {
        properties.put("approval-fsm." + name, "hunter2");
        Throwable failure = catchThrowable(() -> startWithout("com.lark."));

        // Spring Boot prints the first analysis that it gets, and skips an analyzer that it cannot make.
        Optional<String> report = SpringFactoriesLoader.forDefaultResourceLocation()
                .load(FailureAnalyzer.class, (FailureHandler) (type, implementation, cause) -> {})
                .stream()
                .map(analyzer -> analyzer.analyze(failure))
                .filter(Objects::nonNull)
                .map(FailureAnalysis::getDescription)
                .findFirst();

        assertThat(report.orElseThrow()).contains("approval-fsm." + name).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    slack.bot-token      |            | approval-fsm.slack.bot-token is not set
                    slack.bot-token      | xapp-1     | approval-fsm.slack.bot-token is wrong
                    slack.signing-secret |            | approval-fsm.slack.signing-secret is not set. Set it for a Request URL, or
                    slack.signing-secret | ${NO_SUCH} | approval-fsm.slack.signing-secret holds a ${...}
                    slack.app-token      | ''         | approval-fsm.slack.app-token is blank
                    slack.app-token      | xapp-1     | needs com.slack.api:slack-api-client and org.java-websocket
                    slack.base-url       | 127.0.0.1  | approval-fsm.slack.base-url is wrong
                    slack.callback-path  | slack      | approval-fsm.slack.callback-path must be a path such as /slack/callback
                    slack.share          | 25         | approval-fsm.slack.share is wrong
                    feishu.app-id        | cli_1      | approval-fsm.slack and approval-fsm.feishu are both set
                    """)
    void aWrongPropertyForSlackStopsStartUpByName(String name, String value, String message) {
        properties.clear();
        properties.put("approval-fsm.slack.base-url", "http://127.0.0.1:1");
        properties.put("approval-fsm.slack.bot-token", "xoxb-1");
        properties.put("approval-fsm.slack.signing-secret", "secret");
        properties.compute("approval-fsm." + name, (key, old) -> value);

        assertThatThrownBy(() -> startWithout("org.java_websocket."))
                .rootCause()
                .hasMessageContaining(message);
    }

    @Test
    void anApplicationThatNamesNoPlatformIsToldOfBoth() {
        properties.clear();

        assertThatThrownBy(() -> startWithout("com.lark."))
                .rootCause()
                .hasMessageContainingAll("approval-fsm.feishu.app-id", "approval-fsm.slack.bot-token");
    }

    @Test
    void aFeishuBotHasOneMessengerToInject() {
        record Host(Messenger messenger) {}
        context.registerBean(Host.class);

        startWithout("com.lark.");

        assertThat(context.getBean(Host.class).messenger()).isInstanceOf(FeishuMessenger.class);
    }

    @Test
    void anEncryptKeyWithoutATokenIsNoReasonToOpenALongConnection() {
        properties.remove("approval-fsm.feishu.verification-token");
        properties.put("approval-fsm.feishu.encrypt-key", "key");

        assertThatThrownBy(() -> startWithout("com.lark."))
                .rootCause()
                .hasMessage("approval-fsm.feishu.verification-token is not set");
    }

    @Test
    void aWebhookWithoutAWebServerStopsStartUp() {
        assertThatThrownBy(() -> refresh("com.lark."))
                .rootCause()
                .hasMessageContaining("no Spring MVC or WebFlux application");
    }

    @Test
    void redisWithoutItsDependenciesStopsStartUp() {
        properties.put("approval-fsm.redis.url", "redis://127.0.0.1:1");

        assertThatThrownBy(() -> startWithout("io.lettuce.")).rootCause().hasMessageContaining("lettuce-core");
    }

    @Test
    void environmentVariablesAndCustomizersReachTheEngine() {
        properties.remove("approval-fsm.feishu.verification-token");
        setVariables(Map.of("APPROVAL_FSM_FEISHU_VERIFICATION_TOKEN", "token", "APPROVALFSM_TIMEOUT", "1ms"));
        context.registerBean(ApprovalsCustomizer.class, () -> builder -> builder.maxOpenRuns(1));
        startWithout("com.lark.");

        assertThat(Bots.ask(context, "oc_1", "make"))
                .succeedsWithin(Bots.PATIENCE)
                .returns(Outcome.Kind.EXPIRED, Outcome::kind);
        assertThatThrownBy(() -> Bots.ask(context, "oc_2", "make")).hasMessageContaining("maxOpenRuns");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"APPROVAL_FSM_FEISHU_ENCRYPT_KYE", "APPROVALFSM_FEISHU_ENCRYPTKYE", "APPROVAL_FSM_ENCRYPT_KEY"})
    void aMisspeltEnvironmentVariableStopsStartUpByName(String name) {
        setVariables(Map.of(name, "hunter2"));

        assertThatThrownBy(() -> startWithout("com.lark."))
                .rootCause()
                .hasMessageContaining(name)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "APPROVAL_FSM_FEISHU_ENCRYPT_KEY, key",
        "APPROVALFSM_TIMINGS_REMINDER, 5m",
        "APPROVAL_FSM_MASK_REPLIES, false",
        "APPROVAL_FSM_SERVICE_HOST, 127.0.0.1",
        "APPROVAL_FSM_REDIS_PORT_6379_TCP, tcp://127.0.0.1:6379",
        "APPROVAL_TIMEOUT, 5m"
    })
    void aSettingOrSomebodyElsesVariableIsTaken(String name, String value) {
        setVariables(Map.of(name, value));

        startWithout("com.lark.");

        assertThat(context.isActive()).isTrue();
    }

    @Test
    void aMisspeltSystemPropertyStopsStartUpByName() {
        Map<String, Object> flags =
                new TreeMap<>(Map.of("approval-fsm.mask-replies", "true", "approval-fsm.timeuot", "5m"));
        context.getEnvironment()
                .getPropertySources()
                .replace("systemProperties", new MapPropertySource("systemProperties", flags));

        assertThatThrownBy(() -> startWithout("com.lark.")).rootCause().hasMessageContaining("approval-fsm.timeuot");
    }

    private void setVariables(Map<String, Object> variables) {
        context.getEnvironment()
                .getPropertySources()
                .replace("systemEnvironment", new SystemEnvironmentPropertySource("systemEnvironment", variables));
    }

    @Test
    void neitherAPauseNorAChildContextClosesTheEngine() {
        startWithout("com.lark.");
        var run = context.getBean(Approvals.class).open("run", "oc_1", Approvers.anyone());

        context.stop();
        context.publishEvent(new ContextClosedEvent(new GenericApplicationContext()));
        assertThat(run.isOpen()).isTrue();

        context.close();
        assertThat(run.isOpen()).isFalse();
    }

    @Test
    void anEditorCanDescribeTheProperties() throws IOException {
        StringBuilder metadata = new StringBuilder();
        for (Resource file : context.getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
            metadata.append(file.getContentAsString(UTF_8));
        }
        assertThat(metadata.indexOf("approval-fsm.feishu.encrypt-key")).isNotNegative();
        assertThat(metadata.indexOf("The Encrypt Key from the developer console"))
                .isNotNegative();
    }

    @ParameterizedTest
    @CsvSource({", PASSWORD=‹masked 8›", "false, PASSWORD=sunshine"})
    void repliesAreMaskedUnlessThatIsSwitchedOff(String value, String posted) {
        properties.compute("approval-fsm.mask-replies", (key, old) -> value);
        startWithout("com.lark.");
        String chat = "oc_mask_" + value;
        context.getBean(Approvals.class).open(chat, chat, Approvers.anyone()).ask(Bots.request("ls"));
        String card = FEISHU.chat(chat).awaitCard(FeishuCard::hasButtons).messageId();

        context.getBean(Approvals.class).reply(chat, card, "PASSWORD=sunshine").join();

        assertThat(FEISHU.chat(chat).texts()).containsExactly(posted);
    }

    private void startWithout(String hiddenPackage) {
        context.registerBean(Webhook.ROUTE_BEAN, String.class, () -> "stands for the web framework's route");
        refresh(hiddenPackage);
    }

    private void refresh(String hiddenPackage) {
        context.setClassLoader(new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.startsWith(hiddenPackage)) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        });
        context.getEnvironment().getPropertySources().addLast(new MapPropertySource("test", properties));
        context.register(ApprovalAutoConfiguration.class);
        context.refresh();
    }
}
