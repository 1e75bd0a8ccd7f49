package io.github.approvalfsm.slack;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The manual's bot that shows its progress, with Slack's own Socket Mode client. */
class TaskBotTest {
    private static final Duration SLOW_MACHINE = Duration.ofSeconds(30);
    private static final Approvers APPROVERS = Approvers.of("UALICE");

    final FakeSlack fake = FakeSlack.builder()
            .callbackTimeout(SLOW_MACHINE)
            .patience(SLOW_MACHINE)
            .start();
    final SlackMessenger slack = Support.messengerOf(fake).build();
    final Approvals approvals = Approvals.builder(slack).build();

    void work(ChatMessage message) {
        try (ApprovalRun run = approvals.open(message, APPROVERS)) {
            run.progress("Reading the logs");
            String answer = investigate(run, message.text());
            if (run.stoppedBy().isEmpty()) approvals.reply(message, answer);
        }
    }

    private static String investigate(ApprovalRun run, String task) {
        return run.ask(ApprovalRequest.builder("bash").target(task).build())
                .join()
                .messageForModel();
    }

    @Test
    void itsRequesterStopsItFromTheTaskCardInItsThread() throws IOException {
        SlackInbox inbox = SlackInbox.of(approvals, slack, this::work);
        var connection =
                SlackSdkBridge.of(slack, approvals::click).orElse(inbox).connect(fake.appToken());
        try (fake;
                approvals;
                connection) {
            fake.awaitSocket();
            SlackChat chat = fake.chat("CTEAM");
            chat.say("UDAVE", "<@UBOT> why is the site down?");
            SlackCard task = chat.awaitTaskCard(card -> card.shows("Waiting for a person"));
            assertThat(task.text()).contains("Agent says  Reading the logs");
            assertThat(task.threadTs()).isEqualTo(chat.card().threadTs()).isEqualTo(Optional.of(chat.lastSaidId()));

            task.click("UMALLORY", "Stop");
            assertThat(chat.awaitEphemeral("UMALLORY")).contains("only the requester or an approver");
            task.click("UDAVE", "Stop");

            assertThat(chat.awaitTaskCard(card -> card.shows("Task stopped")).hasButtons())
                    .isFalse();
            chat.awaitCard(card -> card.shows("Stopped by"));
            assertThat(chat.notified()).containsExactly("UALICE");
            assertThat(chat.texts()).isEmpty();
        }
    }
}
