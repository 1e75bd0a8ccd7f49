package io.github.approvalfsm.simulation;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Replays a seed and tells its story. */
final class Trace {
    private Trace() {}

    /**
     * {@code digests N} prints a digest of the whole trace for seeds 1 to N, and {@code seed N} prints that trace.
     * {@code breaches N...} prints, for each of these seeds, what led to its first breach.
     */
    public static void main(String[] args) {
        LongStream numbers = Arrays.stream(args).skip(1).mapToLong(Long::parseLong);
        Stream<String> texts = switch (args.length < 2 ? "" : args[0]) {
            case "digests" ->
                LongStream.rangeClosed(1, Long.parseLong(args[1]))
                        .parallel()
                        .mapToObj(seed -> seed + " "
                                + UUID.nameUUIDFromBytes(whole(seed).getBytes(StandardCharsets.UTF_8)) + "\n");
            case "seed" -> numbers.mapToObj(Trace::whole);
            case "breaches" -> numbers.mapToObj(Trace::of);
            default ->
                throw new IllegalArgumentException("usage: Trace digests COUNT | seed NUMBER | breaches NUMBER...");
        };
        texts.forEachOrdered(System.out::print);
    }

    static String whole(long seed) {
        return tell(seed, false);
    }

    /** If the seed breaks something, only the run concerned is told, up to a moment after the first breach. */
    static String of(long seed) {
        return tell(seed, true);
    }

    private static String tell(long seed, boolean focused) {
        World world = Story.play(seed, true);
        world.breaches.sort(Comparator.comparingLong(World.Breach::at));
        World.Breach first = world.breaches.isEmpty() ? null : world.breaches.get(0);
        StringBuilder out = new StringBuilder("seed " + seed + ": " + world.conditions + "\n");
        for (World.Line line : world.trace) {
            if (!focused || first == null || concerns(line, first)) {
                append(out, line.at(), line.run(), line.text());
            }
        }
        for (World.Breach breach : world.breaches) {
            append(out, breach.at(), breach.run(), "BROKEN " + breach.rule() + ": " + breach.what());
        }
        return out.toString();
    }

    private static boolean concerns(World.Line line, World.Breach breach) {
        return line.at() <= breach.at() + 100
                && (line.run() == null || breach.run() == null || line.run() == breach.run());
    }

    private static void append(StringBuilder out, long at, RunLife run, String text) {
        out.append(String.format(Locale.ROOT, "%9.3f %-5s %s\n", at / 1000.0, run == null ? "" : run, text));
    }
}
