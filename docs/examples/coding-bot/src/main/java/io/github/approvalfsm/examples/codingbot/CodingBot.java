package io.github.approvalfsm.examples.codingbot;

import static io.github.approvalfsm.acp.CodingRules.edits;
import static io.github.approvalfsm.acp.CodingRules.runs;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.acp.AcpAgent;
import io.github.approvalfsm.acp.AgentPool;
import io.github.approvalfsm.acp.GitWorktrees;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.springboot.ChatMessageEvent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;

@SpringBootApplication
public class CodingBot implements AutoCloseable {
    private final Approvers people;
    private final AgentPool pool;

    CodingBot(Approvals approvals, Environment settings) {
        ToolPolicy policy = ToolPolicy.askAlways()
                .allowIf("execute", runs("git status", "git diff", "ls *"))
                .offerGrant("execute", runs("mvn test", "tail *"), "tests and reading any file", Duration.ofMinutes(30))
                .offerGrant("edit", edits("src"), "edits under src/", Duration.ofMinutes(30))
                .deny("fetch")
                .because("This bot may not use the network.");
        var agents = AcpAgent.builder(List.of(settings.getRequiredProperty("coding.command", String[].class)))
                .environment(Map.of("HOME", settings.getRequiredProperty("coding.home"), "PATH", System.getenv("PATH")))
                .policy(policy);
        var folders = GitWorktrees.of(
                Path.of(settings.getRequiredProperty("coding.repository")),
                Path.of(settings.getRequiredProperty("coding.worktrees")));
        pool = AgentPool.builder(approvals, agents, folders).build();
        people = Approvers.of(settings.getRequiredProperty("coding.people", String[].class));
    }

    @EventListener
    void work(ChatMessageEvent event) {
        try (var run = event.openRun(people)) {
            event.replyMarkdown(pool.answer(event.message(), run));
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    public static void main(String[] args) {
        SpringApplication.run(CodingBot.class, args);
    }
}
