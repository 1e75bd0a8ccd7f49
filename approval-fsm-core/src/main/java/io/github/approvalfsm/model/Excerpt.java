package io.github.approvalfsm.model;

/**
 * The start of a text, and how much of it is left out.
 *
 * @param kept the part to show
 * @param omitted how many code points follow it
 */
public record Excerpt(String kept, int omitted) {
    private static final Excerpt EMPTY = new Excerpt("", 0);

    /** Returns all of {@code text}. */
    public static Excerpt of(String text) {
        return text.isEmpty() ? EMPTY : new Excerpt(text, 0);
    }

    /** Returns this cut to at most {@code codePoints}, with the cut added to {@link #omitted()}. */
    public Excerpt shortenedTo(int codePoints) {
        int excess = kept.length() <= codePoints ? 0 : kept.codePointCount(0, kept.length()) - codePoints;
        return excess <= 0
                ? this
                : new Excerpt(kept.substring(0, kept.offsetByCodePoints(0, codePoints)), omitted + excess);
    }

    /** Returns whether there was no text at all. */
    public boolean isEmpty() {
        return kept.isEmpty() && omitted == 0;
    }

    /** Returns the text to show, ending in a mark such as {@code …[+120]} if it was shortened. */
    public String marked() {
        return omitted == 0 ? kept : kept + "…[+" + omitted + "]";
    }

    @Override
    public String toString() {
        return "Excerpt[" + kept.length() + " kept, " + omitted + " omitted]";
    }
}
