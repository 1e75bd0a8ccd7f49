package io.github.approvalfsm.acp;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A coding agent that speaks the Agent Client Protocol, in a process of its own, with one conversation. Each permission
 * request of the agent goes through a {@link ToolPolicy} and then to the people of a run. Any thread may use it.
 *
 * <p>The client knows Claude's adapter, Codex's adapter, Gemini CLI, Qwen Code and opencode. It makes each of them ask,
 * and switches off what no card could show. A request whose command, address or change is not reported is refused.
 *
 * <p>The policy's tool name is the call's kind: {@code read}, {@code edit}, {@code delete}, {@code move},
 * {@code search}, {@code execute}, {@code think}, {@code fetch}, {@code switch_mode} or {@code other}. A patch that does
 * several things is one call of each kind, and runs only if all are allowed. Beside the arguments that the model gave,
 * a call has these, whichever agent made it:
 *
 * <ul>
 *   <li>{@code command}: the shell line of an {@code execute};
 *   <li>{@code url}: the address of a {@code fetch}, unless that is a web search, which has a {@code query};
 *   <li>{@code acp.folder}: the agent's own folder;
 *   <li>{@code acp.cwd}: the folder in which a command starts, which only an agent that the client does not know may
 *       leave out;
 *   <li>{@code acp.paths}: a list of the files concerned, with both ends of a move, and never empty for an
 *       {@code edit}, {@code delete} or {@code move};
 *   <li>{@code acp.diffs}: a list of {@code path}, {@code oldText} and {@code newText}, in which a text is null if there
 *       is none or it is unknown;
 *   <li>{@code acp.title}: the agent's own words for the call.
 * </ul>
 *
 * <p>These paths are absolute, but may hold {@code ..} and links.
 *
 * <p><b>This is no sandbox.</b> The policy sees only what the agent asks about. What it reports having run unasked goes
 * into the audit trail, and if that is an edit, a move or a delete, the turn is cancelled.
 */
public final class AcpAgent implements AutoCloseable {
    private final Session session;
    private final ToolPolicy policy;
    private final Gate gate;
    private final Duration turnTimeout;
    private final LongSupplier clock;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile long lastUsed;

    private AcpAgent(Session session, Builder builder) {
        this.session = session;
        policy = builder.policy;
        gate = new Gate(policy);
        turnTimeout = builder.turnTimeout;
        clock = builder.clock;
        lastUsed = clock.getAsLong();
        Kinds.ALL.forEach(gate::forTool);
    }

    /**
     * Starts to describe an agent.
     *
     * @param command the program and its arguments, such as {@code qwen} and {@code --acp}. No shell reads them, and
     *     the program is looked for on the host's own path.
     */
    public static Builder builder(List<String> command) {
        return new Builder(command);
    }

    /**
     * Gives the agent a prompt, and blocks until its turn is over. Prompts from several threads take turns, in order.
     * The policy runs on the calling thread. The text always goes to the model: one that starts like a command of the
     * agent's own, such as {@code /config}, is introduced as the user's words.
     *
     * <p>What the agent says before each call becomes the run's {@linkplain ApprovalRun#progress progress}.
     *
     * <p>The protocol cannot carry a rejection's reason. So one that has a reason cancels the agent's turn, and this
     * method goes on with a prompt that quotes it.
     *
     * <p>Closing the run or the agent, or interrupting the thread, cancels the turn: its requests are withdrawn, and
     * the agent is closed if it has not stopped 5 seconds later. The thread stays interrupted.
     *
     * @throws AcpException if the agent is closed already, exits, breaks the protocol or reports an error. Its requests
     *     have been withdrawn, and {@link #isOpen} tells whether the conversation can go on.
     *     {@link AcpException#text} has what the agent had said.
     */
    public AcpResult prompt(ApprovalRun run, String text) {
        return prompt(run, text, new Reply(false));
    }

    AcpResult prompt(ApprovalRun run, String text, Reply reply) {
        Objects.requireNonNull(run, "run is null");
        if (Objects.requireNonNull(text, "text is null").isBlank()) {
            throw new IllegalArgumentException("text is blank");
        }
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return reply.result(AcpResult.Stop.CANCELLED);
        }
        try {
            if (session.process().isClosed()) {
                throw new AcpException("the agent is closed");
            }
            Task task = new Task(session, policy, gate, run, reply);
            return run.isOpen()
                    ? new Turn(task, turnTimeout, clock, () -> closed.getCount() == 0).take(text)
                    : reply.result(AcpResult.Stop.CANCELLED);
        } finally {
            lastUsed = clock.getAsLong();
            turn.unlock();
            if (!isOpen()) {
                close();
            }
        }
    }

    /** Returns false once the agent has been closed or has exited. Its conversation is lost then. */
    public boolean isOpen() {
        return session.process().isAlive();
    }

    /**
     * Ends the agent's process and the processes that it started, by force after a second. One that has detached
     * itself, as after {@code server &}, is found only on Linux, by a variable that it has inherited. Closing twice does
     * nothing.
     */
    @Override
    public void close() {
        closed.countDown();
        session.rpc().close();
    }

    @Override
    public String toString() {
        return "AcpAgent[" + (isOpen() ? "open" : "closed") + "]";
    }

    private void closeWhenIdle(Duration limit) {
        try {
            while (!closed.await(Math.min(limit.toNanos(), TimeUnit.SECONDS.toNanos(1)), TimeUnit.NANOSECONDS)) {
                if (turn.tryLock()) {
                    try {
                        if (clock.getAsLong() - lastUsed >= limit.toNanos() && !turn.hasQueuedThreads()) {
                            close();
                        }
                    } finally {
                        turn.unlock();
                    }
                }
            }
        } catch (InterruptedException e) {
            close();
        }
    }

    /** Describes an agent. Once it is set up, any thread may {@link #start} any number of agents from it. */
    public static final class Builder {
        private final List<String> command;
        private final Map<String, String> environment = new HashMap<>();
        private @Nullable Path directory;
        private ToolPolicy policy = ToolPolicy.askAlways();
        private boolean isConfiguredToAsk;
        private Duration startTimeout = Duration.ofMinutes(1);
        private Duration turnTimeout = Duration.ofHours(1);
        private @Nullable Duration idleTimeout;
        private LongSupplier clock = System::nanoTime;

        private Builder(List<String> command) {
            this.command = List.copyOf(Objects.requireNonNull(command, "command is null"));
            if (command.isEmpty() || command.get(0).isBlank()) {
                throw new IllegalArgumentException("command names no program");
            }
        }

        /**
         * Sets the folder in which the agent works. It is required outside a pool, and does not confine the agent.
         *
         * @throws IllegalArgumentException if there is no such folder
         */
        public Builder directory(Path directory) {
            if (!Files.isDirectory(Objects.requireNonNull(directory, "directory is null"))) {
                throw new IllegalArgumentException("directory " + directory + " is no folder");
            }
            this.directory = directory.toAbsolutePath().normalize();
            return this;
        }

        /**
         * Adds variables, such as {@code HOME} and the model's key. The agent inherits none of the host's. Unless they
         * are named here, {@code PATH} is {@code /usr/local/bin:/usr/bin:/bin} and {@code LANG} is {@code C.UTF-8}.
         * The client adds its settings to {@code CODEX_CONFIG} and {@code OPENCODE_CONFIG_CONTENT}, and sets
         * {@code APPROVAL_FSM_AGENT} and {@code QWEN_CODE_SYSTEM_DEFAULTS_PATH}.
         */
        public Builder environment(Map<String, String> variables) {
            Objects.requireNonNull(variables, "variables is null").forEach((name, value) -> {
                Objects.requireNonNull(value, () -> "the variable " + name + " is null");
                // The JDK's own refusal would quote the value, which may be a key.
                if (name.isEmpty() || name.contains("=") || (name + value).contains("\0")) {
                    throw new IllegalArgumentException("a variable has no name, = in its name, or a NUL character");
                }
                environment.put(name, value);
            });
            return this;
        }

        /**
         * Sets the policy for what the agent asks. By default a person decides each request.
         *
         * @throws IllegalArgumentException if a rule names a tool that is no kind, such as {@code bash}
         */
        public Builder policy(ToolPolicy policy) {
            Kinds.check(Objects.requireNonNull(policy, "policy is null"));
            this.policy = policy;
            return this;
        }

        /**
         * Says that the agent's own configuration makes it ask before each command and edit. By default, most do not.
         * Without this, an agent starts only if the client knows it, and finds no setting that would keep it from asking.
         */
        public Builder configuredToAsk() {
            isConfiguredToAsk = true;
            return this;
        }

        /** Sets how long {@link #start} waits for the agent. The default is 1 minute. */
        public Builder startTimeout(Duration limit) {
            startTimeout = checked(limit, "startTimeout");
            return this;
        }

        /** Sets how long one prompt may take, with its waits for people. The default is 1 hour. */
        public Builder turnTimeout(Duration limit) {
            turnTimeout = checked(limit, "turnTimeout");
            return this;
        }

        /** Closes the agent once it has had no prompt to work on for this long. By default it stays open. */
        public Builder idleTimeout(Duration limit) {
            idleTimeout = checked(limit, "idleTimeout");
            return this;
        }

        /**
         * Starts an agent, and blocks until it is ready for a prompt.
         *
         * @throws IllegalStateException if no directory is set
         * @throws AcpException if it does not start, or may not ask: see {@link #configuredToAsk}. No process is left.
         */
        public AcpAgent start() {
            if (directory == null) {
                throw new IllegalStateException("directory is not set; name the folder in which the agent works");
            }
            AcpAgent agent = startIn(directory);
            Duration limit = idleTimeout;
            if (limit != null) {
                AgentProcess.daemon("idle", () -> agent.closeWhenIdle(limit)).start();
            }
            return agent;
        }

        /** Starts an agent that does not close itself when idle, since a pool must know of that first. */
        AcpAgent startIn(Path folder) {
            AgentProcess process = AgentProcess.start(command, folder, environment);
            return new AcpAgent(Session.open(process, folder, isConfiguredToAsk, startTimeout, clock), this);
        }

        long idleNanos() {
            return idleTimeout == null ? Long.MAX_VALUE : idleTimeout.toNanos();
        }

        Map<String, String> variables() {
            return environment;
        }

        LongSupplier clock() {
            return clock;
        }

        Builder clock(LongSupplier nanoTime) {
            clock = nanoTime;
            return this;
        }

        private static Duration checked(Duration limit, String name) {
            Objects.requireNonNull(limit, name + " is null");
            if (limit.compareTo(Duration.ofMillis(1)) < 0 || limit.compareTo(Duration.ofDays(365)) > 0) {
                throw new IllegalArgumentException(name + " must be from 1 ms to 365 days, but is " + limit);
            }
            return limit;
        }
    }
}
