package io.github.approvalfsm.feishu.common;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Whom one attempt at a message mentions. One unknown id makes the platform refuse the message without saying which, so
 * later attempts each leave out another third of the people, and the last mentions nobody. More attempts would pass the
 * limit of 5 calls a second.
 *
 * @param groups into how many groups the people are split; with one, the second attempt is the last
 */
public record Mentions(List<String> all, int groups, int attempt) {
    private static final int MOST_GROUPS = 3;

    /** For a new message, which should still notify those whom the platform knows. */
    public static Mentions toNotify(List<String> ids) {
        return new Mentions(ids, Math.min(MOST_GROUPS, ids.size()), 0);
    }

    /** For an update, whose mentions notify nobody and so are worth no search. */
    public static Mentions toShow(List<String> ids) {
        return new Mentions(ids, 1, 0);
    }

    public List<String> kept() {
        return IntStream.range(0, all.size())
                .filter(i -> attempt == 0 || (attempt <= groups && i % groups != attempt - 1))
                .mapToObj(all::get)
                .toList();
    }

    public List<String> leftOut() {
        List<String> kept = kept();
        return all.stream().filter(id -> !kept.contains(id)).toList();
    }

    public Mentions fewer() {
        return new Mentions(all, groups, attempt + 1);
    }

    public Mentions none() {
        return new Mentions(all, groups, groups + 1);
    }
}
