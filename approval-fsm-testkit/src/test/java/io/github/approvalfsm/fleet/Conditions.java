package io.github.approvalfsm.fleet;

/**
 * What stays the same throughout one simulation.
 *
 * @param quickest the least time that a call or its answer travels, in milliseconds
 * @param slowest the most
 */
public record Conditions(long seed, Kind bot, int replicas, boolean fixedWindows, int quickest, int slowest) {
    /** Who writes the cards. */
    public enum Kind {
        /** The engine, with a messenger that declares Feishu's limits and says which one refused a call. */
        DECLARED,
        /** The same, with {@code share(0.5)}. */
        HALF_SHARE,
        /** The engine, with a messenger that declares nothing and only answers {@code rateLimited}. */
        UNDECLARED,
        /** No engine: each card retries by itself. */
        RETRYING
    }

    /** One process, and round trips of 60 to 240 ms. */
    public static Conditions usual(Kind bot, boolean fixedWindows) {
        return new Conditions(1, bot, 1, fixedWindows, 30, 120);
    }

    Conditions withReplicas(int count) {
        return new Conditions(seed, bot, count, fixedWindows, quickest, slowest);
    }
}
