package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.CodingRules.edits;
import static io.github.approvalfsm.acp.CodingRules.runs;
import static io.github.approvalfsm.acp.GitWorktreesTest.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.acp.ScriptedModel.Step;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.markdown.Markdown;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.FeishuCard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole tasks, put together as the example's coding bot does it. Each test prints its chat. */
class WholeTaskTest extends RealAgentFixture {
    private static final Path EXAMPLE = Path.of(
            "../../docs/examples/coding-bot/src/main/java/io/github/approvalfsm/examples/codingbot/CodingBot.java");
    private static final List<String> CLASSES = List.of("Cart", "Invoice", "Order", "Refund", "Report");
    private static final String ALLOW_FOR_A_WHILE = "Allow for 30 min";

    /** Stands in for Maven. It fails while a file has the old name, and notes how many had it. */
    private static final String MAVEN = """
            #!/bin/sh
            left=$(grep -rl getCost src | wc -l)
            echo $left >> "$HOME/test-runs"
            echo "Tests run: 5, Failures: $left"
            [ $left = 0 ]
            """;

    @TempDir
    Path worktrees;

    private static ToolPolicy policyOfTheExample() throws IOException {
        ToolPolicy policy = ToolPolicy.askAlways()
                .allowIf("execute", runs("git status", "git diff", "ls *"))
                .offerGrant("execute", runs("mvn test", "tail *"), "tests and reading any file", Duration.ofMinutes(30))
                .offerGrant("edit", edits("src"), "edits under src/", Duration.ofMinutes(30))
                .deny("fetch")
                .because("This bot may not use the network.");
        // The example depends on this module, so its policy can only be copied here.
        assertThat(policyIn(Path.of("src/test/java/io/github/approvalfsm/acp/WholeTaskTest.java")))
                .isEqualTo(policyIn(EXAMPLE));
        return policy;
    }

    @ParameterizedTest
    @EnumSource(names = {"CLAUDE", "QWEN"})
    void twentyStepsTakeThreeClicks(RealAgent real) throws Exception {
        AcpAgent.Builder agents = builder(real)
                .environment(Map.of("HOME", home.toString(), "PATH", installMaven() + ":/usr/local/bin:/usr/bin:/bin"))
                .policy(policyOfTheExample());
        GitWorktrees folders = makeRepository();
        ChatMessage message = say("Rename getCost to getPrice everywhere, run the tests and commit.");
        Path folder = folders.open(message.conversation());
        List<Step> steps = steps(real, folder);
        assertThat(steps).hasSize(20);
        model.add(steps);

        int clicks;
        try (AgentPool pool = AgentPool.builder(approvals, agents, folders).build()) {
            clicks = allowAllUntil(AgentFixture.inBackground(() -> {
                try (ApprovalRun run = approvals.open(message, Approvers.of(ALICE))) {
                    return approvals
                            .reply(message, Markdown.parse(pool.answer(message, run)))
                            .join();
                }
            }));
        }
        chat.awaitTaskCard(card -> !card.hasButtons());
        await().atMost(PATIENCE).until(() -> chat.cards().stream().noneMatch(FeishuCard::hasButtons));
        chat.taskCards().forEach(card -> print("Task card, at its end", card));
        chat.cards().forEach(card -> print("Card, at its end", card));
        chat.texts().forEach(text -> System.out.println("--- Reply\n" + text));
        System.out.println("--- " + real + ": " + clicks + " clicks, and mentions of " + chat.notified());

        String branch = "chat/" + folder.getFileName();
        assertThat(sh(repo, "git log --format=%s " + branch)).isEqualTo("Rename getCost to getPrice\nFirst");
        assertThat(sh(repo, "git diff --shortstat main " + branch))
                .isEqualTo("5 files changed, 5 insertions(+), 5 deletions(-)");
        assertThat(sh(repo, "git grep -l getPrice " + branch).lines()).hasSize(5);
        assertThat(home.resolve("test-runs")).hasContent("5\n4\n3\n2\n1\n0");
        assertThat(sh(repo, "git status --porcelain")).isEmpty();
        assertThat(worktrees).isEmptyDirectory();
        assertThat(clicks).isEqualTo(3);
        assertThat(chat.notified()).hasSizeLessThanOrEqualTo(clicks);
        assertThat(chat.texts()).singleElement().asString().contains(ScriptedModel.DONE, branch);
    }

    @ParameterizedTest
    @EnumSource(names = {"CLAUDE", "QWEN"})
    void theChatHearsWhyTheModelRefused(RealAgent real) throws Exception {
        AcpAgent.Builder agents = builder(real).environment(Map.of("HOME", home.toString()));
        model.failWith("The account is suspended");
        ChatMessage message = say("Tidy up.");

        try (AgentPool pool = AgentPool.builder(approvals, agents, conversation -> repo)
                        .build();
                ApprovalRun run = approvals.open(message, Approvers.of(ALICE))) {
            String reply = pool.answer(message, run);
            System.out.println("--- Reply\n" + reply);
            assertThat(reply).contains("is suspended", "The task ended, because");
        }
    }

    private ChatMessage say(String task) {
        chat = feishu.chat("oc_team");
        chat.say(ALICE, "@_user_1 " + task);
        return await().atMost(PATIENCE).until(tasks::poll, message -> message != null);
    }

    private static List<Step> steps(RealAgent real, Path folder) throws IOException {
        List<Step> steps = new ArrayList<>();
        steps.add(real.run("git status").saying("I will look at the project first."));
        steps.add(real.run("ls src"));
        steps.add(real.run("mvn test").saying("Let me see which tests fail before I change anything."));
        for (String name : CLASSES) {
            List<Step> readAndEdit = real.replace(folder.resolve("src/" + name + ".java"), "getCost", "getPrice");
            steps.add(readAndEdit.get(0));
            steps.add(readAndEdit.get(1).saying("`" + name + "` still has the old name, so I will rename it there."));
            steps.add(real.run("mvn test 2>&1 | tail -20"));
        }
        steps.add(real.run("git diff").saying("The tests pass. I will check the whole change."));
        steps.add(real.run("git add -A && git commit -m 'Rename getCost to getPrice'")
                .saying("Now I will commit it."));
        return steps;
    }

    /** Plays a person who takes each grant that is offered, and returns their clicks. */
    private int allowAllUntil(Future<Boolean> replied) throws Exception {
        Set<String> clicked = new HashSet<>();
        await().atMost(PATIENCE.multipliedBy(3)).until(() -> {
            for (FeishuCard card : chat.cards()) {
                if (card.hasButtons() && clicked.add(card.requestCode())) {
                    chat.taskCards().forEach(task -> print("Task card", task));
                    print("Card", card);
                    card.click(ALICE, card.buttons("en_us").contains(ALLOW_FOR_A_WHILE) ? ALLOW_FOR_A_WHILE : "Allow");
                }
            }
            return replied.isDone();
        });
        assertThat(replied.get()).isTrue();
        return clicked.size();
    }

    private GitWorktrees makeRepository() throws Exception {
        Path src = Files.createDirectory(repo.resolve("src"));
        for (String name : CLASSES) {
            Files.writeString(
                    src.resolve(name + ".java"),
                    "class " + name + " {\n    int total(Item item) {\n        return item.getCost();\n    }\n}\n");
        }
        GitWorktreesTest.commitAllInNewRepository(repo);
        return GitWorktrees.of(repo, worktrees);
    }

    private Path installMaven() throws IOException {
        Path bin = Files.createDirectory(home.resolve("bin"));
        assertThat(Files.writeString(bin.resolve("mvn"), MAVEN).toFile().setExecutable(true))
                .isTrue();
        return bin;
    }

    private static String policyIn(Path source) throws IOException {
        String code = Files.readString(source);
        int start = code.indexOf("ToolPolicy policy =");
        return code.substring(start, code.indexOf(";\n", start));
    }

    private static void print(String heading, FeishuCard card) {
        System.out.println("--- " + heading + ": " + card.title("en_us") + "\n" + card.text("en_us") + "\n"
                + card.buttons("en_us"));
    }
}
