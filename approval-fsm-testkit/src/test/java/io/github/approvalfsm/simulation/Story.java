package io.github.approvalfsm.simulation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One seed: storms of actions and faults, a calm after each, the end of every run, and then the verdicts. */
final class Story {
    /** Longer than the latest landing, a timeout, a backoff and the repaint after them. */
    private static final long CALM = 90_000;

    /** Longer than a card needs to follow an expiry when nothing fails. */
    private static final long QUIET = 5_000;

    /**
     * What may be owed when faults stop: a retry (1), a new card (2), the gap and the buttons (2), tries with less
     * content (3), and repaints for failures (2), late replies (3) and clicks on their way (3).
     */
    private static final int WRITES_TO_SETTLE = 16;

    /** What a request that ends in the calm adds: its refused tries, its end, and the next one's buttons. */
    private static final int WRITES_PER_ENDING = 4;

    private final World world;
    private final Dice dice;
    private final Platform platform;
    private final RemoteRuntime runtime;
    private final Host host;
    private final People people;
    private final CardJudge cardJudge;

    private Story(World world) {
        this.world = world;
        dice = world.dice;
        platform = new Platform(world);
        runtime = new RemoteRuntime(world);
        Tally tally = new Tally(world);
        host = new Host(world, tally);
        people = new People(world, platform, tally);
        cardJudge = new CardJudge(world);
        platform.onChange(people::notice);
    }

    static World play(long seed, boolean tracing) {
        World world = new World(seed, tracing);
        Story story = new Story(world);
        try {
            String logs = CapturedLogs.during(story::unfold);
            new LeftoverJudge(world).judgeLogs(logs, story.cardJudge.tickets());
        } catch (RuntimeException | StackOverflowError crash) {
            StackTraceElement[] stack = crash.getStackTrace();
            world.breach(
                    "CRASH",
                    null,
                    world.now(),
                    crash + " at " + Arrays.asList(stack).subList(0, Math.min(6, stack.length)));
        }
        return world;
    }

    private void unfold() {
        for (int i = 0; i < world.conditions.engines(); i++) {
            world.nodes.add(new Node(world, platform, runtime));
        }
        host.open();
        for (int storms = dice.between(1, 3); storms > 0; storms--) {
            storm();
            calm();
        }
        if (dice.percent(30)) {
            world.nodes.forEach(host::shutDown);
        }
        world.runs.stream().filter(RunLife::isOpen).forEach(host::close);
        calm();
        world.time.advance(Design.GIVE_UP);
        judge();
    }

    private void storm() {
        world.stormy = true;
        world.note(null, () -> "a storm begins");
        int pace = dice.oneOf(300, 1_500, 1_500, 6_000);
        int at = 0;
        for (int actions = dice.between(2, 24); actions > 0; actions--) {
            at += dice.percent(4) ? dice.between(20_000, 100_000) : dice.percent(25) ? 0 : dice.below(pace);
            world.time.after(at, this::act);
        }
        int length = at + dice.oneOf(0, 1_000, 6_000, 20_000);
        if (dice.percent(world.conditions.outages() / 8)) {
            int outage = (int) Design.GIVE_UP + dice.between(-30_000, 60_000);
            world.time.after(dice.between(0, at), () -> goDown(outage));
            length += outage;
        }
        world.time.advance(length);
        world.stormy = false;
    }

    private void act() {
        List<RunLife> open = world.runs.stream().filter(RunLife::isOpen).toList();
        if (open.isEmpty() && dice.percent(70)) {
            host.open();
            return;
        }
        RunLife run = open.isEmpty() || dice.percent(10) ? dice.recent(world.runs) : dice.oneOf(open);
        if (dice.percent(world.conditions.clockJumps())) {
            world.time.after(dice.between(0, dice.oneOf(0, 3_000)), host::moveWallClock);
        }
        int roll = dice.below(100);
        if (roll < 38) {
            host.ask(run);
        } else if (roll < 48) {
            newestCard(run).ifPresent(people::reachFor);
        } else if (roll < 57) {
            people.clickOldPicture(run);
        } else if (roll < 66) {
            people.type(run, host.likelyActiveId(run));
        } else if (roll < 73) {
            host.cancel(run);
        } else if (roll < 79) {
            host.decideElsewhere(run);
        } else if (roll < 84) {
            host.changeApprovers(run);
        } else if (roll < 89) {
            host.close(run);
        } else if (roll < 93) {
            host.open();
        } else {
            disrupt(run);
        }
    }

    private void disrupt(RunLife run) {

        if (dice.percent(8)) {
            host.shutDown(run.node);
        } else if (dice.percent(25)) {
            newestCard(run).ifPresent(platform::recall);
        } else if (dice.percent(world.conditions.outages())) {
            goDown(dice.between(500, dice.oneOf(5_000, 60_000)));
        }
    }

    private void goDown(int millis) {
        if (world.conditions.hasGateway() && dice.percent(50)) {
            runtime.goDown(millis);
        } else {
            platform.goDown(millis);
        }
    }

    private static Optional<Card> newestCard(RunLife run) {
        return run.cards.isEmpty() ? Optional.empty() : Optional.of(run.cards.get(run.cards.size() - 1));
    }

    private void calm() {
        world.note(null, () -> "faults stop");
        long start = world.now();
        world.time.advance(CALM);
        // The outcome of a request that has just expired may still be in the executor.
        while (world.nodes.stream().anyMatch(node -> node.waitingTasks > 0)
                || world.runs.stream().anyMatch(run -> endedSince(run, world.now() - QUIET) > 0)) {
            world.time.advance(QUIET + 1);
        }
        for (RunLife run : world.runs) {
            cardJudge.judgeAtRest(run);
            long writes =
                    run.writes.stream().filter(write -> write.startedAt > start).count();

            if (writes > WRITES_TO_SETTLE + WRITES_PER_ENDING * endedSince(run, start)) {
                world.breach("P5", run, world.now(), "the card took " + writes + " writes to settle");
            }
        }
    }

    private long endedSince(RunLife run, long since) {
        return run.asks.stream()
                .mapToLong(Ask::endedAt)
                .filter(at -> since <= at && at <= world.now())
                .count();
    }

    private void judge() {
        GatewayJudge gatewayJudge = new GatewayJudge(world);
        for (RunLife run : world.runs) {
            new ClickJudge(world).judge(run);
            new OutcomeJudge(world).judge(run);
            gatewayJudge.judge(run);
            cardJudge.judgeEveryPicture(run);
            new WriteJudge(world).judge(run);
            new RefusalJudge(world).judge(run);
            new AuditJudge(world).judge(run);
        }
        world.nodes.forEach(new LeftoverJudge(world)::judge);
    }
}
