package io.github.approvalfsm.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** An agent's process, and the processes that it has started. Any thread may use it. */
final class AgentProcess {
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(1);
    private static final int KEPT_ERROR_BYTES = 4096;

    /** A variable that differs for each agent, and that its processes inherit even if they detach themselves. */
    private static final String MARK = "APPROVAL_FSM_AGENT";

    private final Process process;
    private final Environment environment;
    private final Instant began;
    private final Thread errorReader;

    /** The agent and the processes known to come from it, each after its parent. */
    private Set<ProcessHandle> family;

    private volatile byte[] lastErrors = {};
    private volatile boolean isClosed;

    private AgentProcess(Process process, Environment environment) {
        this.environment = environment;
        this.process = process;
        began = startOf(process.toHandle());
        family = Set.of(process.toHandle());
        errorReader = daemon("errors", this::drainErrors);
        errorReader.start();
    }

    static AgentProcess start(List<String> command, Path directory, Map<String, String> variables) {
        Environment environment = new Environment(command, variables);
        environment.variables().put(MARK, UUID.randomUUID().toString());
        try {
            Profiles.prepareForAny(environment, new Folder(directory));
            ProcessBuilder builder = new ProcessBuilder(environment.command()).directory(directory.toFile());
            builder.environment().clear();
            builder.environment().putAll(environment.variables());
            AgentProcess agent = new AgentProcess(builder.start(), environment);
            // Between prompts, nobody else would notice that the agent has died.
            CompletableFuture<Void> unused = agent.process.onExit().thenRun(agent::kill);
            return agent;
        } catch (IOException e) {
            environment.deleteFiles();
            throw new AcpException("the agent's program " + command.get(0) + " cannot be started", "", e);
        } catch (AcpException badSettings) {
            environment.deleteFiles();
            throw badSettings;
        }
    }

    static Thread daemon(String job, Runnable work) {
        Thread thread = new Thread(work, "approval-fsm-acp-" + job);
        thread.setDaemon(true);
        return thread;
    }

    Environment environment() {
        return environment;
    }

    InputStream output() {
        return process.getInputStream();
    }

    OutputStream input() {
        return process.getOutputStream();
    }

    boolean isAlive() {
        return !isClosed && process.isAlive();
    }

    boolean isClosed() {
        return isClosed;
    }

    /** A process whose parent has died is no longer listed under the agent, so it must be noted before that. */
    synchronized void noteChildren() {
        Set<ProcessHandle> living = new LinkedHashSet<>();
        for (ProcessHandle known : family) {
            if (known.isAlive() && living.add(known)) {
                known.descendants().forEach(living::add);
            }
        }
        family = living;
    }

    /** Describes an agent that has stopped talking. It may wait a moment for the exit code and the last errors. */
    AcpException gone() {
        boolean hasExited = awaitExit();
        try {
            errorReader.join(hasExited ? TIME_TO_EXIT.toMillis() : 1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return failure(hasExited ? "the agent exited with code " + process.exitValue() : "the agent closed its output");
    }

    AcpException failure(String message) {
        return new AcpException(message, new String(lastErrors, UTF_8), null);
    }

    /**
     * Asks the agent and its children to exit, and kills those that remain. Parents go first, since a shell that saw its
     * command end would run the next one.
     */
    synchronized void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        noteChildren();
        // Process.destroy would also close the agent's input, which blocks while a write to it is stuck.
        family.forEach(ProcessHandle::destroy);
        awaitExit();
        kill();
        awaitExit();
    }

    private synchronized void kill() {
        noteChildren();
        family.forEach(ProcessHandle::destroyForcibly);
        ProcessHandle.allProcesses()
                .filter(other -> !startOf(other).isBefore(began) && hasMark(other))
                .sorted(Comparator.comparing(AgentProcess::startOf))
                .forEach(ProcessHandle::destroyForcibly);
        environment.deleteFiles();
    }

    /** Only Linux shows the variables of a process. */
    private boolean hasMark(ProcessHandle other) {
        try {
            byte[] variables = Files.readAllBytes(Path.of("/proc/" + other.pid() + "/environ"));
            return new String(variables, UTF_8)
                    .contains(MARK + "=" + environment.variables().get(MARK));
        } catch (IOException goneOrForeign) {
            return false;
        }
    }

    private static Instant startOf(ProcessHandle process) {
        return process.info().startInstant().orElse(Instant.MIN);
    }

    private boolean awaitExit() {
        try {
            return process.waitFor(TIME_TO_EXIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return !process.isAlive();
        }
    }

    /** An agent blocks once nobody reads its standard error. */
    private void drainErrors() {
        byte[] buffer = new byte[2 * KEPT_ERROR_BYTES];
        try (InputStream errors = process.getErrorStream()) {
            for (int count; (count = errors.read(buffer, lastErrors.length, KEPT_ERROR_BYTES)) >= 0; ) {
                int end = lastErrors.length + count;
                lastErrors = Arrays.copyOfRange(buffer, Math.max(0, end - KEPT_ERROR_BYTES), end);
                System.arraycopy(lastErrors, 0, buffer, 0, lastErrors.length);
            }
        } catch (IOException closed) {
            // The process has ended, which the reader of its output reports.
        }
    }
}
