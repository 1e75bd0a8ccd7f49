package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gemini CLI. It never sends a call's arguments, so they are read from the words that it writes for people. */
final class GeminiProfile extends Profile {
    /**
     * An administrator's policy wins over every allow list. A rule with a pattern also stops Gemini from running the
     * commands that it takes for harmless. In its planning mode it writes files unasked.
     */
    private static final String POLICY = """
            [[rule]]
            toolName = ["run_shell_command", "replace", "write_file", "web_fetch", "google_web_search", "mcp_*"]
            argsPattern = "."
            decision = "ask_user"
            priority = 999

            [[rule]]
            toolName = "enter_plan_mode"
            decision = "deny"
            priority = 999
            """;

    /** A word of a command that names the program, its script, its package or its image. */
    private static final Pattern PROGRAM = Pattern.compile("(.*[/\\\\])?gemini(-cli)?(\\.js|\\.cmd|[@:][^/]*)?");

    private static final String SYSTEM_POLICIES = "/etc/gemini-cli/policies";

    private static final Pattern WEB_SEARCH = Pattern.compile("Searching the web for: \"(.*)\"", Pattern.DOTALL);

    private static final Pattern MODE = Pattern.compile("\\[MODE_UPDATE] (\\w+)");

    /** A command's note, such as {@code [in sub] (Runs the tests) [background]}. */
    private static final Pattern NOTE = Pattern.compile(
            "\\[(?:in|current working directory) (?<folder>[^\\]]+)](?: \\((?<purpose>.*)\\))?(?<background> \\[background])?",
            Pattern.DOTALL);

    private static final Pattern FETCH = Pattern.compile(
            "Fetching content from: (?<url>.+)|Processing URLs and instructions from prompt: \"(?<prompt>.*)\"",
            Pattern.DOTALL);

    /** A longer prompt is cut to this length, with three dots at its end. */
    private static final int LONGEST_FETCH_PROMPT = 100;

    /** Only an argument can name a policy, since Gemini takes a file of settings from a variable only if root owns it. */
    @Override
    void prepare(Environment environment, Folder folder) {
        if (startsGemini(environment.command())) {
            environment.command().add("--admin-policy=" + environment.file("gemini.toml", POLICY));
        }
    }

    @Override
    Optional<String> obstacle(Environment environment) {
        if (!startsGemini(environment.command())) {
            return Optional.of("Start Gemini CLI with a command that has the words gemini and --acp, so that the client"
                    + " can add the argument that makes it ask");
        }
        String[] ofSystem = new File(SYSTEM_POLICIES).list((folder, name) -> name.endsWith(".toml"));
        return ofSystem == null || ofSystem.length == 0
                ? Optional.empty()
                : Optional.of("Gemini CLI ignores the client's policy while there is one in " + SYSTEM_POLICIES);
    }

    @Override
    Optional<String> askingMode(JsonNode opened) {
        return Optional.of("default");
    }

    @Override
    Optional<String> modeIn(JsonNode message) {
        Matcher mode = MODE.matcher(message.at("/params/update/content/text").asText());
        return mode.matches() ? Optional.of(mode.group(1)) : super.modeIn(message);
    }

    @Override
    Action readCommand(Report report, Folder folder) {
        Matcher note = NOTE.matcher(report.notes());
        // Where "] (" comes twice, the folder's name could end at either.
        if (!note.matches() || report.notes().indexOf("] (") != report.notes().lastIndexOf("] (")) {
            throw new Unshowable(NO_FOLDER);
        }
        Action action = command(report, folder, report.title()).runsIn(note.group("folder"));
        if (note.group("background") != null) {
            action.argument("is_background", "true");
        }
        return action.withoutNotes().purpose(note.group("purpose") == null ? "" : note.group("purpose"));
    }

    @Override
    Action readFetch(Report report, Folder folder) {
        Matcher title = FETCH.matcher(report.title());
        if (title.matches() && title.group("url") != null) {
            return new Action("fetch", report, folder).argument("url", title.group("url"));
        }
        String prompt = title.matches() ? title.group("prompt") : "";
        List<String> urls = Stream.of(prompt.split("(?U)\\s+"))
                .filter(word -> word.contains("://"))
                .toList();
        if (urls.size() != 1 || (prompt.length() >= LONGEST_FETCH_PROMPT && prompt.endsWith("..."))) {
            throw new Unshowable("the agent reports a fetch's address only if its prompt has one address and at most "
                    + LONGEST_FETCH_PROMPT + " characters");
        }
        return new Action("fetch", report, folder).argument("url", urls.get(0)).argument("prompt", prompt);
    }

    @Override
    Action readOther(Report report, Folder folder) {
        Matcher search = WEB_SEARCH.matcher(report.title());
        if (report.kind().equals("search") && search.matches()) {
            return new Action("fetch", report, folder).argument("query", search.group(1));
        }
        if (report.request().path("toolCallId").asText().startsWith("enter_plan_mode")) {
            throw new Unshowable("the agent writes files unasked in its planning mode, so it must plan without that");
        }
        if (report.notes().contains("[Payload omitted due to length")) {
            throw new Unshowable("the agent does not report arguments that are this long");
        }
        Action action = super.readOther(report, folder);
        JsonNode mcp = report.request().at("/_meta/gemini-cli/mcp");
        return mcp.isObject()
                ? action.argument("server", mcp.path("server_name").asText())
                        .argument("tool", mcp.path("tool_name").asText())
                : action;
    }

    /** It calls a call completed even if that failed. Only an edit shows that it was made, by its diff. */
    @Override
    Optional<Boolean> wentWell(String kind, JsonNode update) {
        return update.at("/content/0/type").asText().equals("diff") ? Optional.of(true) : Optional.empty();
    }

    private static boolean startsGemini(List<String> command) {
        return command.stream().anyMatch(PROGRAM.asMatchPredicate()) && command.contains("--acp");
    }
}
