package io.github.approvalfsm.check;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The environment variables. A blank one counts as unset. */
public final class Environment {
    private static final Pattern ITEM = Pattern.compile("[^,，\\s]+");

    private final Map<String, String> variables;

    public Environment(Map<String, String> variables) {
        this.variables = variables;
    }

    public Optional<String> optional(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public String required(String name) {
        return optional(name).orElseThrow(() -> new IllegalArgumentException(name + " is not set"));
    }

    /** Returns the first item of a list, or an empty string if it has only separators. */
    public String firstOf(String name) {
        Matcher item = ITEM.matcher(required(name));
        return item.find() ? item.group() : "";
    }

    /** Returns the port for a webhook, where 0 is any that is free. */
    public int port() {
        String port = optional("PORT").orElse("8080");
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 65_535) {
            throw new IllegalArgumentException("PORT must be a number up to 65535, but is " + port);
        }
        return Integer.parseInt(port);
    }
}
