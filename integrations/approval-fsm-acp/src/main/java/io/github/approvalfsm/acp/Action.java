package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolGate;
import io.github.approvalfsm.model.ApprovalRequest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One thing that a call would do, in terms that are alike for all agents. A {@link Profile} fills it in, and then the
 * policy and the card get it.
 */
final class Action {
    static final String TITLE = "acp.title";
    static final String FOLDER = "acp.folder";
    static final String COMMAND_FOLDER = "acp.cwd";
    static final String PATHS = "acp.paths";
    static final String DIFFS = "acp.diffs";

    static final Set<String> OWN_ARGUMENTS = Set.of(TITLE, FOLDER, COMMAND_FOLDER, PATHS, DIFFS);

    private final String kind;
    private final Report report;
    private final Folder folder;
    private final FileNames names;
    private final ObjectNode input;
    private final Set<String> paths = new LinkedHashSet<>();
    private final List<Change> changes = new ArrayList<>();
    private final Set<String> offCard = new HashSet<>(OWN_ARGUMENTS);
    private final Set<String> namedInOperation = new HashSet<>();
    private String operation = "";
    private String commandFolder = "";
    private String notes;
    private String purpose = "";

    Action(String kind, Report report, Folder folder) {
        if (usesOwnArguments(report.input())) {
            throw new Unshowable("an argument has a name that the client uses");
        }
        this.kind = kind;
        this.report = report;
        this.folder = folder;
        names = new FileNames(folder);
        input = JsonRpc.object().setAll(report.input());
        notes = report.notes();
    }

    static boolean usesOwnArguments(JsonNode input) {
        return OWN_ARGUMENTS.stream().anyMatch(input::has);
    }

    /** Sets an argument under the name that all agents share, such as {@code command}. */
    Action argument(String name, String value) {
        input.put(name, value);
        return this;
    }

    /** Keeps arguments off the card, because they change nothing or another part says the same. A policy reads them. */
    Action offCard(String... arguments) {
        offCard.addAll(List.of(arguments));
        return this;
    }

    /** Adds a line that says what the call does, where neither a command nor a diff does. */
    Action operation(String line) {
        operation = (operation + "\n" + line).strip();
        return this;
    }

    Action move(String from, String to) {
        namedInOperation.addAll(List.of(from, to));
        return about(List.of(from, to)).operation("Move " + names.of(from) + " to " + names.of(to));
    }

    Action runsIn(String path) {
        commandFolder = folder.resolve(path);
        return this;
    }

    Action about(Collection<String> named) {
        paths.addAll(named);
        return this;
    }

    Action change(Change change) {
        changes.add(change);
        paths.add(change.path());
        return this;
    }

    Action withoutNotes() {
        notes = "";
        return this;
    }

    /** Sets how the model described the call, which is the card's reason if the agent has said nothing. */
    Action purpose(String words) {
        purpose = words;
        return this;
    }

    String kind() {
        return kind;
    }

    /** Returns the JSON that a policy reads. */
    String arguments() {
        ObjectNode arguments = JsonRpc.object().setAll(input);
        arguments.put(TITLE, report.title()).put(FOLDER, folder.root().toString());
        if (!commandFolder.isEmpty()) {
            arguments.put(COMMAND_FOLDER, commandFolder);
        }
        paths.stream().map(folder::resolve).distinct().forEach(arguments.putArray(PATHS)::add);
        ArrayNode diffs = arguments.putArray(DIFFS);
        changes.forEach(change -> diffs.addObject()
                .put("path", folder.resolve(change.path()))
                .put("oldText", change.before())
                .put("newText", change.after()));
        return arguments.toString();
    }

    /** Returns the way into the gate, with this action's card. */
    ToolGate shownBy(Gate gate, String agentSaid, String details) {
        String reason = agentSaid.isEmpty() ? purpose : agentSaid;
        return gate.forTool(kind).showing(request -> show(request.reason(reason).details(details)), offCard);
    }

    private void show(ApprovalRequest.Builder request) {
        changes.forEach(change -> change.at(names.of(change.path())).addTo(request));
        Set<String> shown = new HashSet<>();
        input.properties().stream()
                .filter(argument -> !offCard.contains(argument.getKey()))
                .forEach(argument -> shown.add(argument.getValue().asText()));
        Set<String> located = new HashSet<>(namedInOperation);
        changes.forEach(change -> located.add(change.path()));
        shown.addAll(located);
        // Beside a command, a relative name would seem to start in the command's folder.
        List<String> unnamed = paths.stream()
                .filter(path -> !located.contains(path) && !(shown.contains(path) && names.isPlain(path)))
                .map(path -> commandFolder.isEmpty() ? names.of(path) : path)
                .toList();
        request.operation(operation).target(String.join("\n", unnamed));
        if (!notes.isBlank() && !notes.equals(purpose) && !shown.contains(notes)) {
            request.argument("agent's note", notes);
        }
        if (!commandFolder.isEmpty()) {
            request.argument("runs in", commandFolder);
        } else if (kind.equals("execute") || (paths.isEmpty() && !kind.equals("fetch"))) {
            request.argument("agent's folder", folder.root().toString());
        }
    }
}
