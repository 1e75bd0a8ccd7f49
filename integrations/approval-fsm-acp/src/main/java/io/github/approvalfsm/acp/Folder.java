package io.github.approvalfsm.acp;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;

/** The folder in which an agent works. The client reads files there, to show what an agent's request leaves out. */
record Folder(Path root) {
    private static final int LARGEST_FILE = JsonRpc.LONGEST_LINE / 2;

    /** Makes a path absolute. A {@code ..} stays in it, since where that leads depends on links. */
    String resolve(String path) {
        return (new File(path).isAbsolute() ? new File(path) : new File(root.toFile(), path)).getPath();
    }

    /** Returns false only if there is surely nothing at the path. */
    boolean mayHold(String path) {
        try {
            return !Files.notExists(root.resolve(path), LinkOption.NOFOLLOW_LINKS);
        } catch (InvalidPathException notInThisLocale) {
            return true;
        }
    }

    /**
     * Returns the text of a file. One outside the folder is never read: the agent may be confined, and could otherwise
     * bring the bot's own files onto a card.
     */
    Optional<String> textOf(String path) {
        try {
            Path file = root.resolve(path).toRealPath();
            return file.startsWith(root.toRealPath()) && Files.isRegularFile(file) && Files.size(file) <= LARGEST_FILE
                    ? Optional.of(Files.readString(file))
                    : Optional.empty();
        } catch (IOException | InvalidPathException noText) {
            return Optional.empty();
        }
    }
}
