package io.github.approvalfsm.fleet;

/**
 * What stays the same throughout one simulation.
 *
 * @param topics whether each run is opened on a topic of its own in its chat, as in a topic group
 * @param quickest the least time that a call or its answer travels, in milliseconds
 * @param slowest the most
 */
public record Conditions(
        long seed, Kind bot, int replicas, boolean fixedWindows, boolean topics, int quickest, int slowest) {
    /** Who writes the cards. */
    public enum Kind {
        /** The engine, with a messenger that declares Feishu's limits and says which one refused a call. */
        DECLARED,
        /** The same, with {@code share(0.5)}. */
        HALF_SHARE,
        /** The engine, with a messenger that declares nothing and only answers {@code rateLimited}. */
        UNDECLARED,
        /** The engine, on a platform that has Slack's limits and no idempotency keys. */
        SLACK,
        /** No engine: each card retries by itself. */
        RETRYING
    }

    /** One process, and round trips of 60 to 240 ms. */
    public static Conditions usual(Kind bot, boolean fixedWindows) {
        return new Conditions(1, bot, 1, fixedWindows, false, 30, 120);
    }

    Conditions withReplicas(int count) {
        return new Conditions(seed, bot, count, fixedWindows, topics, quickest, slowest);
    }

    public Conditions inTopics() {
        return new Conditions(seed, bot, replicas, fixedWindows, true, quickest, slowest);
    }

    Conditions withTravel(int millis) {
        return new Conditions(seed, bot, replicas, fixedWindows, topics, millis, millis);
    }
}
