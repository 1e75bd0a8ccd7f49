package io.github.approvalfsm.examples.codingbot;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.acp.AcpAgent;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.springboot.ChatMessageEvent;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.event.EventListener;

@SpringBootApplication
@EnableConfigurationProperties(CodingBot.Settings.class)
public class CodingBot implements AutoCloseable {
    @ConfigurationProperties("coding")
    record Settings(
            List<String> people, File folder, List<String> command, Map<String, String> environment, Duration idle) {}

    private final Approvers people;
    private final AcpAgent.Builder agents;
    private final Map<String, AcpAgent> agentsByThread = new ConcurrentHashMap<>();

    CodingBot(Settings settings) {
        people = Approvers.of(Objects.requireNonNull(settings.people(), "coding.people is not set"));
        File folder = Objects.requireNonNull(settings.folder(), "coding.folder is not set");
        agents = AcpAgent.builder(settings.command())
                .directory(folder.toPath())
                .environment(settings.environment())
                .idleTimeout(settings.idle());
    }

    @EventListener
    void work(ChatMessageEvent event) {
        // An agent reads files without asking, so even starting one takes trust.
        if (!people.includes(event.message().sender())) {
            event.reply("You are not among the people who may give me tasks.");
            return;
        }
        try (ApprovalRun run = event.openRun(people)) {
            event.reply(agentFor(event.message()).prompt(run, event.text()).text());
        }
    }

    /** A message outside any thread begins a conversation, which goes on in the thread under it. */
    private AcpAgent agentFor(ChatMessage message) {
        agentsByThread.values().removeIf(agent -> !agent.isOpen());
        String thread = message.chatId() + "/" + message.thread().orElse(message.id());
        return agentsByThread.computeIfAbsent(thread, key -> agents.start());
    }

    @Override
    public void close() {
        agentsByThread.values().forEach(AcpAgent::close);
    }

    public static void main(String[] args) {
        SpringApplication.run(CodingBot.class, args);
    }
}
