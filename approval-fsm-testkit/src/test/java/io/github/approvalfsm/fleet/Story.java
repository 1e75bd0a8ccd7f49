package io.github.approvalfsm.fleet;

import static io.github.approvalfsm.fleet.VirtualTime.MINUTE;
import static io.github.approvalfsm.fleet.VirtualTime.SECOND;

import io.github.approvalfsm.Approvals;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** What one seed makes happen: steady traffic, one trouble that starts after a minute, and time to recover. */
final class Story {
    enum Trouble {
        BURST_IN_ONE_CHAT,
        BURST_IN_MANY_CHATS,
        OUTAGE_WITH_ERRORS,
        OUTAGE_WITH_TIMEOUTS,
        CHAT_ALWAYS_FAILS,
        SEVERAL_CHATS_ALWAYS_FAIL,
        BOT_REMOVED,
        SOME_CALLS_FAIL,
        /** More approvals than leave room for all their repaints. */
        RUSH_HOUR,
        FLOOD_OF_REPLIES
    }

    /** The name of each chat that has trouble of its own starts with this. */
    static final String TROUBLED_CHAT = "oc_troubled";

    static final long START = MINUTE;

    final Trouble trouble;
    final Fleet fleet;
    final int perMinute;
    final int otherPerMinute;

    /** When an outage ends, or when the limits would let a burst's last card through. */
    final long troubleEndsAt;

    /** When the steady traffic stops. */
    final long end;

    /**
     * Each forty seeds in a row have each trouble four times: with each kind of messenger, alone and sharing the app
     * with a replica, with other traffic or with both.
     */
    Story(long seed) {
        SplittableRandom random = new SplittableRandom(~seed);
        int troubles = Trouble.values().length;
        trouble = Trouble.values()[(int) (seed % troubles)];
        boolean shares = seed / troubles / 2 % 2 == 1;
        int replicas = shares ? random.nextInt(1, 3) : 1;
        int quickest = random.nextInt(5, 100);
        fleet = new Fleet(new Conditions(
                seed,
                seed / troubles % 2 == 0 ? Conditions.Kind.DECLARED : Conditions.Kind.UNDECLARED,
                replicas,
                random.nextBoolean(),
                quickest,
                quickest + random.nextInt(150)));
        perMinute = random.nextInt(60, 180);
        otherPerMinute = shares && (replicas == 1 || random.nextBoolean()) ? random.nextInt(50, 200) : 0;
        troubleEndsAt = START + arrange(random);
        end = troubleEndsAt + Cases.RECOVERY + MINUTE;
        fleet.steadyTraffic(perMinute, end);
        if (otherPerMinute > 0) {
            fleet.otherTraffic(otherPerMinute, end);
        }
    }

    /** Returns how long the trouble lasts. */
    private long arrange(SplittableRandom random) {
        return switch (trouble) {
            case BURST_IN_ONE_CHAT -> {
                int runs = random.nextInt(50, 200);
                fleet.burst(START, runs, i -> TROUBLED_CHAT, Ask.Response.ALLOW);
                yield runs * SECOND / 5;
            }
            case BURST_IN_MANY_CHATS -> {
                int runs = random.nextInt(300, 1_200);
                fleet.burst(START, runs, i -> "oc_burst" + i, Ask.Response.ALLOW);
                yield runs * MINUTE / 1_000;
            }
            case OUTAGE_WITH_ERRORS, OUTAGE_WITH_TIMEOUTS -> {
                long length = random.nextLong(30 * SECOND, 5 * MINUTE);
                Call.Status status = trouble == Trouble.OUTAGE_WITH_ERRORS ? Call.Status.ERROR : Call.Status.SILENCE;
                fleet.outage(status, START, START + length);
                yield length;
            }
            case CHAT_ALWAYS_FAILS -> {
                fleet.platform.brokenChats.put(TROUBLED_CHAT, Call.Status.ERROR);
                fleet.burst(START, 50, i -> TROUBLED_CHAT, Ask.Response.ALLOW);
                yield 0;
            }
            case SEVERAL_CHATS_ALWAYS_FAIL -> {
                int chats = random.nextInt(3, 10);
                IntStream.range(0, chats)
                        .forEach(i -> fleet.platform.brokenChats.put(TROUBLED_CHAT + i, Call.Status.ERROR));
                fleet.burst(START, 50, i -> TROUBLED_CHAT + i % chats, Ask.Response.ALLOW);
                yield 0;
            }
            case SOME_CALLS_FAIL -> {
                double rate = random.nextDouble(0.05, 0.3);
                fleet.time.at(START, () -> fleet.platform.errorRate = rate);
                fleet.time.at(START + 2 * MINUTE, () -> fleet.platform.errorRate = 0);
                yield 2 * MINUTE;
            }
            case RUSH_HOUR -> {
                fleet.time.at(START, () -> fleet.steadyTraffic(600 - perMinute, START + 3 * MINUTE));
                yield 3 * MINUTE;
            }
            case FLOOD_OF_REPLIES -> {
                Approvals approvals = ((EngineBot) fleet.bots.get(0)).approvals;
                fleet.time.at(
                        START,
                        () -> fleet.atRandom(1_200, START + MINUTE, () -> {
                            var unused = approvals.reply(TROUBLED_CHAT, TROUBLED_CHAT, "Nothing is waiting here.");
                        }));
                fleet.burst(START + 30 * SECOND, 1, i -> TROUBLED_CHAT, Ask.Response.ALLOW);
                yield MINUTE;
            }
            case BOT_REMOVED -> {
                // The cards stand until their requests expire, and then each wants a write.
                for (int i = 0; i < 150; i++) {
                    fleet.burst(i * 350L, 1, any -> TROUBLED_CHAT, Ask.Response.IGNORE);
                }
                fleet.time.at(START, () -> fleet.platform.brokenChats.put(TROUBLED_CHAT, Call.Status.FORBIDDEN));
                yield 5 * MINUTE;
            }
        };
    }

    /** Returns whether one engine knows the limits and has them to itself. */
    boolean knowsItsShare() {
        return fleet.conditions.bot() == Conditions.Kind.DECLARED && fleet.bots.size() == 1 && otherPerMinute == 0;
    }

    @Override
    public String toString() {
        return trouble + " until " + troubleEndsAt / SECOND + " s, " + perMinute + " runs and " + otherPerMinute
                + " other calls a minute, " + fleet.conditions;
    }
}
