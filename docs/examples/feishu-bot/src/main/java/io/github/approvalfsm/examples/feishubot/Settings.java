package io.github.approvalfsm.examples.feishubot;

import java.util.Map;
import java.util.Optional;

/** The environment variables. A blank one counts as unset. */
final class Settings {
    private final Map<String, String> environment;

    Settings(Map<String, String> environment) {
        this.environment = environment;
    }

    Optional<String> optional(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    int port() {
        String port = optional("PORT").orElse("8080");
        if (!port.matches("[0-9]{1,5}")) {
            throw new IllegalArgumentException("PORT must be a number, but is " + port);
        }
        return Integer.parseInt(port);
    }

    String required(String name) {
        return optional(name).orElseThrow(() -> new IllegalArgumentException(name + " is not set; see docs/feishu.md"));
    }
}
