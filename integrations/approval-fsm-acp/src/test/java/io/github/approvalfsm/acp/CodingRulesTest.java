package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.CodingRules.edits;
import static io.github.approvalfsm.acp.CodingRules.runs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.gate.ToolCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodingRulesTest {
    @TempDir
    Path disk;

    private Path repo;

    @BeforeEach
    void makeFiles() throws IOException {
        repo = disk.resolve(".work/repo");
        for (String file : List.of("src/main/A.java", "src/.env", "src/my app/a", "src2/a", "pom.xml", "../repo2/a")) {
            Files.createDirectories(repo.resolve(file).normalize().getParent());
            Files.createFile(repo.resolve(file));
        }
        Files.createSymbolicLink(repo.resolve("src/out"), Path.of("../../repo2"));
        Files.createSymbolicLink(repo.resolve("src/in"), Path.of("main"));
        Files.createSymbolicLink(repo.resolve("src/build"), Path.of("../pom.xml"));
        Files.createSymbolicLink(repo.resolve("src/dangling"), Path.of("../../nothing"));
        Files.createSymbolicLink(repo.resolve("src/loop"), Path.of("loop"));
    }

    private ObjectNode arguments() {
        return JsonRpc.object().put(Action.FOLDER, repo.toString());
    }

    private ToolCall call(String kind, String... paths) {
        ObjectNode arguments = arguments();
        Stream.of(paths).map(new Folder(repo)::resolve).forEach(arguments.putArray(Action.PATHS)::add);
        return ToolCall.of(kind, arguments.toString());
    }

    private ToolCall command(String start, String line) {
        ObjectNode arguments = arguments().put(Action.COMMAND_FOLDER, new Folder(repo).resolve(start));
        return ToolCall.of("execute", arguments.put("command", line).toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"src/main/A.java", "src/B.java", "src/new/deep/B.java", "./src/./B.java", "src/my app/a"})
    void aFileUnderTheFolderIsCovered(String path) {
        assertThat(List.of(edits("src"), edits(" ./src/ "), edits("docs", "src"), edits(".")))
                .allMatch(rule -> rule.test(call("edit", path)) && rule.test(call("delete", path)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "src/build",
                "src/out/a",
                "src/out/new",
                "src/out/new/deep/file",
                "src/in/A.java",
                "src/in/new",
                "src/dangling",
                "src/dangling/new",
                "src/loop",
                "src/../pom.xml",
                "src/main/../B.java",
                "src/new/../../pom.xml",
                "src/out/../repo/src/B.java",
                "../repo2/a",
                "/src/B.java",
                "src/.env",
                "src/.git/config",
                "src/main",
                "src",
                "",
                "src/main/A.java/b",
                "~/a",
                "src/build ",
                "src/\\.env",
                "file:/a",
                "src/a\0"
            })
    void aLinkADotAFolderOrAnUncertainNameIsNot(String path) {
        assertThat(List.of(edits("src"), edits(".")))
                .noneMatch(rule -> rule.test(call("edit", path)) || rule.test(call("edit", "src/B.java", path)));
    }

    @Test
    void onlyTheNamedPlacesAreCovered() {
        assertThat(List.of(call("edit", "src2/a"), call("edit", "pom.xml"))).noneMatch(edits("src"));
        assertThat(call("edit", disk.resolve(".work/repo2/a").toString()))
                .matches(edits(".").negate());
        assertThat(call("edit", "pom.xml")).matches(edits("pom.xml"));
        assertThat(call("edit", "src/out/a")).matches(edits("src/out").negate());
    }

    @Test
    void aMoveNeedsBothEndsInside() {
        assertThat(call("move", "src/main/A.java", "src/B.java")).matches(edits("src"));
        assertThat(List.of(
                        call("move", "src/main/A.java", "A.java"),
                        call("move", "src/main/A.java", "../repo2/A.java"),
                        call("move", "pom.xml", "src/pom.xml"),
                        call("move", "src/main/A.java")))
                .noneMatch(edits("src"));
    }

    @Test
    void aCallWithoutPathsOrOfAnotherKindIsNoEdit() {
        assertThat(List.of(
                        call("edit"),
                        call("delete"),
                        call("move"),
                        ToolCall.of("edit", "{}"),
                        call("execute", "src/B.java"),
                        call("other", "src/B.java")))
                .noneMatch(edits("."));
    }

    @Test
    void theAgentsOwnFolderMayBeNamedThroughALink() throws IOException {
        String real = repo.toRealPath().toString();
        repo = Files.createSymbolicLink(disk.resolve("current"), repo);

        assertThat(List.of(call("edit", "src/B.java"), call("edit", real + "/src/B.java")))
                .allMatch(edits("src"));
        assertThat(List.of(command("", "ls"), command(real, "ls"))).allMatch(runs("ls"));
        assertThat(call("edit", "src/out/a")).matches(edits("src").negate());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "/srv/repo/src", "..", "src/../docs", ".github", "src/**", "~/src"})
    void aPlaceThatCanNeverBeCoveredIsRefused(String path) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> edits("src", path))
                .withMessageContaining("can never be covered");
    }

    @Test
    void anEmptyListIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(CodingRules::edits);
        assertThatIllegalArgumentException().isThrownBy(CodingRules::runs);
    }

    @Test
    void aListedCommandIsCoveredInsideTheFolder() {
        assertThat(List.of(
                        command("", "git status && ls /etc"),
                        command("src/main", "git status"),
                        command("", "cd . && ls"),
                        command("src", "cd 'my app' && ls"),
                        command("src", "cd '" + repo + "' && ls")))
                .allMatch(runs("git status", "ls *"));
        assertThat(command("", "git status && rm -rf data"))
                .matches(runs("git status").negate());
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "..", "../repo2", "src/..", "src/out", "src/in", "src/dangling", "nothing", "pom.xml"})
    void noCommandIsCoveredElsewhere(String folder) {
        assertThat(List.of(command(folder, "ls"), command("", "cd " + folder + " && ls")))
                .noneMatch(runs("ls"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"env\":{\"PATH\":\"src\"}}",
                "{\"args\":[\"-R\"]}",
                "{\"shell\":\"src/sh\"}",
                "{\"dangerouslyDisableSandbox\":true}",
                "{\"is_background\":\"true\"}"
            })
    void aCommandThatComesWithMoreThanItsLineIsNotCovered(String more) {
        assertThat(lsWith(more)).matches(runs("ls").negate());
    }

    @Test
    void anArgumentThatChangesNothingIsNoObstacle() {
        assertThat(lsWith("{\"description\":\"Lists\",\"timeout\":9,\"is_background\":false,\"env\":null}"))
                .matches(runs("ls"));
    }

    private ToolCall lsWith(String more) {
        ObjectNode arguments =
                arguments().put(Action.COMMAND_FOLDER, repo.toString()).put("command", "ls");
        return ToolCall.of(
                "execute", arguments.setAll((ObjectNode) JsonRpc.constant(more)).toString());
    }

    @Test
    void aCommandWhoseFolderIsUnknownOrThatIsOfAnotherKindIsNotCovered() {
        ObjectNode arguments = arguments().put("command", "ls");

        assertThat(List.of(
                        ToolCall.of("execute", arguments.toString()),
                        ToolCall.of("execute", "{\"command\":\"ls\"}"),
                        ToolCall.of(
                                "other",
                                arguments
                                        .put(Action.COMMAND_FOLDER, repo.toString())
                                        .toString())))
                .noneMatch(runs("ls"));
    }
}
