package io.github.approvalfsm.examples.codingbot;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.acp.AcpAgent;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.springboot.ChatMessageEvent;
import java.io.File;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.beans.factory.annotation.Value;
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
    private final int mostAgents;
    private final List<String> busyConversations = new CopyOnWriteArrayList<>();
    private final Map<String, AcpAgent> agentsByConversation = new LinkedHashMap<>(16, 0.75f, true);

    CodingBot(Settings settings, @Value("${approval-fsm.max-concurrent-messages}") int mostAgents) {
        this.mostAgents = mostAgents;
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
        String key = event.message().conversation();
        busyConversations.add(key);
        try (ApprovalRun run = event.openRun(people)) {
            event.reply(agentFor(key).prompt(run, event.text()).text());
        } finally {
            busyConversations.remove(key);
        }
    }

    /** No more messages are worked on than there may be agents, so an idle agent can always make room. */
    private synchronized AcpAgent agentFor(String key) {
        if (agentsByConversation.size() == mostAgents && !agentsByConversation.containsKey(key)) {
            var idle = agentsByConversation.entrySet().stream()
                    .filter(entry -> !busyConversations.contains(entry.getKey()));
            idle.findFirst().ifPresent(oldest -> oldest.getValue().close());
        }
        agentsByConversation.values().removeIf(agent -> !agent.isOpen());
        return agentsByConversation.computeIfAbsent(key, absent -> agents.start());
    }

    @Override
    public synchronized void close() {
        agentsByConversation.values().forEach(AcpAgent::close);
    }

    public static void main(String[] args) {
        SpringApplication.run(CodingBot.class, args);
    }
}
