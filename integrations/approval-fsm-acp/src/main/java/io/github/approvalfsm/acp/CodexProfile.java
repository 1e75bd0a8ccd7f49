package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Codex's adapter. In its asking mode, a command runs unasked only inside a read-only sandbox that has no network. */
final class CodexProfile extends Profile {
    /** A sub-agent's edit comes with no diff, and a goal starts turns that nobody watches. */
    private static final JsonNode SETTINGS = JsonRpc.constant("""
            {"agents": {"enabled": false},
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

    @Override
    Optional<String> ownWordsEnding() {
        return Optional.of("_note");
    }

    @Override
    boolean isSecret(JsonNode field) {
        return field.at("/_meta/codex/isSecret").asBoolean();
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
