package io.github.approvalfsm.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an edit does to one file.
 *
 * @param before null for a new file, or if the earlier text is unknown
 * @param after null for a deleted file
 */
record Change(
        Extent extent,
        String path,
        @Nullable String before,
        @Nullable String after) {
    /** How much of the file is known. */
    enum Extent {
        WHOLE,
        /** One piece of the file, before and after. */
        FRAGMENT,
        /** Only the new text, though there may be a file that it replaces. */
        NEW_TEXT
    }

    /** A request counts both texts in full, and has other parts too. Above these, unchanged lines are left out. */
    private static final int MOST_BYTES = Limits.TEXT_BYTES / 4;

    private static final int MOST_LINES = 10_000;
    private static final int LINES_OF_CONTEXT = 3;

    static Change whole(String path, @Nullable String before, @Nullable String after) {
        return new Change(Extent.WHOLE, path, before, after);
    }

    static Change fragment(String path, String before, String after) {
        return new Change(Extent.FRAGMENT, path, before, after);
    }

    /** Agents report a file that they overwrite as a new one, so only the disk knows what is lost. */
    static Change writing(String path, String text, Folder folder) {
        return folder.textOf(path)
                .map(before -> whole(path, before, text))
                .orElseGet(() -> new Change(folder.mayHold(path) ? Extent.NEW_TEXT : Extent.WHOLE, path, null, text));
    }

    static boolean occursOnce(String piece, String text) {
        return text.contains(piece) && text.indexOf(piece) == text.lastIndexOf(piece);
    }

    Change at(String otherPath) {
        return new Change(extent, otherPath, before, after);
    }

    void addTo(ApprovalRequest.Builder request) {
        if (after != null && extent == Extent.NEW_TEXT) {
            request.argument("overwrite " + path + ", whose text cannot be shown, with", after);
        } else if (before == null || after == null) {
            request.change(path, before, after);
        } else if (extent == Extent.FRAGMENT) {
            request.changeFragment(path, before, after);
        } else if (isLarge(before + after)) {
            addChangedLines(request, linesOf(before), linesOf(after));
        } else {
            request.change(path, before, after);
        }
    }

    @Override
    public String toString() {
        return "Change[" + extent + "]";
    }

    private void addChangedLines(ApprovalRequest.Builder request, List<String> old, List<String> now) {
        int shorter = Math.min(old.size(), now.size());
        int head = 0;
        while (head < shorter && old.get(head).equals(now.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && old.get(old.size() - 1 - tail).equals(now.get(now.size() - 1 - tail))) {
            tail++;
        }
        head = Math.max(0, head - LINES_OF_CONTEXT);
        tail = Math.max(0, tail - LINES_OF_CONTEXT);
        request.changeFragment(
                path,
                String.join("\n", old.subList(head, old.size() - tail)),
                String.join("\n", now.subList(head, now.size() - tail)));
    }

    private static boolean isLarge(String text) {
        return text.getBytes(UTF_8).length > MOST_BYTES || text.lines().count() > MOST_LINES;
    }

    private static List<String> linesOf(String text) {
        return List.of(text.split("\n", -1));
    }
}
