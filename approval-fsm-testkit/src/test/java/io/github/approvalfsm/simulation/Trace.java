package io.github.approvalfsm.simulation;

import java.util.Comparator;
import java.util.Locale;

/** Replays a seed and tells its story. */
final class Trace {
    private Trace() {}

    /** If the seed breaks something, only the run concerned is told, up to a moment after the first breach. */
    static String of(long seed) {
        World world = Story.play(seed, true);
        world.breaches.sort(Comparator.comparingLong(World.Breach::at));
        World.Breach first = world.breaches.isEmpty() ? null : world.breaches.get(0);
        StringBuilder out = new StringBuilder("seed " + seed + ": " + world.conditions + "\n");
        for (World.Line line : world.trace) {
            if (first == null || concerns(line, first)) {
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
