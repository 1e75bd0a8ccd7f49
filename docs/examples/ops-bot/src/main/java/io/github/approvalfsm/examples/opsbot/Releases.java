package io.github.approvalfsm.examples.opsbot;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

@Component
class Releases {
    enum Environment {
        STAGING,
        PRODUCTION
    }

    private final Map<Environment, String> running = new ConcurrentHashMap<>();
    final List<String> restarted = new CopyOnWriteArrayList<>();

    @Tool(description = "Tells which version an environment runs")
    String version(Environment environment) {
        return running.getOrDefault(environment, "1.0");
    }

    @Tool(description = "Deploys a version to an environment")
    String deploy(Environment environment, String version) {
        running.put(environment, version);
        return environment + " now runs " + version;
    }

    @Tool(description = "Restarts a pod in production, such as web-3 or db-1")
    String restart(String pod) {
        restarted.add(pod);
        return pod + " has restarted";
    }
}
