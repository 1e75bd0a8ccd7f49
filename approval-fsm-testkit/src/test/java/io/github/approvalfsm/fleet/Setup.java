package io.github.approvalfsm.fleet;

import static io.github.approvalfsm.fleet.Conditions.Kind.DECLARED;
import static io.github.approvalfsm.fleet.Conditions.Kind.HALF_SHARE;
import static io.github.approvalfsm.fleet.Conditions.Kind.UNDECLARED;

import java.util.SplittableRandom;

/** Who uses the app in a story, and what the engines have been told about that. */
record Setup(Conditions.Kind bot, int replicas, boolean hasOtherTraffic) {
    /**
     * Any four rounds from a multiple of four give a trouble each kind of messenger, a replica and other traffic. Chance
     * would leave some of those out of a quick batch.
     */
    static Setup of(int trouble, long round, SplittableRandom random) {
        boolean halvedForReplica = (trouble / 2 + round / 8) % 2 == 0;
        return switch ((int) ((trouble + round) % 4)) {
            case 0 -> new Setup(DECLARED, 1, false);
            case 1 -> new Setup(UNDECLARED, 1, false);
            case 2 -> new Setup(HALF_SHARE, halvedForReplica ? 2 : 1, !halvedForReplica);
            default ->
                new Setup(
                        random.nextBoolean() ? DECLARED : UNDECLARED,
                        halvedForReplica ? random.nextInt(1, 3) : 2,
                        halvedForReplica || random.nextBoolean());
        };
    }

    /** Returns whether each engine knows how much of the limits is its own. */
    boolean knowsItsShare() {
        return bot == HALF_SHARE || (bot == DECLARED && replicas == 1 && !hasOtherTraffic);
    }

    /** An engine that leaves half of the app to the host gets half the work, so that its limits are as tight. */
    int scaled(int runs) {
        return bot == HALF_SHARE && replicas == 1 ? runs / 2 : runs;
    }

    /** The host nearly fills a half that is left to it, and otherwise leaves room for the steady traffic. */
    int otherCallsPerMinute(SplittableRandom random) {
        if (!hasOtherTraffic) {
            return 0;
        }
        return bot == HALF_SHARE ? random.nextInt(350, 450) : random.nextInt(100, 400);
    }
}
