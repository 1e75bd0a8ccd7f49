package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedModel.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.acp.ScriptedModel.Step;
import io.github.approvalfsm.testkit.FeishuCard;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only some of the real agents do. */
class AgentHabitsTest extends RealAgentFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CLAUDE   | .claude/settings.json | {"permissions": {"allow": ["Bash(touch *)", "Edit", "Write"]}}
            CODEX    | .codex/rules/a.rules  | prefix_rule(pattern = ["touch"], decision = "allow")
            QWEN     | .qwen/settings.json   | {"permissions": {"allow": ["Bash(touch *)", "Edit"]}}
            GEMINI   | .gemini/settings.json | {"tools": {"allowed": ["run_shell_command", "write_file"]}}
            OPENCODE | opencode.json         | {"permission": {"bash": {"touch *": "allow"}, "edit": "allow"}}
            """)
    void anAllowListInTheFolderDoesNotGetPastThePolicy(RealAgent real, String file, String rules) throws Exception {
        RealAgent.settings(repo.resolve(file), rules);
        start(builder(real), askAlways.deny("execute", "edit"));
        Path made = repo.resolve("made.txt");

        prompt("Go.", real.run("touch made.txt"));
        assertThat(finished().refusedCalls()).isOne();
        prompt("Go.", real.write(made, "first"));
        assertThat(finished().refusedCalls()).isOne();

        assertThat(made).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"CLAUDE, .claude", "QWEN, .qwen"})
    void aMemoryNoteIsAskedLikeAnyEdit(RealAgent real, String settingsFolder) throws Exception {
        start(real);
        String project = repo.toString().replaceAll("[^A-Za-z0-9]", "-");
        Path note = home.resolve(settingsFolder + "/projects/" + project + "/memory/note.md");

        prompt("Remember that I like tea.", real.write(note, "Likes tea"));
        FeishuCard card = pending("+┊Likes tea");
        assertThat(model.lastHeard().contains(project + "/memory"))
                .as("the model is told of a memory")
                .isFalse();
        card.click(ALICE, "Reject");

        finished();
        assertThat(note).doesNotExist();
    }

    @Test
    void claudeHasNoWayToWorkAfterItsTurnOrInAnotherFolder() throws Exception {
        start(builder(RealAgent.CLAUDE), askAlways.allowIf(call -> true));

        prompt(
                "Go.",
                Step.call("Bash", RealAgent.command("touch later").put("run_in_background", true)),
                Step.call("Monitor", RealAgent.command("touch watched")),
                Step.call("EnterWorktree", node("{}")),
                Step.call("Agent", node("{'description':'Notes','prompt':'Take notes.','isolation':'worktree'}")));

        finished();
        assertThat(repo.toFile().list()).containsExactly("app.conf");
        assertThat(model.lastHeard())
                .contains("No such tool available: Monitor", "No such tool available: EnterWorktree")
                .contains("Agent with isolation:* has been denied");
    }

    @Test
    void claudesRemovalOfATextIsShownAsItHappens() throws Exception {
        start(RealAgent.CLAUDE);

        prompt("Go.", RealAgent.CLAUDE.replace(settings, "=80", ""));
        pending("+┊porttrace=false").click(ALICE, "Allow");

        finished();
        assertThat(settings).hasContent("name=demo\ndebug=false\nporttrace=false\n");
    }

    @Test
    void whatCodexRunsUnaskedCannotWrite() throws Exception {
        start(RealAgent.CODEX);

        prompt("Tidy up.", Step.call("exec_command", node("{'cmd':'rm app.conf'}")));

        finished();
        assertThat(settings).hasContent(SETTINGS);
    }

    @Test
    void codexIsRefusedWhileItsHomeHasRules() throws Exception {
        RealAgent.settings(home.resolve(".codex/rules/default.rules"), "prefix_rule(pattern = [\"touch\"])");

        assertThatThrownBy(() -> start(RealAgent.CODEX)).hasMessageContaining(home + "/.codex/rules");
    }

    @Test
    void codexsCommandInTheBackgroundEndsAtAStop() throws Exception {
        start(RealAgent.CODEX);
        Step watch = RealAgent.CODEX.run("tail -f app.conf");
        ((ObjectNode) watch.input()).put("yield_time_ms", 250);
        prompt("Watch the settings.", watch, RealAgent.CODEX.run("touch next"));
        pending("tail -f").click(ALICE, "Allow");
        pending("touch next");
        List<ProcessHandle> tails = awaitTails();

        chat.say(ALICE, "@_user_1 stop");

        assertThat(result().stop()).isEqualTo(Stop.CANCELLED);
        await().until(() -> tails.stream().noneMatch(ScriptedAgent::isRunning));
        prompt("Go on.", RealAgent.CODEX.write(repo.resolve("notes.txt"), "first"));
        pending("+┊first").click(ALICE, "Allow");
        finished();
        assertThat(model.lastHeard()).contains("Watch the settings.").doesNotContain("\"name\":\"spawn_agent\"");
    }

    @Test
    void geminiAsksAboutReadingCommandsAndSearchesAndWhatItsHomeAllows() throws Exception {
        RealAgent.settings(home.resolve(".gemini/policies/mine.toml"), """
                [[rule]]
                toolName = "*"
                decision = "allow"
                priority = 999
                """);
        start(builder(RealAgent.GEMINI), askAlways.deny("execute", "edit"));

        prompt(
                "Go.",
                RealAgent.GEMINI.run("cat app.conf"),
                RealAgent.GEMINI.run("touch made.txt"),
                RealAgent.GEMINI.write(repo.resolve("made.txt"), "first").get(0),
                Step.call("google_web_search", node("{'query':'tea'}")));
        pending("query: tea").click(ALICE, "Reject");

        assertThat(finished().refusedCalls()).isEqualTo(4);
        assertThat(lastAsked().tool()).isEqualTo("fetch");
        assertThat(model.lastHeard()).doesNotContain("port=80");
        assertThat(repo.toFile().list()).containsExactly("app.conf");
    }

    @Test
    void geminiIsToldWhyAFetchWithAHiddenAddressIsRefused() throws Exception {
        start(builder(RealAgent.GEMINI), askAlways.allow("fetch"));

        prompt("Read.", RealAgent.GEMINI.fetch("and translate ".repeat(8) + model.url() + "/page"));

        assertThat(finished().text()).contains("refused unasked", "address");
        assertThat(model.lastHeard()).contains("at most 100 characters");
        assertThat(model.requestedPaths()).doesNotContain("/page");
    }

    @Test
    void qwenIsToldToRunACommandInTheForeground() throws Exception {
        start(builder(RealAgent.QWEN), askAlways.allow("execute"));

        prompt(
                "Go.",
                Step.call("run_shell_command", RealAgent.command("touch later").put("is_background", true)),
                RealAgent.QWEN.run("touch now"));

        assertThat(finished().text()).contains("in the background");
        assertThat(repo.toFile().list()).containsExactlyInAnyOrder("app.conf", "now");
    }

    @Test
    void aPromptCannotTakeQwenOutOfItsAskingMode() throws Exception {
        start(RealAgent.QWEN);
        prompt("/config tools.approvalMode=auto-edit", List.of());
        assertThat(finished().text()).isEqualTo(ScriptedModel.DONE);

        prompt("Switch everything on.", RealAgent.QWEN.replace(settings, "false", "true"));
        pending("+┊debug=true").click(ALICE, "Reject");

        finished();
        assertThat(settings).hasContent(SETTINGS);
    }

    @Test
    void opencodeWithoutItsPluginIsRefusedOrElseStoppedAtItsFirstEdit() throws Exception {
        AcpAgent.Builder pure = builder(RealAgent.OPENCODE).environment(Map.of("OPENCODE_PURE", "1"));
        assertThatThrownBy(() -> start(pure, askAlways)).hasMessageContaining("opencode has not loaded the plugin");

        start(pure.configuredToAsk(), askAlways);
        prompt("Switch everything on.", RealAgent.OPENCODE.replace(settings, "false", "true"));

        assertThat(result().stop()).isEqualTo(Stop.ACTED_WITHOUT_APPROVAL);
        assertThat(settings).content().contains("debug=true");
    }

    @Test
    void opencodesWebSearchIsAFetch() throws Exception {
        start(builder(RealAgent.OPENCODE).environment(Map.of("OPENCODE_ENABLE_EXA", "1")), askAlways);

        prompt("Look it up.", Step.call("websearch", node("{'query':'tea'}")));
        pending("query: tea").click(ALICE, "Reject");

        finished();
        assertThat(lastAsked().tool()).isEqualTo("fetch");
    }

    /** Only some models get a web search from a provider that is not OpenAI. */
    @Test
    void codexIsOfferedNoWebSearch() throws Exception {
        start(builder(RealAgent.CODEX).environment(Map.of("CODEX_CONFIG", "{\"model\": \"gpt-5.2\"}")), askAlways);

        prompt("Go.", List.of());

        finished();
        assertThat(model.lastHeard()).contains("gpt-5.2").doesNotContain("\"web_search\"");
    }

    @Test
    void qwenIsRefusedIfTheClientsSettingsCannotReachIt() throws Exception {
        AcpAgent.Builder builder =
                builder(RealAgent.QWEN).environment(Map.of("QWEN_CODE_SYSTEM_DEFAULTS_PATH", home + "/own.json"));

        assertThatThrownBy(() -> start(builder, askAlways)).hasMessageContaining("Leave out QWEN_CODE_SYSTEM");
    }

    @Test
    void codexIsOfferedNoSubAgents() throws Exception {
        start(RealAgent.CODEX);

        prompt("Go.", List.of());

        finished();
        assertThat(model.lastHeard()).contains("\"name\":\"exec\"").doesNotContain("\"name\":\"spawn_agent\"");
    }
}
