package io.github.approvalfsm.check;

/** What became of an assumption, and what there is to say about that. */
public record Finding(Result result, String detail) {
    public static final Finding HOLDS = new Finding(Result.HOLDS, "");

    public enum Result {
        HOLDS,
        FAILS,
        SKIPPED
    }

    public static Finding holdsIf(boolean holds, String otherwise) {
        return holds ? HOLDS : fails(otherwise);
    }

    public static Finding fails(String why) {
        return new Finding(Result.FAILS, why);
    }

    public static Finding skipped(String why) {
        return new Finding(Result.SKIPPED, why);
    }
}
