package io.github.approvalfsm.markdown;

/**
 * How much text may still be added. A short text can refer to one long address, or have one long column name, thousands
 * of times, and writing each out would take quadratic time and memory.
 */
final class Room {
    private static final int MOST_GROWTH = 10;
    private static final int ALWAYS_FREE = 10_000;

    private long left;

    Room(String markdown) {
        left = ALWAYS_FREE + (long) MOST_GROWTH * markdown.length();
    }

    /** Returns the text, having counted it. */
    String take(String text) {
        left -= text.length();
        if (left < 0) {
            throw new Exhausted();
        }
        return text;
    }

    static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
