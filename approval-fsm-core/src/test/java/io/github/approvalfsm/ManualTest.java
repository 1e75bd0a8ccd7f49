package io.github.approvalfsm;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual true to the code. */
class ManualTest {
    private static final Path PROJECT = Path.of("..");
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]+)[^)]*\\)");

    private static List<Path> files(String ending) throws IOException {
        try (Stream<Path> all = Files.find(
                PROJECT,
                Integer.MAX_VALUE,
                (path, attributes) -> path.toString().endsWith(ending))) {
            return all.filter(path -> !path.toString().contains("target")).toList();
        }
    }

    private static String withoutLayout(String code) {
        return code.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n", "\n", "\n"));
    }

    @Test
    void everyJavaBlockIsFromASourceFileThatIsBuilt() throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path source : files(".java")) {
            sources.add(withoutLayout(Files.readString(source)));
        }
        List<String> strays = new ArrayList<>();
        int blocks = 0;
        for (Path page : files(".md")) {
            for (Matcher block = JAVA_BLOCK.matcher(Files.readString(page)); block.find(); blocks++) {
                List<String> parts = Arrays.stream(block.group(1).split("(?m)^\\s*// \\.\\.\\.$"))
                        .filter(part -> !part.isBlank())
                        .map(ManualTest::withoutLayout)
                        .toList();
                if (sources.stream().noneMatch(source -> parts.stream().allMatch(source::contains))) {
                    strays.add(page + ":\n" + block.group(1));
                }
            }
        }
        assertThat(blocks).isPositive();
        assertThat(strays).isEmpty();
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        List<Path> targets = new ArrayList<>();
        for (Path page : files(".md")) {
            LINK.matcher(Files.readString(page))
                    .results()
                    .forEach(link -> targets.add(page.resolveSibling(link.group(1))));
        }
        assertThat(targets).isNotEmpty();
        assertThat(targets.stream().filter(Files::notExists)).isEmpty();
    }

    @Test
    void theGuaranteesPageListsEveryDefault() throws IOException {
        String page = Files.readString(PROJECT.resolve("docs/guarantees.md"));
        for (Timing timing : Timing.values()) {
            long millis = timing.byDefault().toMillis();
            String value = millis > 60_000
                    ? millis / 60_000 + " min"
                    : millis >= 1_000 ? millis / 1_000 + " s" : millis + " ms";
            assertThat(page).contains("| `" + timing + "` | " + value + " |");
        }
    }
}
