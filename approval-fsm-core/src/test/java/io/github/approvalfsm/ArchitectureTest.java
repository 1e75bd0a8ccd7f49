package io.github.approvalfsm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads what the compiled classes really refer to, so a fully qualified name cannot slip past. */
class ArchitectureTest {
    private static final String ROOT = "io.github.approvalfsm";
    private static final List<String> TOP_DOWN = List.of(ROOT, ROOT + ".machine", ROOT + ".spi", ROOT + ".model");
    private static final Pattern IMPURE = Pattern.compile(
            "java/util/concurrent/|java/(io|net|security)/|java/nio/(?!charset)|org/slf4j/"
                    + "|java/lang/(Thread|System|Runtime|ProcessBuilder)\\b|java/util/(\\w*Random|random|UUID|Timer|logging)|java/time/Clock"
                    + "|\\.now:|Math\\.random|monitorenter|synchronized|spi/(Scheduler|Messenger|Gateway|ApprovalListener)\\.");

    private static String disassemble(String packageName) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("target/classes", packageName.split("\\.")))) {
            String[] arguments = Stream.concat(
                            Stream.of("-p", "-c", "-s"),
                            files.map(Path::toString).filter(name -> name.endsWith(".class")))
                    .toArray(String[]::new);
            StringWriter listing = new StringWriter();
            PrintWriter out = new PrintWriter(listing);
            assertThat(ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments))
                    .isZero();
            return listing.toString();
        }
    }

    @Test
    void packagesDependDownwardsOnly() throws IOException {
        Pattern reference = Pattern.compile("(io/github/approvalfsm(?:/[a-z]+)?)/[A-Z]");
        for (int level = 0; level < TOP_DOWN.size(); level++) {
            Set<String> used = reference
                    .matcher(disassemble(TOP_DOWN.get(level)))
                    .results()
                    .map(found -> found.group(1).replace('/', '.'))
                    .collect(Collectors.toSet());
            assertThat(used).containsExactlyInAnyOrderElementsOf(TOP_DOWN.subList(level, TOP_DOWN.size()));
        }
    }

    @Test
    void theMachineHasNoThreadLockClockRandomnessLoggingOrIo() throws IOException {
        assertThat(impureLines(ROOT + ".machine")).isEmpty();
        assertThat(impureLines(ROOT))
                .as("the engine, to show that the search finds such things")
                .isNotEmpty();
    }

    private static List<String> impureLines(String packageName) throws IOException {
        // The ledger's time is a field named now; a clock would be a method.
        return disassemble(packageName)
                .lines()
                .filter(line -> !line.contains("Ledger.now:J"))
                .filter(IMPURE.asPredicate())
                .toList();
    }

    @Test
    void theMachineIsNotExported() throws IOException {
        var module = ModuleFinder.of(Path.of("target/classes"))
                .find(ROOT)
                .orElseThrow()
                .descriptor();
        assertThat(module.exports())
                .extracting(export -> export.source())
                .containsExactlyInAnyOrder(ROOT, ROOT + ".spi", ROOT + ".model");
    }
}
