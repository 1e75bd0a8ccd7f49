package io.github.approvalfsm.springboot;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Refuses a misspelt environment variable or system property. Spring Boot does so for every other source. */
final class UnknownVariables {
    private static final String ENVIRONMENT = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    private static final Pattern OURS = Pattern.compile("(?i)approval[-_]?fsm[._].+");

    /** Kubernetes sets these for each service, whose name may well start as ours do. */
    private static final Pattern OF_A_SERVICE = Pattern.compile(".+_(SERVICE_HOST|PORT)(_.+)?");

    private UnknownVariables() {}

    static void refuse(ConfigurableEnvironment environment) {
        for (String source : List.of(ENVIRONMENT, StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME)) {
            if (environment.getPropertySources().get(source) instanceof EnumerablePropertySource<?> variables) {
                for (String name : variables.getPropertyNames()) {
                    if (OURS.matcher(name).matches()
                            && !OF_A_SERVICE.matcher(name).matches()
                            && !setsAProperty(source, name)) {
                        throw new BadSettingException(
                                "*", "has no property that " + name + " sets; correct or rename it");
                    }
                }
            }
        }
    }

    /** Only Spring Boot knows which spellings it takes, so it binds the variable alone, with a value that fits any type. */
    private static boolean setsAProperty(String source, String name) {
        var alone = new SystemEnvironmentPropertySource(source, Map.of(name, "1"));
        return new Binder(ConfigurationPropertySources.from(alone))
                .bind("approval-fsm", ApprovalProperties.class)
                .isBound();
    }
}
