package io.github.approvalfsm.acp;

import io.github.approvalfsm.model.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Names files on a card by where they are, as the disk is now. A name is relative if the file is in the agent's folder,
 * and absolute if not. A path through a symbolic link is shown with both its ends, since an edit changes what the link
 * leads to, while a deletion or a move may take the link itself.
 */
final class FileNames {
    /** Linux gives up after as many. */
    private static final int MOST_LINKS = 40;

    private final Folder folder;

    FileNames(Folder folder) {
        this.folder = folder;
    }

    String of(String path) {
        if (path.length() > Limits.PATH_LENGTH) {
            return path;
        }
        try {
            Path root = followLinks(folder.root());
            Path named = folder.root().resolve(path);
            if (named.startsWith(folder.root())) {
                // A link in the folder's own name is the host's, and says nothing about this file.
                named = Path.of(root + "/"
                        + named.toString().substring(folder.root().toString().length()));
            }
            Path real = followLinks(named);
            // Some agents drop each ".." with the name before it, which after a link gives another file.
            Path realIfTidied = followLinks(named.normalize());
            if (!real.equals(realIfTidied)) {
                return path + " (which leads to " + nameIn(root, real) + " or " + nameIn(root, realIfTidied) + ")";
            }
            return real.equals(named.normalize())
                    ? nameIn(root, real)
                    : nameIn(root, named.normalize()) + " (which leads to " + nameIn(root, real) + ")";
        } catch (IOException | InvalidPathException unknown) {
            return path + " (which could not be followed)";
        }
    }

    /** Returns whether the path, as the agent wrote it, already says where the file is. */
    boolean isPlain(String path) {
        return folder.resolve(of(path)).equals(folder.resolve(path));
    }

    /** A relative name that is blank, or that seems to start in a home folder, would mislead. */
    private static String nameIn(Path root, Path file) {
        String relative = file.startsWith(root) ? root.relativize(file).toString() : "";
        return relative.isBlank() || relative.startsWith("~") ? file.toString() : relative;
    }

    /** Unlike {@link Path#toRealPath}, this also finds a file that is yet to be made, even at the end of a link. */
    private static Path followLinks(Path path) throws IOException {
        Path reached = path.toAbsolutePath().getRoot();
        List<Path> ahead = namesIn(path.toAbsolutePath());
        int links = 0;
        while (!ahead.isEmpty()) {
            Path next = reached.resolve(ahead.remove(0)).normalize();
            if (!Files.isSymbolicLink(next)) {
                reached = next;
            } else if (++links > MOST_LINKS) {
                throw new IOException("too many links");
            } else {
                Path target = Files.readSymbolicLink(next);
                ahead.addAll(0, namesIn(target));
                reached = target.isAbsolute() ? target.getRoot() : reached;
            }
        }
        return reached;
    }

    private static List<Path> namesIn(Path path) {
        List<Path> names = new ArrayList<>();
        path.forEach(names::add);
        return names;
    }
}
