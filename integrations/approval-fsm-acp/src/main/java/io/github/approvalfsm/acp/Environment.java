package io.github.approvalfsm.acp;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The command and the variables of one agent's process, and the temporary files of settings that they name. */
final class Environment {
    private static final JsonMapper SETTINGS = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private final Map<String, String> variables =
            new HashMap<>(Map.of("PATH", "/usr/local/bin:/usr/bin:/bin", "LANG", "C.UTF-8"));
    private final List<Path> files = new ArrayList<>();
    private final List<String> command;
    private final Set<String> namedByHost;

    Environment(List<String> command, Map<String, String> ofHost) {
        this.command = new ArrayList<>(command);
        namedByHost = Set.copyOf(ofHost.keySet());
        variables.putAll(ofHost);
    }

    List<String> command() {
        return command;
    }

    Map<String, String> variables() {
        return variables;
    }

    boolean isNamedByHost(String variable) {
        return namedByHost.contains(variable);
    }

    /** Lays settings over those that the host gave in the same variable. Lists are joined. */
    void mergeJson(String name, JsonNode settings) {
        try {
            ObjectNode ofHost = SETTINGS.readValue(variables.getOrDefault(name, "{}"), ObjectNode.class);
            variables.put(
                    name,
                    SETTINGS.readerForUpdating(ofHost)
                            .readTree(settings.toString())
                            .toString());
        } catch (IOException mayQuoteAKey) {
            throw new AcpException("the variable " + name + " holds no JSON object");
        }
    }

    /** Writes a file that only the host's user can read, and that lasts until {@link #deleteFiles}. */
    Path file(String name, String text) {
        try {
            Path file = Files.createTempFile("approval-fsm-", "-" + name);
            files.add(file);
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new AcpException("the agent's settings cannot be written to the temporary folder", "", e);
        }
    }

    void deleteFiles() {
        files.forEach(file -> file.toFile().delete());
    }
}
