package io.github.approvalfsm.examples.opsbot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.springai.ApprovalGate;
import io.github.approvalfsm.springboot.ChatMessageEvent;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.event.EventListener;
import org.springframework.test.context.ActiveProfiles;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** The manual's recipe for a bot that remembers each conversation, and its properties for a test on Slack. */
@SpringBootTest(
        classes = {ChatMemoryTest.RememberingBot.class, ChatMemoryTest.ListeningModel.class, Releases.class},
        webEnvironment = RANDOM_PORT,
        properties = "server.address=127.0.0.1")
@ActiveProfiles("slack")
class ChatMemoryTest {
    static final Duration SLOW = Duration.ofSeconds(30);
    static final FakeSlack slack =
            FakeSlack.builder().callbackTimeout(SLOW).patience(SLOW).start();

    @DynamicPropertySource
    static void useTheFake(DynamicPropertyRegistry properties) {
        properties.add("approval-fsm.slack.base-url", slack::baseUrl);
        properties.add("approval-fsm.slack.bot-token", slack::botToken);
        properties.add("approval-fsm.slack.signing-secret", slack::signingSecret);
    }

    @AfterAll
    static void stop(@Autowired Approvals approvals) {
        approvals.close();
        slack.close();
    }

    @Test
    void theModelHearsOnlyItsOwnThread(@LocalServerPort int port, @Autowired ListeningModel model) {
        slack.sendCallbacksTo(URI.create("http://127.0.0.1:" + port + "/slack/callback"));
        SlackChat chat = slack.chat("CTEAM");
        chat.say("UDAVE", "<@UBOT> deploy STAGING 1.1");
        String thread = chat.lastSaidId();
        chat.awaitCard(SlackCard::hasButtons).click("UALICE", "Allow");
        chat.awaitText(text -> text.contains("now runs 1.1"));

        chat.say("UDAVE", "<@UBOT> version STAGING");
        chat.awaitText(text -> text.contains("1.1") && !text.contains("now runs"));
        assertThat(model.heard).containsExactly("version STAGING");

        chat.replyInThread(thread, "UDAVE", "<@UBOT> version PRODUCTION");
        chat.awaitText(text -> text.contains("1.0"));
        assertThat(model.heard).containsExactly("deploy STAGING 1.1", "version PRODUCTION");
    }

    @EnableAutoConfiguration
    static class RememberingBot {
        private final Approvers approvers = Approvers.of("UALICE");
        private final ChatClient agent;

        RememberingBot(ChatModel model, Releases tools) {
            ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways().allow("version"));
            ChatMemory memory = MessageWindowChatMemory.builder().build();
            agent = gate.around(ChatClient.builder(model))
                    .defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build())
                    .defaultTools(tools)
                    .build();
        }

        @EventListener
        void answer(ChatMessageEvent event) {
            String conversation = event.message().conversation();
            try (ApprovalRun run = event.openRun(approvers)) {
                event.reply(agent.prompt(event.text())
                        .advisors(advisor -> advisor.param(ChatMemory.CONVERSATION_ID, conversation))
                        .toolContext(Map.of(ApprovalGate.RUN, run))
                        .call()
                        .content());
            }
        }
    }

    /** The scripted model, which also keeps what people had said in its latest prompt. */
    static final class ListeningModel implements ChatModel {
        private final ScriptedModel script = new ScriptedModel();
        volatile List<String> heard = List.of();

        @Override
        public ChatOptions getOptions() {
            return script.getOptions();
        }

        @Override
        public ChatResponse call(Prompt prompt) {
            heard = prompt.getUserMessages().stream().map(UserMessage::getText).toList();
            return script.call(prompt);
        }
    }
}
