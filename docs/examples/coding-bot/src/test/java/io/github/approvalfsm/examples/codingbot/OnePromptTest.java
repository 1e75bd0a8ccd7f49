package io.github.approvalfsm.examples.codingbot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.acp.AcpAgent;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.ApprovalKit;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The manual's shortest use of a coding agent, with a script in the agent's place. */
class OnePromptTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create().withPatience(Duration.ofSeconds(30));

    @TempDir
    Path repo;

    @TempDir
    Path home;

    @Test
    void aFileIsWrittenOnlyAfterTheClick() throws URISyntaxException {
        Path script = Path.of(getClass().getResource("/agent.sh").toURI());
        ApprovalRun run = kit.approvals().open("r", "chat", Approvers.of("alice"));
        var reply = CompletableFuture.supplyAsync(() -> work(List.of("sh", script.toString()), run, "one.txt"));

        var card = kit.chat("chat").awaitPending();
        assertThat(repo).isEmptyDirectory();
        card.approve("alice");

        assertThat(kit.await(reply)).isEqualTo("**one.txt** was prompt 1");
        assertThat(repo.resolve("one.txt")).exists();
    }

    private String work(List<String> command, ApprovalRun run, String task) {
        try (AcpAgent agent = AcpAgent.builder(command) // such as List.of("qwen", "--acp")
                .directory(repo)
                .environment(Map.of("HOME", home.toString()))
                .policy(ToolPolicy.askAlways().deny("fetch"))
                .start()) {
            return agent.prompt(run, task).text();
        }
    }
}
