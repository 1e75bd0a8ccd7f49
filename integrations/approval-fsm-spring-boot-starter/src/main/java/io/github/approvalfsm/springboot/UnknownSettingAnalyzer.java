package io.github.approvalfsm.springboot;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Reports a misspelt property by its name alone. Spring Boot's own report prints the value, which may be a secret. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class UnknownSettingAnalyzer extends AbstractFailureAnalyzer<UnboundConfigurationPropertiesException> {
    @Override
    protected @Nullable FailureAnalysis analyze(Throwable rootFailure, UnboundConfigurationPropertiesException cause) {
        List<String> names = cause.getUnboundProperties().stream()
                .map(property -> property.getName().toString())
                .filter(name -> name.replace("-", "").startsWith("approvalfsm."))
                .toList();
        if (names.isEmpty()) {
            return null;
        }
        return new FailureAnalysis(
                "These properties are unknown or have no value: " + String.join(", ", names),
                "Correct the application's configuration.",
                cause);
    }
}
