package io.github.approvalfsm.model;

/**
 * One life of a run key.
 *
 * @param key the key that the host opened the run with
 * @param generation random, so it differs across reopened keys, restarts and replicas
 */
public record RunId(String key, String generation) {
    private static final int LOGGED_LENGTH = 6;

    /** Returns the name that logs use: the generation's start, since hosts put chat ids into keys. */
    @Override
    public String toString() {
        return "run " + generation.substring(0, Math.min(LOGGED_LENGTH, generation.length()));
    }
}
