package io.github.approvalfsm.acp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How to start each real agent on a scripted model, and what its tools are called. */
enum RealAgent {
    /** Nothing here makes it ask, so it starts in its own default mode, in which it would edit unasked. */
    QWEN("run_shell_command", "read_file", "edit", "write_file", "file_path", "old_string", "new_string") {
        @Override
        AcpAgent.Builder builder(Path home, String modelUrl) throws IOException {
            // Its memory and its suggestions would call the model between turns, and take the script's next step.
            Files.writeString(Files.createDirectories(home.resolve(".qwen")).resolve("settings.json"), """
                    {"security": {"auth": {"selectedType": "openai"}}, "privacy": {"usageStatisticsEnabled": false},
                     "telemetry": {"enabled": false}, "general": {"enableAutoUpdate": false},
                     "memory": {"enableManagedAutoMemory": false}, "ui": {"enableFollowupSuggestions": false}}""");
            return AcpAgent.builder(List.of("node", installed("qwen"), "--acp"))
                    .environment(Map.of(
                            "HOME", home.toString(),
                            "OPENAI_BASE_URL", modelUrl,
                            "OPENAI_API_KEY", "made-up",
                            "OPENAI_MODEL", "scripted",
                            "QWEN_CODE_NO_RELAUNCH", "true"));
        }
    },

    OPENCODE("bash", "read", "edit", "write", "filePath", "oldString", "newString") {
        @Override
        AcpAgent.Builder builder(Path home, String modelUrl) {
            String configuration = """
                    {"model": "local/scripted", "small_model": "local/scripted", "enabled_providers": ["local"],
                     "provider": {"local": {"npm": "@ai-sdk/openai-compatible", "models": {"scripted": {}},
                                            "options": {"baseURL": "%s", "apiKey": "made-up"}}}}""";
            return AcpAgent.builder(List.of(installed("opencode"), "acp"))
                    .configuredToAsk()
                    .environment(Map.of(
                            "HOME", home.toString(),
                            "OPENCODE_CONFIG_CONTENT", configuration.replace("%s", modelUrl),
                            "OPENCODE_PERMISSION", "{\"bash\": \"ask\", \"edit\": \"ask\"}",
                            "OPENCODE_PURE", "1",
                            "OPENCODE_DISABLE_AUTOUPDATE", "1",
                            "OPENCODE_DISABLE_MODELS_FETCH", "1",
                            "OPENCODE_DISABLE_DEFAULT_PLUGINS", "1",
                            "OPENCODE_DISABLE_LSP_DOWNLOAD", "1",
                            "OPENCODE_DISABLE_SHARE", "1",
                            "npm_config_offline", "true"));
        }
    };

    final String shell;
    final String read;
    final String edit;
    final String write;
    final String path;
    final String oldText;
    final String newText;

    RealAgent(String shell, String read, String edit, String write, String path, String oldText, String newText) {
        this.shell = shell;
        this.read = read;
        this.edit = edit;
        this.write = write;
        this.path = path;
        this.oldText = oldText;
        this.newText = newText;
    }

    abstract AcpAgent.Builder builder(Path home, String modelUrl) throws IOException;

    private static String installed(String name) {
        return Objects.requireNonNull(System.getProperty("agents." + name), "run this through .ci/coding-agents");
    }
}
