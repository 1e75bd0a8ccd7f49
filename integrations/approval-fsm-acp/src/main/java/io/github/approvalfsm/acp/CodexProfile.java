package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Codex's adapter. In its asking mode, a command runs unasked only inside a read-only sandbox that has no network. */
final class CodexProfile extends Profile {
    /** A sub-agent's edit comes with no diff, a goal starts turns that nobody watches, and a web search is never asked. */
    private static final JsonNode SETTINGS = JsonRpc.constant("""
            {"agents": {"enabled": false}, "web_search": "disabled",
             "features": {"multi_agent": false, "multi_agent_v2": false, "goals": false, "memories": false}}""");

    /** A quoted piece of a shell word, such as {@code 'a b'} or {@code "a \"b\""}. */
    private static final Pattern QUOTED = Pattern.compile("'([^']*+)'|\"((?:[^\"\\\\]|\\\\.)*+)\"", Pattern.DOTALL);

    @Override
    void prepare(Environment environment, Folder folder) {
        ObjectNode settings = SETTINGS.deepCopy();
        // A project's rules would let commands out of the sandbox unasked. Distrust also costs its AGENTS.md, so it is
        // not the default.
        for (Path project = folder.root(); project != null; project = project.getParent()) {
            boolean isHome = project.toString().equals(environment.variables().get("HOME"));
            if (!isHome && Files.exists(project.resolve(".codex/rules"))) {
                for (Path distrusted : List.of(project, folder.root())) {
                    settings.withObject("/projects")
                            .putObject(distrusted.toString())
                            .put("trust_level", "untrusted");
                }
            }
        }
        environment.mergeJson("CODEX_CONFIG", settings);
    }

    @Override
    Optional<String> askingMode(JsonNode opened) {
        return Optional.of("read-only");
    }

    /** Codex has no setting that leaves out the rules in its home, and what they allow runs outside the sandbox. */
    @Override
    Optional<String> obstacle(Environment environment) {
        Map<String, String> variables = environment.variables();
        String home = variables.getOrDefault("HOME", System.getProperty("user.home"));
        File rules = new File(variables.getOrDefault("CODEX_HOME", home + "/.codex"), "rules");
        File[] files = rules.listFiles(file -> file.getName().endsWith(".rules") && file.length() > 0);
        return files == null || files.length == 0
                ? Optional.empty()
                : Optional.of("Codex runs unasked what the rules in " + rules
                        + " allow. Move them away, or give it a CODEX_HOME of its own");
    }

    @Override
    boolean leavesCommandsRunning() {
        return true;
    }

    @Override
    boolean worksOnDuring(JsonNode form) {
        return form.at("/_meta/codex/delivery").asText().equals("async");
    }

    @Override
    Optional<String> ownWordsEnding() {
        return Optional.of("_note");
    }

    @Override
    boolean isSecret(JsonNode field) {
        return field.at("/_meta/codex/isSecret").asBoolean();
    }

    /** It gives a tool of an MCP server the kind of a command. */
    @Override
    List<Action> read(Report report, Folder folder) {
        if (!report.kind().equals("execute") || report.text("server").isEmpty()) {
            return super.read(report, folder);
        }
        Report ofServer = report.ofServer(report.text("server"), report.text("tool"));
        return List.of(readOther(ofServer, folder).offCard("server", "tool"));
    }

    /** Its request can have a command that is still quoted for an outer shell, while its update has the plain one. */
    @Override
    Action readCommand(Report report, Folder folder) {
        if (report.text("cwd").isEmpty()) {
            throw new Unshowable(NO_FOLDER);
        }
        String asked = report.text("command");
        String announced = report.updatedInput().path("command").asText();
        return command(report, folder, unquoted(asked).equals(announced) ? announced : asked)
                .runsIn(report.text("cwd"))
                .offCard("cwd");
    }

    @Override
    Action readOther(Report report, Folder folder) {
        if (report.request().path("name").asText().equals("request_permissions")) {
            throw new Unshowable("wider permissions would last for the whole turn, and not for one command");
        }
        return super.readOther(report, folder);
    }

    @Override
    List<Action> readFiles(Report report, Folder folder) {
        return new CodexPatch(report, folder).actions();
    }

    /** It calls a command failed unless its exit code is 0. */
    @Override
    Optional<Boolean> wentWell(String kind, JsonNode update) {
        return Optional.of(true);
    }

    private static String unquoted(String word) {
        return QUOTED.matcher(word)
                .replaceAll(piece -> Matcher.quoteReplacement(
                        piece.group(1) != null ? piece.group(1) : piece.group(2).replaceAll("\\\\([$`\"\\\\])", "$1")));
    }
}
