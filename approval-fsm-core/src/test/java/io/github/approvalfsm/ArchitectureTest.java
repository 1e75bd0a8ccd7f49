package io.github.approvalfsm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reads what the compiled classes really refer to, so a fully qualified name cannot slip past. */
class ArchitectureTest {
    private static final String ROOT = "io.github.approvalfsm";
    private static final Path CLASSES = Path.of("target/classes");
    private static final Pattern REFERENCE = Pattern.compile("io/github/approvalfsm/((?:[a-z]+/)*[A-Z]\\w*)");

    /** What each package may use, beside itself. The engine's runs implement the one interface of the root. */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("model", ""),
            Map.entry("text", "model"),
            Map.entry("spi", "model text"),
            Map.entry("machine/time", "model spi"),
            Map.entry("machine/requests", "model spi text machine/time"),
            Map.entry("machine/outbox", "model spi machine/time machine/requests"),
            Map.entry("machine/card", "model spi text machine/time machine/requests"),
            Map.entry("machine", "model spi text machine/time machine/requests machine/outbox machine/card"),
            Map.entry(
                    "engine",
                    "model spi machine machine/time machine/requests machine/outbox machine/card engine/budget ApprovalRun WaitingRequest"),
            Map.entry("engine/budget", "model spi machine/time machine/card"),
            Map.entry("chat", "model spi text chat/binding"),
            Map.entry("chat/binding", "model spi"),
            Map.entry("chat/inbox", "model spi chat chat/binding engine ApprovalRun"),
            Map.entry("", "model spi engine chat chat/inbox"));

    /** A generator with a given seed is a pure function, and so is a UUID made from a name. */
    private static final Pattern IMPURE =
            Pattern.compile("java/util/concurrent/|java/(io|net|security)/|java/nio/(file|channels)|org/slf4j/"
                    + "|java/lang/(Thread|System|Runtime|ProcessBuilder)\\b|java/util/(Random|random|Timer|logging)|java/time/Clock"
                    + "|SplittableRandom\\.\"<init>\":\\(\\)|randomUUID|\\.now:|Math\\.random|monitorenter|synchronized"
                    + "|spi/(Scheduler|Messenger|Gateway|ApprovalListener)\\.");

    /** The listing of each top-level class with its nested ones, by a name such as {@code machine/card/Card}. */
    private static final Map<String, String> LISTINGS = new TreeMap<>();

    @BeforeAll
    static void disassemble() throws IOException {
        Path root = CLASSES.resolve(ROOT.replace('.', '/'));
        List<Path> files;
        try (Stream<Path> all = Files.walk(root)) {
            files = all.filter(path -> path.toString().endsWith(".class")).toList();
        }
        // One call for all, since javap takes longer to start than to read a class.
        StringWriter output = new StringWriter();
        PrintWriter out = new PrintWriter(output);
        String[] arguments = Stream.concat(
                        Stream.of("-p", "-c", "-s"), files.stream().map(Path::toString))
                .toArray(String[]::new);
        assertThat(ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments))
                .isZero();
        List<String> listings = Pattern.compile("(?m)^(?=Compiled from )")
                .splitAsStream(output.toString())
                .toList();
        assertThat(listings).hasSameSizeAs(files);
        for (int i = 0; i < files.size(); i++) {
            String name =
                    root.relativize(files.get(i)).toString().replace('\\', '/').replaceAll("[$.].*", "");
            LISTINGS.merge(name, listings.get(i), String::concat);
        }
    }

    private static String packageOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    private static Set<String> usedBy(String name) {
        return REFERENCE
                .matcher(LISTINGS.get(name))
                .results()
                .map(found -> found.group(1))
                .filter(used -> !used.equals(name))
                .collect(Collectors.toSet());
    }

    private static List<String> classesIn(String prefix) {
        return LISTINGS.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .toList();
    }

    @Test
    void eachPackageUsesOnlyWhatItMay() {
        for (String name : LISTINGS.keySet()) {
            assertThat(MAY_USE).containsKey(packageOf(name));
            List<String> allowed = Pattern.compile("\\S+")
                    .matcher(MAY_USE.get(packageOf(name)))
                    .results()
                    .map(word -> word.group())
                    .toList();
            assertThat(usedBy(name))
                    .as(name)
                    .allMatch(used -> packageOf(used).equals(packageOf(name))
                            || allowed.contains(packageOf(used))
                            || allowed.contains(used));
        }
    }

    @Test
    void theRootHoldsOnlyTheFrontDoor() {
        assertThat(LISTINGS.keySet())
                .filteredOn(name -> packageOf(name).isEmpty())
                .containsExactly("ApprovalRun", "Approvals", "WaitingRequest", "package-info");
    }

    @Test
    void cardsAndTheOutboxCannotReachTheClassThatChangesRequests() {
        assertThat(classesIn("machine/card/"))
                .isNotEmpty()
                .noneMatch(name -> usedBy(name).contains("machine/requests/Requests"));
        assertThat(classesIn("machine/outbox/"))
                .isNotEmpty()
                .noneMatch(name -> usedBy(name).contains("machine/requests/Requests"));
    }

    @Test
    void theEnginesClassesFormNoCycle() {
        Set<String> left = new HashSet<>(classesIn("engine/"));
        left.removeAll(classesIn("engine/budget/"));
        assertThat(left).isNotEmpty();
        // Classes that use none of the others are peeled off, until only those in or above a cycle would be left.
        List<String> leaves;
        do {
            leaves = left.stream()
                    .filter(name -> Collections.disjoint(usedBy(name), left))
                    .toList();
            leaves.forEach(left::remove);
        } while (!leaves.isEmpty());
        assertThat(left).isEmpty();
    }

    @Test
    void theMachineTheTextAndTheBudgetHaveNoThreadLockClockRandomnessLoggingOrIo() {
        assertThat(impureLines("machine/")).isEmpty();
        assertThat(impureLines("text/")).isEmpty();
        assertThat(impureLines("engine/budget/")).isEmpty();
        assertThat(impureLines("engine/"))
                .as("the engine, to show that the search finds such things")
                .isNotEmpty();
    }

    private static List<String> impureLines(String prefix) {
        return classesIn(prefix).stream()
                .flatMap(name -> LISTINGS.get(name).lines())
                .filter(IMPURE.asPredicate())
                .toList();
    }

    @Test
    void theMachineAndTheEngineAreNotExported() {
        assertThat(ModuleFinder.of(CLASSES)
                        .find(ROOT)
                        .orElseThrow()
                        .descriptor()
                        .exports())
                .extracting(export -> export.source())
                .containsExactlyInAnyOrder(
                        ROOT, ROOT + ".spi", ROOT + ".model", ROOT + ".chat", ROOT + ".chat.binding");
    }
}
