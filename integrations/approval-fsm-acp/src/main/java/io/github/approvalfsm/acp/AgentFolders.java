package io.github.approvalfsm.acp;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Gives each conversation of an {@link AgentPool} a folder of its own, as {@link GitWorktrees} does. Calls for different
 * conversations may come at once, on any thread. Those for one conversation never overlap, and its agent does not run
 * during {@link #open} or {@link #release}.
 */
@FunctionalInterface
public interface AgentFolders {
    /**
     * Returns the folder for a conversation's new agent, with whatever its earlier agents have left.
     *
     * @param conversation the conversation's name, which may not be fit to name a file
     * @throws IOException with a message that the chat is told
     */
    Path open(String conversation) throws IOException;

    /** Says that the folder's agent has ended, though the conversation may go on later. By default the folder stays. */
    default void release(Path folder) throws IOException {}

    /** Returns a sentence in Markdown that tells people where the work is. It ends each agent's first reply. */
    default String describe(Path folder) {
        return "This conversation works in `" + folder + "`.";
    }
}
