package io.github.approvalfsm.slack;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackAnswer;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The manual's Slack bot without Spring. */
class PlainBotTest {
    private static final Duration SLOW_MACHINE = Duration.ofSeconds(30);
    private static final Approvers APPROVERS = Approvers.of("UALICE");

    final FakeSlack fake = FakeSlack.builder()
            .callbackTimeout(SLOW_MACHINE)
            .patience(SLOW_MACHINE)
            .start();
    final String botToken = fake.botToken();
    final URI host = fake.baseUrl();

    SlackMessenger slack = SlackMessenger.builder(botToken).baseUrl(host).build();
    Approvals approvals = Approvals.builder(slack).build();
    SlackInbox inbox = SlackInbox.of(approvals, slack, this::work);

    void work(ChatMessage message) {
        if (!message.addressesBot() || message.text().isEmpty()) return;
        try (ApprovalRun run = approvals.open(message, APPROVERS)) {
            var request = ApprovalRequest.builder("bash").target(message.text()).build();
            Outcome outcome = run.ask(request).join();
            String result = outcome.isApproved() ? execute(request.target()) : outcome.messageForModel();
            approvals.reply(message, result);
        }
    }

    @AfterEach
    void stop() {
        approvals.close();
        fake.close();
    }

    @Test
    void inSocketMode() throws IOException {
        String appToken = fake.appToken();
        var connection =
                SlackSdkBridge.of(slack, approvals::click).orElse(inbox).connect(appToken);
        try (connection) {
            fake.awaitSocket();
            assertThat(replyAfter("Allow")).isEqualTo("Ran make test");
        }
    }

    @Test
    void atARequestUrl() {
        String signingSecret = fake.signingSecret();
        SlackCallbacks callbacks = SlackCallbacks.builder(slack, approvals::click)
                .signingSecret(signingSecret)
                .build();
        fake.sendCallbacksTo((headers, body) -> {
            var response = callbacks.handle(headers, body);
            response.unhandled().ifPresent(inbox);
            return SlackAnswer.of(response.status(), response.body());
        });

        assertThat(replyAfter("Reject")).startsWith("A person rejected");
    }

    private String replyAfter(String button) {
        SlackChat chat = fake.chat("CTEAM");
        chat.say("UDAVE", "<@UBOT> make test");
        chat.awaitCard(SlackCard::hasButtons).click("UALICE", button);
        return chat.awaitText(text -> true);
    }

    private static String execute(String command) {
        return "Ran " + command;
    }
}
