package io.github.approvalfsm.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each conversation a git worktree, on a branch of its own such as {@code chat/3f2a9c1b77d0}, which starts at the
 * repository's {@code HEAD}. Both are named after the conversation, so it finds them again after a restart.
 *
 * <p>When its agent ends, a worktree is removed only if its branch can bring all of it back. So it stays, and the log says
 * why, if it has a changed, new or ignored file, is on another branch, or has been at a commit that no branch or tag holds.
 * The branch is deleted only if the repository's {@code HEAD} has all its commits.
 *
 * <p>It runs the host's {@code git}, without hooks, and with only {@code PATH} and {@code HOME} of the host's variables.
 * Any thread may use it.
 */
public final class GitWorktrees implements AgentFolders {
    private static final Logger LOG = LoggerFactory.getLogger(GitWorktrees.class);

    /** How a submodule's line starts in git's list of files. */
    private static final String SUBMODULE = "H 160000 ";

    private final Git repository;
    private final Path parent;

    private GitWorktrees(Git repository, Path parent) {
        this.repository = repository;
        this.parent = parent;
    }

    /**
     * Checks the repository, and blocks while git does that.
     *
     * @param parent the folder that holds the worktrees, which is made if it is missing
     * @throws IllegalArgumentException if {@code repository} is not the top of a git repository that has a commit, or
     *     {@code parent} cannot be made
     */
    public static GitWorktrees of(Path repository, Path parent) {
        Git git = new Git(Objects.requireNonNull(repository, "repository is null"));
        Objects.requireNonNull(parent, "parent is null");
        try {
            if (!git.run("rev-parse", "--show-prefix").isBlank()) {
                throw new IllegalArgumentException(repository + " is inside a git repository; name its top folder");
            }
            if (!git.succeeds("rev-parse", "--verify", "HEAD")) {
                throw new IllegalArgumentException(repository + " has no commit from which a worktree could start");
            }
            return new GitWorktrees(git, Files.createDirectories(parent).toRealPath());
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "worktrees of " + repository + " cannot be made in " + parent + ": " + e, e);
        }
    }

    /** Worktrees are made and removed one at a time, since git fails when it meets one that is half made. */
    @Override
    public synchronized Path open(String conversation) throws IOException {
        String digest = UUID.nameUUIDFromBytes(conversation.getBytes(UTF_8)).toString();
        Path folder = parent.resolve(digest.substring(digest.lastIndexOf('-') + 1));
        if (Files.exists(folder.resolve(".git"))) {
            return folder;
        }
        if (Files.notExists(folder)) {
            // Git still lists a worktree that someone has deleted by hand, and would refuse to make it again.
            repository.succeeds("worktree", "remove", folder.toString());
        }
        String branch = branchOf(folder);
        if (!repository.succeeds("rev-parse", "--verify", "refs/heads/" + branch)) {
            repository.run("branch", "--no-track", branch, "HEAD");
        }
        repository.run("worktree", "add", "--quiet", folder.toString(), branch);
        return folder;
    }

    @Override
    public synchronized void release(Path folder) throws IOException {
        String branch = branchOf(folder);
        Optional<String> reason = reasonToKeep(new Git(folder), branch);
        if (reason.isPresent()) {
            LOG.info("The worktree {} stays, because {}", folder, reason.get());
            return;
        }
        repository.run("worktree", "remove", folder.toString());
        if (repository.succeeds("merge-base", "--is-ancestor", branch, "HEAD")) {
            repository.run("branch", "--delete", branch);
        }
    }

    @Override
    public String describe(Path folder) {
        return "This conversation has its own branch, `" + branchOf(folder) + "`, in `" + folder + "`.";
    }

    private static String branchOf(Path folder) {
        return "chat/" + folder.getFileName();
    }

    /** Git's own check before it removes a worktree sees only changed and new files, and a setting can hide the new ones. */
    private static Optional<String> reasonToKeep(Git worktree, String branch) throws IOException {
        if (!worktree.run("status", "--porcelain", "--untracked-files=normal", "--ignored")
                .isEmpty()) {
            return Optional.of("it has files that are not committed");
        }
        if (hasOverlookedFiles(worktree)) {
            return Optional.of("git overlooks some of its files");
        }
        if (!worktree.run("branch", "--show-current").strip().equals(branch)) {
            return Optional.of("it has left its branch");
        }
        String visited = worktree.run("rev-list", "--walk-reflogs", "HEAD", "--");
        if (!worktree.runWithInput(visited, "rev-list", "--stdin", "--not", "--branches", "--tags")
                .isEmpty()) {
            return Optional.of("it has been at a commit that no branch or tag holds");
        }
        return Optional.empty();
    }

    /**
     * Git's status omits the files that it has been told to overlook, which it lists with another letter than H. It never
     * looks into an inner {@code .git}, or the folder of a submodule that is not checked out, so the files are counted too.
     */
    private static boolean hasOverlookedFiles(Git worktree) throws IOException {
        List<String> tracked = worktree.run("ls-files", "-v", "--stage").lines().toList();
        long expected =
                tracked.stream().filter(line -> !line.startsWith(SUBMODULE)).count();
        Path linkToRepository = worktree.folder().resolve(".git");
        try (Stream<Path> files = Files.find(
                worktree.folder(),
                Integer.MAX_VALUE,
                (path, kind) -> !kind.isDirectory() && !path.equals(linkToRepository))) {
            return !tracked.stream().allMatch(line -> line.startsWith("H")) || files.count() != expected;
        }
    }
}
