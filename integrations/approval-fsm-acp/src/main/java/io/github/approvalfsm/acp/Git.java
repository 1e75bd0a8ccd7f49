package io.github.approvalfsm.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs git in one folder. An interrupt does not end it, since that could leave half a worktree. */
record Git(Path folder) {
    private static final int MOST_MINUTES = 5;

    private record Exit(int code, String output, String errors) {}

    /** Returns git's output, or throws with its errors. */
    String run(String... arguments) throws IOException {
        return runWithInput("", arguments);
    }

    String runWithInput(String input, String... arguments) throws IOException {
        Exit exit = execute(input, arguments);
        if (exit.code != 0) {
            throw new IOException(
                    "git " + arguments[0] + " exited with code " + exit.code + ": " + exit.errors.strip());
        }
        return exit.output;
    }

    boolean succeeds(String... arguments) throws IOException {
        return execute("", arguments).code == 0;
    }

    private Exit execute(String input, String... arguments) throws IOException {
        // An agent may have written the programs that these two settings name.
        List<String> command = new ArrayList<>(
                List.of("git", "-C", folder.toString(), "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor="));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().retainAll(Set.of("PATH", "HOME"));
        // Unlike a pipe, a file never fills up while nobody reads it.
        Path output = Files.createTempFile("approval-fsm-", "-git-output");
        Path errors = Files.createTempFile("approval-fsm-", "-git-errors");
        try {
            Process git = builder.redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            try (OutputStream toGit = git.getOutputStream()) {
                toGit.write(input.getBytes(UTF_8));
            }
            if (git.onExit()
                    .completeOnTimeout(git, MOST_MINUTES, TimeUnit.MINUTES)
                    .join()
                    .isAlive()) {
                git.destroy();
                throw new IOException("git " + arguments[0] + " took over " + MOST_MINUTES + " minutes");
            }
            return new Exit(git.exitValue(), textOf(output), textOf(errors));
        } finally {
            Files.delete(output);
            Files.delete(errors);
        }
    }

    private static String textOf(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
