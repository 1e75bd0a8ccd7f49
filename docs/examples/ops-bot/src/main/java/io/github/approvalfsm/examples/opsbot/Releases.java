package io.github.approvalfsm.examples.opsbot;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

@Component
class Releases {
    enum Environment {
        STAGING,
        PRODUCTION
    }

    private final Map<Environment, String> running = new ConcurrentHashMap<>();

    @Tool(description = "Tells which version an environment runs")
    String version(Environment environment) {
        return running.getOrDefault(environment, "1.0");
    }

    @Tool(description = "Deploys a version to an environment")
    String deploy(Environment environment, String version) {
        running.put(environment, version);
        return environment + " now runs " + version;
    }
}
