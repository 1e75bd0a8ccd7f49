package io.github.approvalfsm.acp;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One conversation's agent and folder, if it has them now. Only the thread whose turn it is may set them up or clear them. */
final class Desk {
    private static final Logger LOG = LoggerFactory.getLogger(AgentPool.class);

    private final String conversation;
    private volatile @Nullable Path folder;
    private volatile @Nullable AcpAgent agent;
    private String note = "";

    Desk(String conversation) {
        this.conversation = conversation;
    }

    String conversation() {
        return conversation;
    }

    boolean isEmpty() {
        return folder == null;
    }

    boolean hasOpenAgent() {
        AcpAgent now = agent;
        return now != null && now.isOpen();
    }

    AcpAgent agent() {
        return Objects.requireNonNull(agent);
    }

    /** Starts a new agent, and returns its folder. If that fails, the desk must still be cleared. */
    Path setUp(AcpAgent.Builder agents, AgentFolders folders) throws IOException {
        clear(folders);
        Path opened = folders.open(conversation);
        folder = opened;
        agent = agents.startIn(opened.toAbsolutePath().normalize());
        return opened;
    }

    /** Keeps words about the new agent for its first reply. */
    void leaveNote(String words) {
        note = words;
    }

    String takeNote() {
        String words = note;
        note = "";
        return words;
    }

    /** Any thread may call this. It cancels the agent's turn. */
    void closeAgent() {
        AcpAgent now = agent;
        if (now != null) {
            now.close();
        }
    }

    void clear(AgentFolders folders) {
        closeAgent();
        Path opened = folder;
        agent = null;
        folder = null;
        note = "";
        try {
            if (opened != null) {
                folders.release(opened);
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("The folder {} could not be released", opened, e);
        }
    }
}
