package io.github.approvalfsm.fleet;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Plays many seeds without a test library, for long runs and for the sabotage script. */
public final class Batch {
    private Batch() {}

    /**
     * Takes the number of seeds, and optionally the first. It describes each breach on standard error, and prints one
     * line such as {@code P5 (2), P9 (1)}, with the number of seeds that broke each promise, which is empty if none did.
     */
    public static void main(String[] args) {
        long first = args.length > 1 ? Long.parseLong(args[1]) : 0;
        Map<String, Integer> seedsByPromise = new TreeMap<>();
        for (long seed = first; seed < first + Long.parseLong(args[0]); seed++) {
            Story story = new Story(seed);
            Judge.breachesOf(story).forEach((promise, breach) -> {
                System.err.println(promise + ", " + breach + "; " + story);
                seedsByPromise.merge(promise, 1, Integer::sum);
            });
        }
        System.out.println(seedsByPromise.entrySet().stream()
                .map(broken -> broken.getKey() + " (" + broken.getValue() + ")")
                .collect(Collectors.joining(", ")));
    }
}
