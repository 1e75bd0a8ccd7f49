package io.github.approvalfsm.testkit;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Keeps the inner packages in layers, and out of the module's exports. */
class PackageRulesTest {
    private static final String ROOT = "io.github.approvalfsm.testkit";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importUrl(MessengerContract.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation());

    /** What each inner package may use: packages below it, and plain public types of the root. */
    private static final Map<String, Set<String>> MAY_USE = Map.of(
            "time",
            Set.of(),
            "contract",
            Set.of("MessengerContract"),
            "fake",
            Set.of("time", "transcript", "Barrier", "Hook", "Notification", "Transcript"),
            "transcript",
            Set.of("Transcript"),
            "feishu",
            Set.of("platform", "transcript", "FeishuCall", "Transcript"),
            "slack",
            Set.of("platform", "transcript", "SlackCall"),
            "platform",
            Set.of());

    @Test
    void innerPackagesUseOnlyWhatIsListedForThem() {
        classes()
                .that()
                .resideOutsideOfPackage(ROOT)
                .should(be(oneOf(MAY_USE.keySet())))
                .check(CLASSES);
        MAY_USE.forEach((home, allowed) -> classes()
                .that(oneOf(Set.of(home)))
                .should()
                .onlyDependOnClassesThat(oneOf(allowed).or(oneOf(Set.of(home))).or(resideOutsideOfPackage(ROOT + "..")))
                .check(CLASSES));
    }

    /** Matches these inner packages and types of the root, with everything inside them. */
    private static DescribedPredicate<JavaClass> oneOf(Set<String> names) {
        String pattern = ROOT + ".(" + String.join("|", names) + ")([.$].*)?";
        return describe(
                "are among " + names,
                type -> type.getBaseComponentType().getName().matches(pattern));
    }

    @Test
    void onlyTheRootIsExported() throws IOException {
        assertThat(Files.readAllLines(Path.of("src/main/java/module-info.java")))
                .filteredOn(line -> line.contains("exports "))
                .containsExactly("    exports io.github.approvalfsm.testkit;");
    }
}
