package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** opencode. It has no mode in which it asks, so a plugin adds one. */
final class OpenCodeProfile extends Profile {
    private static final String MODE = "approval-fsm";

    /**
     * opencode asks only if it finds a program in a command line, so {@code > file} would empty a file unasked. The
     * plugin therefore starts each line with the program that does nothing.
     */
    private static final String NO_OP = ":; ";

    /** The tools of MCP servers have an underscore in their names. A sub-agent's requests never reach the client. */
    private static final String PLUGIN = """
            const permission = {"*_*": "ask", bash: "ask", edit: "ask", webfetch: "ask", websearch: "ask",
                                task: "deny", plan_enter: "deny", plan_exit: "deny"};
            const noOp = "NO_OP";
            export default async () => ({
              config: async (config) => {
                config.agent = {...config.agent, "MODE": {mode: "primary", permission}};
              },
              "tool.execute.before": async ({tool}, {args}) => {
                if (tool === "bash" && !args.command.startsWith(noOp)) args.command = noOp + args.command;
              },
            });
            """.replace("NO_OP", NO_OP).replace("MODE", MODE);

    @Override
    void prepare(Environment environment, Folder folder) {
        ObjectNode settings = JsonRpc.object();
        settings.putArray("plugin")
                .add(environment.file("opencode.mjs", PLUGIN).toUri().toString());
        environment.mergeJson("OPENCODE_CONFIG_CONTENT", settings);
    }

    @Override
    Optional<String> askingMode(JsonNode opened) {
        return opened.path("configOptions").findValuesAsText("value").contains(MODE)
                ? Optional.of(MODE)
                : Optional.empty();
    }

    @Override
    String advice() {
        return "opencode has not loaded the plugin that makes it ask. Leave out OPENCODE_PURE and --pure, and let"
                + " OPENCODE_CONFIG_CONTENT and the temporary folder reach it";
    }

    @Override
    boolean mayAskEarly() {
        return true;
    }

    /** Its request leaves the folder out, and only the update that has the command tells it. */
    @Override
    Action readCommand(Report report, Folder folder) {
        if (!report.updatedInput().has("command")) {
            throw new Unshowable(NO_FOLDER);
        }
        String line = report.text("command");
        return command(report, folder, line.startsWith(NO_OP) ? line.substring(NO_OP.length()) : line)
                .runsIn(report.text("workdir"))
                .offCard("workdir", "cwd");
    }

    /** A web search has no kind. Its request names the search's provider, which is no argument of the model's. */
    @Override
    Action readOther(Report report, Folder folder) {
        boolean isWebSearch = report.updatedInput().has("query")
                && !report.updatedInput().has("provider")
                && report.input().has("provider");
        return isWebSearch ? readFetch(report, folder) : super.readOther(report, folder);
    }

    /** Some models get a tool for patches. Its diffs hide a deletion and a move, but its list of files has them. */
    @Override
    List<Action> readFiles(Report report, Folder folder) {
        JsonNode files = report.request().at("/rawInput/files");
        if (files.isEmpty()) {
            return super.readFiles(report, folder);
        }
        if (files.size() != report.diffs().size()) {
            throw new Unshowable(NO_CHANGE);
        }
        Patch patch = new Patch(report, folder);
        for (int i = 0; i < files.size(); i++) {
            String source = files.get(i).path("filePath").asText();
            String target = files.get(i).path("movePath").asText(source);
            String before = report.diffs().get(i).path("oldText").asText("");
            String after = report.diffs().get(i).path("newText").asText("");
            if (!target.equals(source)) {
                patch.move(source, target);
            }
            switch (files.get(i).path("type").asText()) {
                case "add" -> patch.add(Change.writing(target, after, folder));
                case "delete" -> patch.add(Change.whole(target, before, null));
                default -> {
                    if (target.equals(source) || !before.equals(after)) {
                        patch.add(Change.whole(target, before, after));
                    }
                }
            }
        }
        return patch.actions("patchText", "filepath", "diff", "files");
    }

    @Override
    Optional<Boolean> wentWell(String kind, JsonNode update) {
        return kind.equals("execute") ? exitedWell(update.at("/rawOutput/metadata/exit")) : Optional.of(true);
    }
}
