package io.github.approvalfsm.model;

/**
 * A change to a text, as the host gave it. A card shows it as a diff.
 *
 * @param kind what the two texts are
 * @param path names the file, or whatever else holds the text
 * @param before the earlier text; empty for a new file
 * @param after the later text; empty for a deleted file
 */
public record TextChange(Kind kind, String path, String before, String after) {
    /** What a change's two texts are. */
    public enum Kind {
        /** Both are the whole file. */
        EDIT,
        /** There is no such file yet. */
        NEW_FILE,
        /** There will be no such file. */
        DELETED_FILE,
        /** One piece of the file replaces another, and the rest of the file is unknown. */
        FRAGMENT
    }

    @Override
    public String toString() {
        return "TextChange[" + kind + "]";
    }
}
