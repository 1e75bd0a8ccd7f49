package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the inner packages in layers, and out of the module's exports. */
class PackageRulesTest {
    private static final Path SOURCES = Path.of("src/main/java");
    private static final Path ROOT = SOURCES.resolve("io/github/approvalfsm/testkit");
    private static final Pattern REFERENCE = Pattern.compile("io\\.github\\.approvalfsm\\.testkit\\.(\\w+)");

    /** What each inner package may use: packages below it, and plain public types of the root. */
    private static final Map<String, Set<String>> MAY_USE = Map.of(
            "time",
            Set.of(),
            "contract",
            Set.of("MessengerContract"),
            "fake",
            Set.of("time", "Barrier", "Hook", "Notification"),
            "feishu",
            Set.of("platform", "FeishuCall"),
            "slack",
            Set.of("platform", "SlackCall"),
            "platform",
            Set.of());

    @Test
    void innerPackagesUseOnlyWhatIsListedForThem() throws IOException {
        List<Path> inner;
        try (Stream<Path> files = Files.walk(ROOT)) {
            inner = files.filter(Files::isRegularFile)
                    .filter(file -> !ROOT.equals(file.getParent()))
                    .toList();
        }
        assertThat(inner).isNotEmpty();
        for (Path file : inner) {
            String home = ROOT.relativize(file).getName(0).toString();
            assertThat(MAY_USE).containsKey(home);
            assertThat(REFERENCE
                            .matcher(Files.readString(file))
                            .results()
                            .map(found -> found.group(1))
                            .filter(used -> !used.equals(home)))
                    .as("what %s uses", file)
                    .isSubsetOf(MAY_USE.get(home));
        }
    }

    @Test
    void onlyTheRootIsExported() throws IOException {
        assertThat(Files.readAllLines(SOURCES.resolve("module-info.java")))
                .filteredOn(line -> line.contains("exports "))
                .containsExactly("    exports io.github.approvalfsm.testkit;");
    }
}
