package io.github.approvalfsm.acp;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.acp.ScriptedModel.Step;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.testkit.FeishuCard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link CodingRules} judge what each real agent reports, in the same way. */
class RealRulesTest extends RealAgentFixture {
    @ParameterizedTest
    @EnumSource
    void listedCommandsAndEditsRunAndTheModelHearsOfADenial(RealAgent real) throws Exception {
        Path src = Files.createDirectory(repo.resolve("src"));
        Path link = Files.createSymbolicLink(src.resolve("up"), repo);
        start(
                builder(real),
                ToolPolicy.askAlways()
                        .allowIf("execute", CodingRules.runs("touch *"))
                        .allowIf("edit", CodingRules.edits("src"))
                        .denyIf("execute", call -> call.argument("command").startsWith("rm "))
                        .because("Nothing is deleted here."));
        List<Step> steps = new ArrayList<>(real.write(src.resolve("a.txt"), "a"));
        steps.addAll(List.of(real.run("cd src && touch 'b c.txt'"), real.runIn(src, "touch d.txt")));
        steps.addAll(List.of(real.run("rm app.conf"), real.run("touch e.txt && rm app.conf")));

        prompt("Work.", steps);
        FeishuCard chain = pending("touch e.txt && rm app.conf");
        assertThat(model.lastHeard()).contains("Nothing is deleted here.");
        assertThat(chat.cards()).hasSize(1);
        chain.click(ALICE, "Reject");
        finished();
        prompt("Work on.", real.write(link.resolve("f.txt"), "f"));
        pending("f.txt").click(ALICE, "Reject");
        finished();

        assertThat(src.toFile().list()).containsExactlyInAnyOrder("a.txt", "b c.txt", "d.txt", "up");
        assertThat(repo.toFile().list()).containsExactlyInAnyOrder("app.conf", "src");
    }
}
