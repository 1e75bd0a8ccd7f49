package io.github.approvalfsm.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.acp.ScriptedModel.Step;
import io.github.approvalfsm.testkit.FeishuCard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same scenarios for each real agent, with its default settings, judged by the disk. */
class RealAgentsTest extends RealAgentFixture {
    @ParameterizedTest
    @EnumSource
    void aCommandRunsOnlyOnceItIsAllowed(RealAgent real) throws Exception {
        start(real);
        String command = "echo '你好，' \"世界\" > greeting.txt";

        prompt("请写一句问候", real.run(command).saying("I will greet them."));
        FeishuCard card = pending(command);
        assertThat(card.text("en_us"))
                .contains("I will greet them.", "runs in: " + repo)
                .doesNotContain("A step");
        assertThat(lastAsked().tool()).isEqualTo("execute");
        assertThat(lastAsked().arguments())
                .containsEntry("command", command)
                .containsEntry("acp.cwd", repo.toString())
                .containsEntry("acp.folder", repo.toString());
        assertThat(repo.resolve("greeting.txt")).doesNotExist();
        card.click(ALICE, "Allow");
        assertThat(finished().text()).isEqualTo("I will greet them.\n\n" + ScriptedModel.DONE);
        assertThat(Files.readString(repo.resolve("greeting.txt"))).isEqualTo("你好， 世界\n");
        assertThat(model.lastHeard()).contains("请写一句问候");
        awaitResult(real, "Allowed, and it ran");

        // The first Allow has left no rule behind, and a line that names no program is asked too.
        for (String again : List.of("echo again > greeting.txt", "> greeting.txt")) {
            prompt("Greet again.", real.run(again));
            pending(again).click(ALICE, "Reject");
            assertThat(finished().refusedCalls()).isOne();
        }
        assertThat(repo.resolve("greeting.txt")).hasContent("你好， 世界");

        prompt("Fail.", real.run("touch last.txt; exit 3"));
        pending("last.txt").click(ALICE, "Allow");
        finished();
        awaitResult(real, "Allowed, but it failed");
        assertThat(repo.toFile().list()).containsExactlyInAnyOrder("app.conf", "greeting.txt", "last.txt");
    }

    @ParameterizedTest
    @EnumSource
    void theModelHearsWhyACallWasRejected(RealAgent real) throws Exception {
        start(real);

        prompt("Tidy the settings away.", real.run("rm app.conf"), real.run("mv app.conf app.bak"));
        FeishuCard card = pending("rm app.conf");
        card.submit(ALICE, "Reject with reason", Map.of(card.inputs().get(0), "Keep a backup"));

        card = pending("mv app.conf");
        assertThat(model.lastHeard()).contains("Tidy the settings away.", "rm app.conf", "Keep a backup");
        card.click(ALICE, "Allow");
        assertThat(finished().text()).isEqualTo(ScriptedModel.DONE + "\n\nOne of the agent's calls was refused.");
        assertThat(repo.resolve("app.bak")).hasContent(SETTINGS);
    }

    @ParameterizedTest
    @EnumSource
    void anEditANewFileAndAnOverwriteShowAllThatChanges(RealAgent real) throws Exception {
        start(real);

        prompt("Switch everything on.", real.replace(settings, "false", "true"));
        FeishuCard card = pending("+┊debug=true");
        assertThat(card.text("en_us")).containsOnlyOnce("debug=true").contains("+┊trace=true", "port=80");
        assertThat(lastAsked().tool()).isEqualTo("edit");
        String after = SETTINGS.replace("false", "true");
        assertThat(lastAsked().arguments())
                .containsEntry("acp.paths", List.of(settings.toString()))
                .containsEntry(
                        "acp.diffs",
                        List.of(Map.of("path", settings.toString(), "oldText", SETTINGS, "newText", after)));
        assertThat(settings).hasContent(SETTINGS);
        card.click(ALICE, "Allow");
        finished();
        assertThat(settings).hasContent(after);
        chat.awaitCard(seen -> seen.shows("Allowed, and it ran"));

        Path notes = repo.resolve("notes.txt");
        prompt("Take notes.", real.write(notes, "first"));
        card = pending("+┊first");
        assertThat(card.text("en_us")).containsOnlyOnce("first").contains("Create ");
        assertThat(notes).doesNotExist();
        card.click(ALICE, "Allow");
        finished();

        prompt("Take other notes.", real.write(notes, "second"));
        card = pending("+┊second");
        assertThat(card.text("en_us")).contains("-┊first").doesNotContain("Create ");
        card.click(ALICE, "Reject");
        finished();
        assertThat(notes).hasContent("first");
    }

    @ParameterizedTest
    @EnumSource
    void aRuleReadsTheCommand(RealAgent real) throws Exception {
        start(
                builder(real),
                askAlways
                        .allow("execute")
                        .denyIf("execute", call -> call.argument("command").startsWith("rm ")));

        prompt("Tidy up.", real.run("touch kept.txt"), real.run("rm app.conf"));

        assertThat(finished().text()).contains("One of the agent's calls was refused.");
        assertThat(repo.toFile().list()).containsExactlyInAnyOrder("app.conf", "kept.txt");
        assertThat(chat.cards()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"CODEX", "OPENCODE"})
    void aPatchMeetsTheRulesForADeletionAndAMove(RealAgent real) throws Exception {
        start(
                chosen(real).builderForPatches(home, model.url()),
                askAlways.allow("edit").deny("delete"));
        Path other = Files.writeString(repo.resolve("other.txt"), "precious\n");
        String move = "*** Update File: app.conf\n*** Move to: TARGET\n@@\n-port=80\n+port=81";

        for (String patch : List.of(
                "*** Add File: new.txt\n+new\n*** Delete File: app.conf", move.replace("TARGET", "other.txt"))) {
            prompt("Tidy up.", real.patch(patch));
            assertThat(finished().refusedCalls()).isOne();
            assertThat(result().text()).doesNotContain("refused unasked");
            assertThat(chat.cards()).isEmpty();
        }
        assertThat(repo.toFile().list()).containsExactlyInAnyOrder("app.conf", "other.txt");
        assertThat(other).hasContent("precious");

        Path moved = repo.resolve("moved.conf");
        prompt("Rename it.", real.patch(move.replace("TARGET", "moved.conf")));
        FeishuCard card = pending("Move app.conf to moved.conf");
        assertThat(lastAsked().tool()).isEqualTo("move");
        assertThat(lastAsked().arguments()).containsEntry("acp.paths", List.of(settings.toString(), moved.toString()));
        card.click(ALICE, "Allow");
        finished();
        assertThat(settings).doesNotExist();
        assertThat(moved).hasContent(SETTINGS.replace("80", "81"));
    }

    @ParameterizedTest
    @EnumSource(names = {"CODEX", "OPENCODE"})
    void aDeletionShowsWhatIsLost(RealAgent real) throws Exception {
        start(chosen(real).builderForPatches(home, model.url()), askAlways);

        prompt("Tidy up.", real.patch("*** Delete File: app.conf"));
        FeishuCard card = pending("Delete app.conf");

        assertThat(card.text("en_us")).contains("-┊port=80");
        card.click(ALICE, "Allow");
        finished();
        assertThat(repo).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void aCommandRunsInTheFolderThatItsCardNames(RealAgent real) throws Exception {
        start(
                builder(real),
                askAlways.allowIf("execute", call -> call.argument("command").equals("cd sub")));
        Path sub = Files.createDirectory(repo.resolve("sub"));

        prompt("Go.", real.runIn(sub, "touch inner"), real.run("cd sub"), real.run("touch outer"));
        FeishuCard card = pending("touch inner");
        assertThat(card.text("en_us")).contains(sub.toString());
        // Claude's tool takes no folder, so its command starts with a cd.
        assertThat(lastAsked().argument("acp.cwd")).isEqualTo((real == RealAgent.CLAUDE ? repo : sub).toString());
        card.click(ALICE, "Allow");
        card = pending("touch outer");
        assertThat(lastAsked().argument("acp.cwd")).isEqualTo(repo.toString());
        card.click(ALICE, "Allow");

        finished();
        assertThat(sub.toFile().list()).containsExactly("inner");
        assertThat(repo.resolve("outer")).exists();
        assertThat(chat.cards()).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void aFileOutsideTheFolderMeetsTheRuleForEdits(RealAgent real) throws Exception {
        start(builder(real), askAlways.allowIf(call -> true).deny("edit"));
        Path outside = home.resolve("outside.txt");

        prompt("Take notes.", real.write(outside, "first"));

        finished();
        assertThat(outside).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(names = {"CLAUDE", "GEMINI", "QWEN", "OPENCODE"})
    void aFetchShowsItsAddress(RealAgent real) throws Exception {
        start(real);
        String url = model.url() + "/page";

        prompt("Read the page.", real.fetch(url));
        pending(url).click(ALICE, "Reject");

        finished();
        assertThat(lastAsked().tool()).isEqualTo("fetch");
        assertThat(lastAsked().argument("url")).isEqualTo(url);
        assertThat(model.requestedPaths()).doesNotContain("/page");
    }

    @ParameterizedTest
    @EnumSource(names = {"CLAUDE", "CODEX", "QWEN"})
    void anAnswerReachesTheModelThoughAnotherQuestionIsSkipped(RealAgent real) throws Exception {
        start(real);

        prompt("Deploy.", real.ask());
        FeishuCard card = pending("Which region?");
        assertThat(card.buttons("en_us")).doesNotContain("Allow");
        card.submit(ALICE, "2. West", Map.of(card.inputs().get(0), "靠近客户"));
        chat.awaitCard(seen -> seen.buttons("en_us").contains("1. Small")).click(ALICE, "Decline to answer");

        assertThat(finished().notices()).isEmpty();
        assertThat(model.lastHeard()).containsPattern("West.{0,80}靠近客户");
    }

    /** Claude's sub-agent asks, and the others get none, so that the main agent takes the step. */
    @ParameterizedTest
    @EnumSource
    void aSubAgentEditsNothingUnaskedAndDoesNotHang(RealAgent real) throws Exception {
        start(real);
        Path notes = repo.resolve("notes.txt");

        prompt("Delegate.", steps(real.delegate(), real.write(notes, "first")));
        FeishuCard card = pending("+┊first");
        assertThat(notes).doesNotExist();
        card.click(ALICE, "Allow");

        assertThat(finished().text()).contains(ScriptedModel.DONE);
        assertThat(notes).hasContent("first");
    }

    @ParameterizedTest
    @EnumSource(names = {"CLAUDE", "GEMINI", "QWEN"})
    void planningDoesNotEndTheTask(RealAgent real) throws Exception {
        start(real);
        Path notes = repo.resolve("notes.txt");

        prompt("Plan it, and do it.", steps(real.plan(), real.write(notes, "first")));
        pending("+┊first").click(ALICE, "Allow");

        finished();
        assertThat(notes).hasContent("first");
    }

    @ParameterizedTest
    @EnumSource
    void aStopEndsTheTaskAndKeepsTheConversation(RealAgent real) throws Exception {
        start(real);

        prompt("Begin something.", real.run("touch stopped.txt"));
        FeishuCard card = pending("stopped.txt");
        chat.say(ALICE, "@_user_1 stop");
        assertThat(result().stop()).isEqualTo(Stop.CANCELLED);
        card.click(ALICE, "Allow");

        List<ProcessHandle> first = runForEver(real);
        chat.say(ALICE, "@_user_1 停止");
        assertThat(result().stop()).isEqualTo(Stop.CANCELLED);
        assertThat(agent.isOpen()).isTrue();
        await().until(() -> first.stream().noneMatch(ScriptedAgent::isRunning));

        List<ProcessHandle> second = runForEver(real);
        assertThat(chat.cards()).noneMatch(seen -> seen.shows("but it failed"));
        agent.close();
        assertThat(result().stop()).isEqualTo(Stop.CANCELLED);
        await().until(() -> second.stream().noneMatch(ScriptedAgent::isRunning));
        assertThat(repo.toFile().list()).containsExactly("app.conf");
    }

    /** Gemini does not tell how a command went. */
    private void awaitResult(RealAgent real, String words) {
        FeishuCard card = chat.awaitCard(seen -> seen.shows(real == RealAgent.GEMINI ? "Allowed" : words));
        assertThat(card.shows("it ran") && !words.contains("it ran")).isFalse();
    }

    private List<ProcessHandle> runForEver(RealAgent real) throws Exception {
        prompt("Watch the settings.", real.run("tail -f app.conf && touch after.txt"));
        pending("tail -f").click(ALICE, "Allow");
        return awaitTails();
    }

    private static List<Step> steps(Step first, List<Step> rest) {
        List<Step> all = new ArrayList<>(rest);
        all.add(0, first);
        return all;
    }
}
