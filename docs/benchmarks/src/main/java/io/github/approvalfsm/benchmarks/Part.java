package io.github.approvalfsm.benchmarks;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** A group of figures that share a JVM. */
enum Part {
    BINDING,
    FLEET,
    SPEED,
    SCALING,
    HEAP,
    STALLED,
    CALLS,
    WEBHOOK,
    REPLIES,
    /** It takes minutes and gigabytes, so it runs only when it is named. */
    LIMITS;

    /** Otherwise a full collection leaves some dead objects in place, and they count as used. */
    private static final String COMPACT_FULLY = "-XX:MarkSweepDeadRatio=0";

    static List<Part> named(String names) {
        return names.strip().equalsIgnoreCase("usual")
                ? List.copyOf(EnumSet.complementOf(EnumSet.of(LIMITS)))
                : Arrays.stream(names.split(",", -1)).map(Part::of).toList();
    }

    private static Part of(String name) {
        return Arrays.stream(values())
                .filter(part -> part.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no part \"" + name + "\"; choose usual, or from " + List.of(values())));
    }

    /** Returns the head of the table that its rows belong in. */
    String header() {
        return this == BINDING || this == FLEET ? Row.COMPARISON_HEADER : Row.HEADER;
    }

    List<String> jvmFlags() {
        return switch (this) {
            case HEAP -> List.of("-Xmx2g", "-XX:+UseSerialGC", COMPACT_FULLY);
            case LIMITS -> List.of("-Xms" + TenTimes.HEAP_GB + "g", "-Xmx" + TenTimes.HEAP_GB + "g", COMPACT_FULLY);
            default -> List.of("-Xms2g", "-Xmx2g");
        };
    }

    List<Row> measure(Effort effort) {
        return switch (this) {
            case BINDING -> BindingTable.measure(effort);
            case FLEET -> FleetTable.measure();
            case SPEED -> JmhRuns.speed(effort);
            case SCALING -> JmhRuns.scaling(effort);
            case HEAP -> Footprint.measure();
            case STALLED -> StalledClicks.measure(effort);
            case CALLS -> FeishuCalls.measure();
            case WEBHOOK -> Throughput.measure(effort);
            case REPLIES -> LongReplies.measure(effort);
            case LIMITS -> TenTimes.measure(effort);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
