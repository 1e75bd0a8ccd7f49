package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Qwen Code. It asks its questions in a permission request, which {@link Questions} recognises by its shape. */
final class QwenProfile extends Profile {
    private static final String VARIABLE = "QWEN_CODE_SYSTEM_DEFAULTS_PATH";
    private static final Pattern MCP_TOOL = Pattern.compile("mcp__(.+?)__(.+)");

    /**
     * Memory is written unasked, and carries one conversation into the next. An "ask" rule wins over the "allow" rules
     * in the folder and in the home folder. The denied tools edit unasked, plan in another mode, change the folder, or
     * work after the turn.
     */
    private static final String SETTINGS = """
            {"memory": {"enableManagedAutoMemory": false, "enableManagedAutoDream": false, "enableAutoSkill": false},
             "permissions": {
               "ask": ["run_shell_command", "edit", "write_file", "notebook_edit", "web_fetch", "web_search", "mcp__*"],
               "deny": ["agent", "create_sub_session", "team_create", "workflow", "save_memory", "enter_plan_mode",
                        "enter_worktree", "monitor", "cron_create", "loop_wakeup"]}}""";

    @Override
    void prepare(Environment environment, Folder folder) {
        environment
                .variables()
                .computeIfAbsent(
                        VARIABLE,
                        absent -> environment.file("qwen.json", SETTINGS).toString());
    }

    @Override
    Optional<String> obstacle(Environment environment) {
        return environment.isNamedByHost(VARIABLE)
                ? Optional.of("Leave out " + VARIABLE + ", which carries the settings that make Qwen Code ask")
                : Optional.empty();
    }

    @Override
    Optional<String> askingMode(JsonNode opened) {
        return Optional.of("default");
    }

    @Override
    Optional<String> modeIn(JsonNode message) {
        return message.path("method").asText().equals("qwen/notify/session/mode-update")
                ? Optional.ofNullable(message.at("/params/currentModeId").textValue())
                : super.modeIn(message);
    }

    @Override
    List<Action> read(Report report, Folder folder) {
        String tool = report.request().at("/_meta/toolName").asText();
        // The settings do not reach an agent in a container.
        if (tool.equals("agent")) {
            throw new Unshowable("a sub-agent of Qwen Code edits without asking");
        }
        // Its title for a tool of an MCP server is only the arguments, and its kind is what the server claims.
        Matcher mcp = MCP_TOOL.matcher(tool);
        if (mcp.matches()) {
            return List.of(readOther(report.ofServer(mcp.group(1), mcp.group(2)), folder));
        }
        // It gives a web search the kind of a search in files.
        return tool.equals("web_search") ? List.of(readFetch(report, folder)) : super.read(report, folder);
    }

    @Override
    Action readCommand(Report report, Folder folder) {
        if (report.input().path("is_background").asBoolean()) {
            throw new Unshowable("a command in the background would make the agent work on after its task");
        }
        return command(report, folder, report.text("command"))
                .runsIn(report.text("directory"))
                .offCard("directory", "is_background");
    }
}
