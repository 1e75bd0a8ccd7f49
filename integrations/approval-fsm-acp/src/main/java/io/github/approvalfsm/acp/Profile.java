package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/**
 * All that the client knows about one agent: how to make it ask, what to switch off because no card could show it, and
 * how to read its calls. This class itself serves any agent that the client does not know, and goes by the protocol
 * alone. A profile has no state.
 */
class Profile {
    static final String NO_COMMAND = "the agent did not report its command";
    static final String NO_FOLDER = "the agent did not report the folder in which its command would run";
    static final String NO_CHANGE = "the agent did not report what it would change";

    /** Adds the settings that the agent reads when its process starts. */
    void prepare(Environment environment, Folder folder) {}

    /** Adds to the parameters of {@code session/new}. */
    void configure(ObjectNode newSession) {}

    /** Returns the mode in which the agent asks, given its response to {@code session/new}; empty if none is known. */
    Optional<String> askingMode(JsonNode opened) {
        return Optional.empty();
    }

    /** Returns what the host must do about an agent that has no asking mode. */
    String advice() {
        return "Set it up to ask about both, and then say so with AcpAgent.Builder.configuredToAsk()";
    }

    /** Returns what the host must change, if the agent as it was started would not ask even in its asking mode. */
    Optional<String> obstacle(Environment environment) {
        return Optional.empty();
    }

    /** Returns whether a command can outlive a cancelled turn, and ends only when the session is closed. */
    boolean leavesCommandsRunning() {
        return false;
    }

    /** Returns whether the agent works on while this form is open, and would start a turn of its own at the answer. */
    boolean worksOnDuring(JsonNode form) {
        return false;
    }

    /** Returns the mode that a message says the agent is in. */
    Optional<String> modeIn(JsonNode message) {
        JsonNode update = message.at("/params/update");
        JsonNode mode = update.has("currentModeId") ? update.path("currentModeId") : update.path("modeId");
        for (JsonNode option : update.path("configOptions")) {
            if (option.path("category").asText().equals("mode")) {
                mode = option.path("currentValue");
            }
        }
        return Optional.ofNullable(mode.textValue());
    }

    /** Returns whether a request can overtake the update that has the rest of its call, such as its folder. */
    boolean mayAskEarly() {
        return false;
    }

    /** Returns how the name of a form's field ends if it takes the person's own words beside a choice. */
    Optional<String> ownWordsEnding() {
        return Optional.empty();
    }

    /** Returns whether a field of a form asks for a secret, which must not be typed into a chat. */
    boolean isSecret(JsonNode field) {
        return false;
    }

    /**
     * Returns what a call would do, as one action of each kind.
     *
     * @throws Unshowable if that is not known
     */
    List<Action> read(Report report, Folder folder) {
        return switch (report.kind()) {
            case "execute" -> List.of(readCommand(report, folder));
            case "fetch" -> List.of(readFetch(report, folder));
            case "edit", "delete", "move" -> readFiles(report, folder);
            default -> List.of(readOther(report, folder));
        };
    }

    Action readCommand(Report report, Folder folder) {
        Action action = command(report, folder, report.text("command"));
        return report.text("cwd").isEmpty()
                ? action
                : action.runsIn(report.text("cwd")).offCard("cwd");
    }

    Action readFetch(Report report, Folder folder) {
        if (report.text("url").isBlank() && report.text("query").isBlank()) {
            throw new Unshowable("the agent did not report the address that it would fetch");
        }
        return new Action("fetch", report, folder).offCard("format", "timeout");
    }

    List<Action> readFiles(Report report, Folder folder) {
        boolean isEdit = report.kind().equals("edit");
        if (isEdit && !report.diffs().isEmpty()) {
            return Edits.of(report, folder);
        }
        List<String> paths = Edits.pathsOf(report);
        if (paths.isEmpty() || (isEdit && !Edits.hasMoreThanPaths(report))) {
            throw new Unshowable(NO_CHANGE);
        }
        return List.of(readOther(report, folder).about(paths));
    }

    Action readOther(Report report, Folder folder) {
        if (report.input().isEmpty()
                && report.title().isBlank()
                && report.paths().isEmpty()) {
            throw new Unshowable("the agent did not say what it would do");
        }
        Action action = new Action(report.kind(), report, folder);
        Edits.changesOf(report, folder).forEach(action::change);
        return action.operation(report.title()).about(report.paths());
    }

    /** Returns whether a call went well, given the update that calls it completed; empty if that is not known. */
    Optional<Boolean> wentWell(String kind, JsonNode update) {
        return kind.equals("execute") ? exitedWell(update.at("/rawOutput/exitCode")) : Optional.of(true);
    }

    static Action command(Report report, Folder folder, String line) {
        if (line.isBlank()) {
            throw new Unshowable(NO_COMMAND);
        }
        Action action = new Action("execute", report, folder).argument("command", line);
        Edits.changesOf(report, folder).forEach(action::change);
        return action.purpose(report.text("description")).offCard("description", "timeout");
    }

    /** Agents call a command completed whatever came of it. One that was killed has null for its exit code. */
    static Optional<Boolean> exitedWell(JsonNode code) {
        return code.isMissingNode() ? Optional.empty() : Optional.of(code.isNumber() && code.asInt() == 0);
    }
}
