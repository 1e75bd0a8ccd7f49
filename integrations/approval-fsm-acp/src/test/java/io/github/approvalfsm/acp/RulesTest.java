package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.CodingRules.edits;
import static io.github.approvalfsm.acp.CodingRules.runs;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.spi.AuditEvent;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A policy of {@link CodingRules}, as an agent meets it over the protocol. */
class RulesTest extends AgentFixture {
    private static final String FETCH = "'kind':'fetch','rawInput':{'url':'x'}";
    private static final String NO_NETWORK = "This bot may not use the network.";

    private static String command(String line) {
        return "'kind':'execute','rawInput':{'command':'" + line + "'}";
    }

    private static String write(String path) {
        return "'kind':'edit','content':[{'type':'diff','path':'" + path + "','newText':'x'}]";
    }

    @Test
    void oneClickAllowsWhatItsOfferCoversAndNothingElse() throws Exception {
        ToolPolicy policy = ToolPolicy.askAlways()
                .allowIf("execute", runs("git status", "git diff", "ls *"))
                .offerGrant("execute", runs("mvn test", "tail *"), "tests and reading any file", Duration.ofMinutes(30))
                .offerGrant("edit", edits("src"), "edits under src/", Duration.ofMinutes(30))
                .deny("fetch")
                .because("This bot may not use the network.");
        beginAs(CLAUDE, policy);

        ask(0, command("mvn test"));
        pending().allowForAWhile(ALICE);
        assertThat(resultOf(0)).isEqualTo(ALLOWED);
        ask(1, write("src/a"));
        pending().allowForAWhile(ALICE);
        assertThat(resultOf(1)).isEqualTo(ALLOWED);
        int id = 2;
        for (String covered : List.of(command("git diff"), command("mvn test 2>&1 | tail -9"), write("src/b/c"))) {
            ask(id, covered);
            assertThat(resultOf(id++)).isEqualTo(ALLOWED);
        }
        for (String other : List.of(command("mvn test; rm -rf data"), write("pom.xml"), write("src/../pom.xml"))) {
            ask(id, other);
            assertThat(pendingRequest().grantScope()).isEmpty();
            pending().reject(ALICE);
            assertThat(resultOf(id++)).isEqualTo(REJECTED);
        }
        ask(id, FETCH);
        assertThat(promptAfterCancelling(id)).contains(NO_NETWORK);
    }

    @Test
    void theTrailNamesTheCommandsAndPathsThatLetACallRun() throws Exception {
        Files.createDirectory(repo.resolve("src"));
        beginAs(
                CLAUDE,
                ToolPolicy.askAlways()
                        .allowIf("execute", runs("git status", "ls *"))
                        .allowIf("edit", edits("src")));

        ask(0, command("cd src && git status | ls -l"));
        assertThat(resultOf(0)).isEqualTo(ALLOWED);
        ask(1, write("src/a"));
        assertThat(resultOf(1)).isEqualTo(ALLOWED);
        ask(2, command("git status && rm -rf data"));

        kit.assertThat(pending()).shows("rm -rf data");
        assertThat(unasked())
                .extracting(AuditEvent.NotAsked::reason)
                .containsExactly(
                        "the policy allows it by rule 1, allowIf(\"execute\", runs(\"git status\", \"ls *\"))",
                        "the policy allows it by rule 2, allowIf(\"edit\", edits(\"src\"))");
    }

    @Test
    void theModelHearsWhyARuleDeniesButOnlyOnceInATask() throws Exception {
        begin(ToolPolicy.askAlways().deny("fetch").because(NO_NETWORK));

        ask(0, FETCH);
        assertThat(promptAfterCancelling(0)).contains("not permitted", NO_NETWORK);
        ask(1, FETCH);
        assertThat(resultOf(1)).isEqualTo(REJECTED);

        assertThat(finish("end_turn").text())
                .startsWith("2 of the agent's calls were refused. A rule of this bot says: \"" + NO_NETWORK + "\"")
                .containsOnlyOnce(NO_NETWORK);
        assertThat(unasked()).hasSize(2).allMatch(event -> event.reason().endsWith(NO_NETWORK));
    }

    @Test
    void aPersonsReasonIsHeardEachTime() throws Exception {
        begin();

        for (int id = 0; id < 2; id++) {
            ask(id, command("touch " + id));
            pending().reject(ALICE, "not yet");
            assertThat(promptAfterCancelling(id)).contains("not yet");
        }
    }
}
