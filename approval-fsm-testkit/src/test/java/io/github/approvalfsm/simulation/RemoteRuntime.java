package io.github.approvalfsm.simulation;

import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Resolution;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The gateway's far end. It records every resolution that it hears, whatever it then replies. */
final class RemoteRuntime implements Gateway {
    /** What can befall one call. */
    enum Mishap {
        CALL_THROWS,
        CALL_RETURNS_NULL,
        CALL_REPLIES_NULL,
        CALL_FAILS,
        CALL_ASKS_RETRY,
        CALL_LOSES_REPLY,
        CALL_ACCEPTED_LATE,
        CALL_REFUSED
    }

    private static final List<Mishap> MISHAPS = List.of(Mishap.values());

    private final World world;
    private long outageEnd;

    RemoteRuntime(World world) {
        this.world = world;
    }

    void goDown(long millis) {
        outageEnd = world.now() + millis;
        world.note(null, () -> "gateway is down for " + millis + " ms");
    }

    @Override
    public CompletionStage<Reply> resolve(Resolution resolution) {
        RunLife run = RunLife.withId(world.runs, resolution.run());
        Call call = new Call(resolution, world.now());
        run.askOf(resolution.request()).calls.add(call);
        Mishap mishap = nextMishap();
        world.note(run, () -> "gateway hears " + world.narrator.of(resolution) + (mishap == null ? "" : ": " + mishap));
        CompletableFuture<Reply> stage = new CompletableFuture<>();
        int delay = world.dice.between(0, world.stormy ? Math.min(2_500, world.conditions.latency()) : 20);
        if (mishap == null) {
            reply(run, call, stage, Reply.ACCEPTED, delay);
            return stage;
        }
        world.reached.add(mishap.name());
        switch (mishap) {
            case CALL_THROWS -> throw new Fault();
            case CALL_RETURNS_NULL -> {
                return null;
            }
            case CALL_REPLIES_NULL -> reply(run, call, stage, null, delay);
            case CALL_FAILS -> world.time.after(delay, () -> stage.completeExceptionally(new Fault()));
            case CALL_ASKS_RETRY -> reply(run, call, stage, Reply.RETRY, delay);
            case CALL_LOSES_REPLY -> {}
            case CALL_ACCEPTED_LATE -> reply(run, call, stage, Reply.ACCEPTED, world.dice.between(3_100, 20_000));
            case CALL_REFUSED -> reply(run, call, stage, Reply.REFUSED, delay);
        }
        return stage;
    }

    private Mishap nextMishap() {
        if (world.stormy && world.now() < outageEnd) {
            return world.dice.percent(50) ? Mishap.CALL_FAILS : Mishap.CALL_LOSES_REPLY;
        }
        if (!world.fault(world.conditions.gatewayFaults())) {
            return null;
        }
        // A late reply does harm only while another resolution waits, so it needs more chances.
        return world.dice.percent(35) ? Mishap.CALL_ACCEPTED_LATE : world.dice.oneOf(MISHAPS);
    }

    private void reply(RunLife run, Call call, CompletableFuture<Reply> stage, Reply reply, int delay) {
        world.time.after(delay, () -> {
            call.reply = reply;
            call.repliedAt = world.now();
            world.note(run, () -> "gateway replies " + reply + " for " + call.resolution.requestId());

            stage.complete(reply);
        });
    }
}
