package io.github.approvalfsm.acp;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.acp.Places.Admission;
import io.github.approvalfsm.acp.Places.Ticket;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Approvers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one coding agent and one folder for each {@linkplain ChatMessage#conversation() conversation}. Any thread may use it.
 *
 * <p>A conversation's first task starts its agent. That agent lasts until it exits, reaches its
 * {@linkplain AcpAgent.Builder#idleTimeout idle timeout}, or is the one that has been idle for longest when another
 * conversation needs its place. The next task there gets a new agent, and the reply says that it knows nothing earlier.
 *
 * <p>The pool's own sentences are in English.
 */
public final class AgentPool implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AgentPool.class);
    private static final String QUEUED =
            "I am still working on an earlier task here, and will take this one afterwards.";
    private static final String FORGOTTEN =
            "A new agent took this task, so it has not seen the earlier messages here. ";

    private final Approvals approvals;
    private final AcpAgent.Builder agents;
    private final AgentFolders folders;
    private final @Nullable Approvers requesters;
    private final Places places;
    private final FailureReport failures;
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(work -> AgentProcess.daemon("pool", work));

    private AgentPool(Builder builder) {
        approvals = builder.approvals;
        agents = builder.agents;
        folders = builder.folders;
        requesters = builder.requesters;
        failures = new FailureReport(approvals.masker(), agents.variables());
        places = new Places(builder.maxAgents, builder.maxFollowUps, agents.clock());
        Future<?> unused = sweeper.scheduleWithFixedDelay(this::sweep, 1, 1, TimeUnit.SECONDS);
    }

    /**
     * Starts to describe a pool.
     *
     * @param approvals acknowledges follow-ups, and masks what the log is told
     * @param agents describes each agent, apart from its directory; do not change it afterwards
     */
    public static Builder builder(Approvals approvals, AcpAgent.Builder agents, AgentFolders folders) {
        return new Builder(approvals, agents, folders);
    }

    /**
     * Gives a message to its conversation's agent, as {@link AcpAgent#prompt} does, and blocks until that is done. If the
     * agent is busy, the sender is told so at once, and the message waits for its turn. It stops waiting when the run or
     * the pool is closed, or the thread is interrupted. If the agent acts without approval, the pool itself warns the
     * chat, even after a stop.
     *
     * @param run the run that was opened for this message
     * @return the reply for the chat, in Markdown, which may be empty. The agent's short remarks between its calls are
     *     set apart as a quote. If the agent failed, it has what the agent had said
     *     and why it failed, and the log also has the end of its standard error, masked. If the task
     *     was not taken, for lack of room or since its sender is not among the {@linkplain Builder#requesters requesters}, it says so.
     * @throws IllegalArgumentException if the message has no text
     */
    public String answer(ChatMessage message, ApprovalRun run) {
        Objects.requireNonNull(run, "run is null");
        if (Objects.requireNonNull(message, "message is null").text().isBlank()) {
            throw new IllegalArgumentException("the message has no text");
        }
        if (!Objects.requireNonNullElse(requesters, run.approvers()).includes(message.sender())) {
            return "You are not among the people who may give me tasks.";
        }
        try {
            // A task that is over already must not cost another conversation its agent.
            return run.isOpen()
                    ? awaitTurnAndWork(places.admit(message.conversation()), message, run)
                    : cancellation(run);
        } catch (Places.Refused refusal) {
            LOG.warn("{}: a task was turned away with \"{}\"", run.id(), refusal.getMessage());
            return String.valueOf(refusal.getMessage());
        }
    }

    /** Cancels all tasks, ends all agents and releases their folders. It blocks until that is done, so no policy may call it. */
    @Override
    public void close() {
        sweeper.shutdown();
        List<Ticket> last = places.close();
        last.forEach(ticket -> ticket.desk().closeAgent());
        for (Ticket ticket : last) {
            places.awaitLastTurn(ticket);
            clear(ticket);
        }
    }

    private String awaitTurnAndWork(Admission admission, ChatMessage message, ApprovalRun run) {
        Ticket ticket = admission.ticket();
        try {
            admission.evicted().ifPresent(this::clear);
            if (admission.isFollowUp()) {
                CompletableFuture<Boolean> unused = approvals.reply(message, QUEUED);
            }
            if (places.awaitTurn(ticket, run::isOpen)) {
                return work(ticket.desk(), message, run);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            places.leave(ticket);
        }
        return cancellation(run);
    }

    private String work(Desk desk, ChatMessage message, ApprovalRun run) {
        try {
            if (!desk.hasOpenAgent()) {
                Path folder = desk.setUp(agents, folders);
                boolean beginsConversation = message.id().equals(message.conversation());
                desk.leaveNote((beginsConversation ? "" : FORGOTTEN) + folders.describe(folder));
            }
            // Closing the pool could not reach an agent that was still starting.
            if (places.isClosed()) {
                return cancellation(run);
            }
            AcpResult result = desk.agent().prompt(run, message.text(), new Reply(true));
            return join(
                    textAfterWarning(result, message),
                    result.stop() == AcpResult.Stop.CANCELLED ? cancellation(run) : "",
                    noteFor(desk, run));
        } catch (AcpException failure) {
            return join(failures.of(failure, run), noteFor(desk, run));
        } catch (IOException noFolder) {
            LOG.warn("{}: the conversation's folder could not be made", run.id(), noFolder);
            return "The task did not begin, because its folder could not be made: " + noFolder.getMessage();
        } finally {
            if (!desk.hasOpenAgent()) {
                desk.clear(folders);
            }
        }
    }

    /** The warning is a message of its own, because the reply to a stopped task may never be posted. */
    private String textAfterWarning(AcpResult result, ChatMessage message) {
        if (result.stop() != AcpResult.Stop.ACTED_WITHOUT_APPROVAL) {
            return result.text();
        }
        CompletableFuture<Boolean> unused =
                approvals.reply(message, result.stop().notice());
        return new AcpResult(AcpResult.Stop.CANCELLED, result.agentText(), result.refusedCalls(), result.notices())
                .text();
    }

    /** A stopped task's reply may never be posted, so the note waits for the next. */
    private static String noteFor(Desk desk, ApprovalRun run) {
        return run.stoppedBy().isPresent() ? "" : desk.takeNote();
    }

    /** A person who stops a task has been answered already. */
    private static String cancellation(ApprovalRun run) {
        return run.stoppedBy().isPresent() ? "" : "The task was cancelled before it was done.";
    }

    private static String join(String... paragraphs) {
        return Stream.of(paragraphs).filter(text -> !text.isEmpty()).collect(Collectors.joining("\n\n"));
    }

    private void sweep() {
        places.evictIdle(agents.idleNanos()).forEach(this::clear);
    }

    private void clear(Ticket ticket) {
        try {
            ticket.desk().clear(folders);
        } finally {
            places.leave(ticket);
        }
    }

    /** Describes a pool. Not thread-safe. */
    public static final class Builder {
        private final Approvals approvals;
        private final AcpAgent.Builder agents;
        private final AgentFolders folders;
        private @Nullable Approvers requesters;
        private int maxAgents = 8;
        private int maxFollowUps = 3;

        private Builder(Approvals approvals, AcpAgent.Builder agents, AgentFolders folders) {
            this.approvals = Objects.requireNonNull(approvals, "approvals is null");
            this.agents = Objects.requireNonNull(agents, "agents is null");
            this.folders = Objects.requireNonNull(folders, "folders is null");
        }

        /**
         * Sets who may give tasks. An agent reads files without asking, so even that takes trust. By default only the
         * approvers of the message's run may.
         */
        public Builder requesters(Approvers people) {
            requesters = Objects.requireNonNull(people, "people is null");
            return this;
        }

        /** Sets how many conversations may have an agent. While all are busy, any other is turned away. The default is 8. */
        public Builder maxAgents(int limit) {
            maxAgents = atLeast(1, limit, "maxAgents");
            return this;
        }

        /**
         * Sets how many messages may wait for one busy agent. Each holds its caller's thread, so one more is turned away.
         * The default is 3.
         */
        public Builder maxFollowUps(int limit) {
            maxFollowUps = atLeast(0, limit, "maxFollowUps");
            return this;
        }

        /** Returns the pool, which has started no agent yet. */
        public AgentPool build() {
            return new AgentPool(this);
        }

        private static int atLeast(int least, int limit, String name) {
            if (limit < least) {
                throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + limit);
            }
            return limit;
        }
    }
}
