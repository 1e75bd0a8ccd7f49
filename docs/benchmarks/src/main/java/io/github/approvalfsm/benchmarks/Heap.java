package io.github.approvalfsm.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;

/** Reads the live heap. */
final class Heap {
    private Heap() {}

    /** Returns the bytes in use just after a full collection. */
    static long used() {
        // The second collection takes what the first one only queued for cleaning.
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    /** Returns the first lines of the JVM's class histogram. */
    static String histogram(int lines) {
        try {
            Object all = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()});
            return all.toString().lines().limit(lines).collect(Collectors.joining("\n"));
        } catch (JMException e) {
            throw new IllegalStateException("this JVM gives no class histogram", e);
        }
    }
}
