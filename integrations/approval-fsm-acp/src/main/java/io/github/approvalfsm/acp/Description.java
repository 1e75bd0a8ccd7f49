package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.Passage;
import io.github.approvalfsm.gate.ToolCall;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.ApprovalRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A call at one moment, for the policy, the card and the audit trail.
 *
 * @param input the arguments that the model gave the tool
 * @param paths the files and folders that the agent says the call is about
 * @param notes what the agent itself adds, such as a warning
 */
record Description(
        String kind,
        ObjectNode input,
        String title,
        List<String> paths,
        List<JsonNode> diffs,
        String notes,
        Path directory) {
    private static final String TITLE = "acp.title";
    private static final String PATHS = "acp.paths";
    private static final String DIFFS = "acp.diffs";
    private static final Set<String> OWN_ARGUMENTS = Set.of(TITLE, PATHS, DIFFS);

    static Description of(Call call, Path directory) {
        List<JsonNode> diffs = call.content("diff");
        List<String> paths = Stream.concat(
                        call.locations().stream(),
                        diffs.stream().map(diff -> diff.path("path").asText()))
                .distinct()
                .toList();
        String notes = call.content("content").stream()
                .map(item -> item.at("/content/text").asText())
                .collect(Collectors.joining("\n"));
        return new Description(call.kind(), call.input(), call.title(), paths, diffs, notes, directory);
    }

    /** Returns why nobody could judge this call from its card, or an empty string. */
    String flaw() {
        if (input.isEmpty() && title.isBlank() && paths.isEmpty()) {
            return "the agent did not say what it would do";
        }
        return OWN_ARGUMENTS.stream().anyMatch(input::has) ? "an argument has a name that the client uses" : "";
    }

    Passage enter(Gate gate, ApprovalRun run) {
        Changes changes = new Changes(diffs, input, directory);
        Set<String> replaced = new HashSet<>(OWN_ARGUMENTS);
        replaced.addAll(changes.repeatedArguments());
        ObjectNode arguments = arguments();
        arguments.putArray(DIFFS).addAll(diffs);
        return gate.forTool(kind)
                .showing(request -> show(changes, request), replaced)
                .enter(run, arguments.toString());
    }

    /** Describes a call that never reached the gate. Its content is left out, since that may be its output by now. */
    ApprovalRequest forAudit() {
        try {
            if (flaw().isEmpty()) {
                return ToolPolicy.askAlways()
                        .requestFor(ToolCall.of(kind, arguments().toString()));
            }
        } catch (IllegalArgumentException pastLimits) {
            // The input goes in as one text instead.
        }
        return ApprovalRequest.builder(kind)
                .operation(title)
                .target(input.toString())
                .build();
    }

    @Override
    public String toString() {
        return "Description[" + kind + "]";
    }

    private ObjectNode arguments() {
        ObjectNode arguments = JsonRpc.object().setAll(input);
        paths.forEach(arguments.put(TITLE, title).putArray(PATHS)::add);
        return arguments;
    }

    private void show(Changes changes, ApprovalRequest.Builder request) {
        changes.addTo(request);
        // The title of a command or an edit only repeats it in part, but for other tools it is all that names them.
        boolean isEdit = kind.equals("edit") && !diffs.isEmpty();
        if (!isEdit && !(kind.equals("execute") && input.has("command"))) {
            request.operation(title);
        }
        List<String> unnamed = new ArrayList<>(paths);
        input.forEach(value -> unnamed.remove(value.asText()));
        diffs.forEach(diff -> unnamed.remove(diff.path("path").asText()));
        request.target(String.join("\n", unnamed));
        if (!notes.isBlank()) {
            // An agent may put its command nowhere else, and a reason would be shortened.
            request.argument("agent's note", notes);
        }
        if (!isEdit && !input.path("cwd").asText().equals(directory.toString())) {
            request.argument("agent's folder", directory.toString());
        }
    }
}
