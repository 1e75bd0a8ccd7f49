package io.github.approvalfsm.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Runs the chosen parts, each in a JVM of its own, and prints their rows as Markdown tables. */
public final class Benchmarks {
    private static final Duration LONGEST_PART = Duration.ofMinutes(10);

    private Benchmarks() {}

    /** Takes {@code usual} or part names with commas between them, then whether this is only a trial. */
    public static void main(String[] args) throws IOException, InterruptedException {
        boolean trial = Boolean.parseBoolean(args[1]);
        Map<String, List<String>> tables = new LinkedHashMap<>();
        for (Part part : Part.named(args[0])) {
            System.out.println("# Part: " + part);
            long start = System.nanoTime();
            tables.computeIfAbsent(part.header(), header -> new ArrayList<>()).addAll(fork(part, trial));
            System.out.println("# Took " + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) + " s");
        }
        System.out.printf(
                "%n%s%s %s on %s %s, %d cores.%n",
                trial ? "TRIAL RUN: these figures mean nothing. " : "",
                System.getProperty("java.vm.name"),
                System.getProperty("java.version"),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        tables.forEach((header, rows) -> System.out.printf("%n%s%n%s%n", header, String.join("\n", rows)));
        if (tables.values().stream().flatMap(List::stream).anyMatch(Row::isFailure)) {
            System.exit(1);
        }
    }

    private static List<String> fork(Part part, boolean trial) throws IOException, InterruptedException {
        Path rows = Files.createTempFile("approval-fsm-benchmarks", ".md");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(part.jvmFlags());
        command.addAll(List.of("-classpath", System.getProperty("java.class.path"), Forked.class.getName()));
        command.addAll(List.of(part.name(), Boolean.toString(trial), rows.toString()));
        Process jvm = new ProcessBuilder(command).inheritIO().start();
        try {
            boolean succeeded = jvm.waitFor(LONGEST_PART.toSeconds(), TimeUnit.SECONDS) && jvm.exitValue() == 0;
            return succeeded
                    ? Files.readAllLines(rows)
                    : List.of(Row.failure(part).markdown());
        } finally {
            jvm.descendants().forEach(ProcessHandle::destroyForcibly);
            jvm.destroyForcibly();
            Files.delete(rows);
        }
    }

    /** Measures one part, and leaves its rows in a file. */
    public static final class Forked {
        private Forked() {}

        public static void main(String[] args) throws IOException {
            // A server's thread would otherwise keep a failed part's JVM alive.
            Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {
                LoggerFactory.getLogger(Benchmarks.class).error("The part failed", error);
                System.exit(1);
            });
            List<Row> rows = Part.valueOf(args[0]).measure(new Effort(Boolean.parseBoolean(args[1])));
            Files.write(Path.of(args[2]), rows.stream().map(Row::markdown).toList());
        }
    }
}
