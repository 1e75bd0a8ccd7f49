package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** Claude's adapter, which takes all its settings with {@code session/new}. */
final class ClaudeProfile extends Profile {
    /**
     * The tools that are not listed plan in another mode, work after the turn, change the folder, or run commands and
     * edit files under another kind. An "ask" rule wins over the "allow" rules in the folder and in the home folder. An
     * isolated sub-agent makes a branch unasked and works in another folder. Memory is written unasked, and carries one
     * conversation into the next. Without the last variable, a {@code cd} would outlast its command.
     */
    private static final JsonNode OPTIONS = JsonRpc.constant("""
            {"tools": ["Bash", "Read", "Glob", "Grep", "Edit", "Write", "WebFetch", "WebSearch", "Agent",
                       "AskUserQuestion", "Skill", "TodoWrite", "ToolSearch"],
             "settings": {"permissions": {"ask": ["Bash", "Edit", "Write", "WebFetch", "WebSearch", "mcp__*"],
                                          "deny": ["Agent(isolation:*)"]}},
             "env": {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1", "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
                     "CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR": "1"}}""");

    @Override
    void configure(ObjectNode newSession) {
        newSession.putObject("_meta").putObject("claudeCode").set("options", OPTIONS);
    }

    @Override
    Optional<String> askingMode(JsonNode opened) {
        return Optional.of("default");
    }

    @Override
    Optional<String> ownWordsEnding() {
        return Optional.of("_custom");
    }

    @Override
    Action readCommand(Report report, Folder folder) {
        return command(report, folder, report.text("command"))
                .runsIn(folder.root().toString());
    }

    /** Its diff is only the replaced text, even if that is replaced in many places. */
    @Override
    List<Action> readFiles(Report report, Folder folder) {
        String path = report.text("file_path");
        String oldText = report.text("old_string");
        String newText = report.text("new_string");
        String before = oldText.isEmpty() ? "" : folder.textOf(path).orElse("");
        boolean isEverywhere = report.input().path("replace_all").asBoolean();
        if (before.isEmpty() || !(isEverywhere ? before.contains(oldText) : Change.occursOnce(oldText, before))) {
            return super.readFiles(report, folder);
        }
        // When Claude removes a text, it removes the line break after it too.
        boolean takesLineBreak = newText.isEmpty() && !oldText.endsWith("\n") && before.contains(oldText + "\n");
        Patch patch = new Patch(report, folder);
        patch.add(Change.whole(path, before, before.replace(takesLineBreak ? oldText + "\n" : oldText, newText)));
        return patch.actions("file_path", "old_string", "new_string", "replace_all");
    }

    /** It calls a command failed if its exit code means an error, or if it was killed. */
    @Override
    Optional<Boolean> wentWell(String kind, JsonNode update) {
        return Optional.of(true);
    }
}
