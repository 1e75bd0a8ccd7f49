package io.github.approvalfsm.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ToStringTest {
    @Test
    void aPartPrintsNeitherItsLabelNorItsText() {
        assertThat(new Masker.Part("password", "hunter2")).hasToString("Part[7 characters]");
    }

    /** The compiler's {@code toString} prints every component, and is the only one that is final. */
    @Test
    void noPublicRecordLetsTheCompilerPrintAStringOtherThanTheIdOfARequestOrAGrant() throws Exception {
        Path classes = Path.of(
                Masker.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<Class<?>> printingText = new ArrayList<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.toList()) {
                String name = classes.relativize(file).toString().replaceAll("[/\\\\]", ".");
                if (name.matches(".*\\.(model|spi)\\.[\\w$]+\\.class")) {
                    Class<?> type = Class.forName(name.substring(0, name.lastIndexOf('.')));
                    if (holdsText(type)
                            && Modifier.isFinal(type.getMethod("toString").getModifiers())) {
                        printingText.add(type);
                    }
                }
            }
        }
        assertThat(printingText).isEmpty();
    }

    private static boolean holdsText(Class<?> type) {
        return type.isRecord()
                && Modifier.isPublic(type.getModifiers())
                && Arrays.stream(type.getRecordComponents())
                        .filter(component -> !component.getName().matches("requestId|grantId"))
                        .anyMatch(component ->
                                component.getGenericType().getTypeName().contains("java.lang.String"));
    }
}
