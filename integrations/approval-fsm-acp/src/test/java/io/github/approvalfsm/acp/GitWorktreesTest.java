package io.github.approvalfsm.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real git. */
class GitWorktreesTest {
    @TempDir
    Path repo;

    @TempDir
    Path parent;

    GitWorktrees worktrees;

    /** Runs a line that must succeed, and returns its output. */
    static String sh(Path folder, String line) throws Exception {
        Process shell = new ProcessBuilder("sh", "-ec", line)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(shell.waitFor()).as(output).isZero();
        return output.strip();
    }

    static void commitAllInNewRepository(Path folder) throws Exception {
        sh(folder, """
                git init -q -b main; git config user.name Bot; git config user.email bot@example.com
                git add -A; git commit -qm First""");
    }

    @BeforeEach
    void makeRepository() throws Exception {
        sh(repo, "echo one > a.txt; echo '*.local' > .gitignore");
        commitAllInNewRepository(repo);
        worktrees = GitWorktrees.of(repo, parent);
    }

    @Test
    void oneConversationsCommitTakesNothingOfAnothers() throws Exception {
        Path first = worktrees.open("C1:1712.0001");
        Path second = worktrees.open("../话题 --force");
        sh(second, "echo two > a.txt");

        sh(first, "touch b.txt; git add -A; git commit -qm Second");

        assertThat(sh(first, "git show --name-only --format=")).isEqualTo("b.txt");
        assertThat(sh(second, "git status --porcelain")).isEqualTo("M a.txt");
        assertThat(sh(repo, "git status --porcelain; git log --format=%s")).isEqualTo("First");
        assertThat(second).hasParent(parent.toRealPath());
        assertThat(worktrees.describe(first)).contains(sh(first, "git branch --show-current"), first.toString());
    }

    @Test
    void aConversationThatChangedNothingLeavesNothing() throws Exception {
        worktrees.release(worktrees.open("c"));

        assertThat(parent).isEmptyDirectory();
        assertThat(sh(repo, "git branch")).isEqualTo("* main");
    }

    @Test
    void commitsStayOnTheBranchAndComeBackAfterARestart() throws Exception {
        Path folder = worktrees.open("c");
        sh(folder, "echo two > a.txt; touch 说明; ln -s .. up; mkdir lib; git add -A");
        sh(folder, "git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm Second");

        worktrees.release(folder);

        assertThat(folder).doesNotExist();
        assertThat(GitWorktrees.of(repo, parent).open("c").resolve("a.txt")).hasContent("two");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo work > a.txt",
                "echo work > a.txt; git add a.txt; echo one > a.txt",
                "rm a.txt",
                "mkdir new; echo work > new/b.txt",
                "git config status.showUntrackedFiles no; echo work > b.txt",
                "echo work > notes.local",
                "mkdir lib; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm Submodule;"
                        + " echo work > lib/b.txt",
                "mkdir src; touch src/b.txt; git add -A; git commit -qm Second; git init -q src",
                "git update-index --assume-unchanged a.txt; echo work > a.txt",
                "git update-index --skip-worktree a.txt; echo work > a.txt",
                "git switch -qc fix; echo work > a.txt; git commit -qam Work",
                "git switch -q --detach; echo work > a.txt; git commit -qam Work",
                "git switch -q --detach; echo work > a.txt; git commit -qam Work; git switch -q -",
                "echo work > a.txt; git commit -qam Work; git reset -q --hard HEAD~"
            })
    void whatTheBranchCouldNotBringBackIsKept(String work) throws Exception {
        Path folder = worktrees.open("c");
        sh(folder, work);
        String state = "grep -r '' . | sort; git status --porcelain --branch; git reflog";
        String before = sh(folder, state);

        worktrees.release(folder);

        assertThat(sh(folder, state)).isEqualTo(before);
        assertThat(worktrees.open("c")).isEqualTo(folder);
        assertThat(sh(folder, state)).isEqualTo(before);
    }

    @Test
    void aWorktreeThatWasDeletedByHandIsMadeAgain() throws Exception {
        Path folder = worktrees.open("c");
        sh(folder, "echo two > a.txt; git commit -qam Second");
        sh(parent, "rm -r " + folder.getFileName());

        assertThat(worktrees.open("c").resolve("a.txt")).hasContent("two");
    }

    @Test
    void aBranchThatSomeoneHasCheckedOutIsNotTakenFromThem() throws Exception {
        Path folder = worktrees.open("c");
        sh(folder, "git commit -q --allow-empty -m Second");
        worktrees.release(folder);
        sh(repo, "git switch -q chat/" + folder.getFileName());

        assertThatIOException().isThrownBy(() -> worktrees.open("c")).withMessageContaining("already");
    }

    @Test
    void theRepositorysHooksDoNotRunInTheHost() throws Exception {
        sh(repo, """
                mkdir -p .git/hooks; printf '#!/bin/sh\\ntouch "%s/ran"' "$PWD" > .git/hooks/post-checkout
                chmod +x .git/hooks/post-checkout; git config core.fsmonitor "$PWD/.git/hooks/post-checkout"
                """);

        worktrees.release(worktrees.open("c"));

        assertThat(repo.resolve("ran")).doesNotExist();
    }

    @Test
    void manyConversationsComeAndGoAtOnce() throws Exception {
        List<Future<Path>> folders = IntStream.range(0, 16)
                .mapToObj(i -> AgentFixture.inBackground(() -> {
                    Path folder = worktrees.open("c" + i);
                    worktrees.release(folder);
                    return folder;
                }))
                .toList();

        for (Future<Path> folder : folders) {
            assertThat(AgentFixture.get(folder)).doesNotExist();
        }
        assertThat(sh(repo, "git branch")).isEqualTo("* main");
    }

    @Test
    void aFolderThatCannotGiveWorktreesIsRefusedAtOnce() throws Exception {
        assertIsRefused(parent.resolve("missing"), "missing");
        assertIsRefused(Files.createDirectory(repo.resolve("sub")), "top folder");
        sh(parent, "git init -q");
        assertIsRefused(parent, "no commit");
    }

    private void assertIsRefused(Path repository, String why) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GitWorktrees.of(repository, parent))
                .withMessageContaining(why);
    }
}
