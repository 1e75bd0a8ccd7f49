package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.gate.ToolCall;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.ApprovalRequest;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that an agent has said about a call up to one moment, in the agent's own terms. A {@link Profile} reads it.
 *
 * @param request the call as its permission request has it; missing if there was none
 * @param input the arguments of the request, laid over those of the latest update
 * @param updatedInput the arguments of the latest update alone
 * @param notes what the agent itself adds, such as a warning
 */
record Report(
        JsonNode request,
        String kind,
        String title,
        ObjectNode input,
        ObjectNode updatedInput,
        List<String> locations,
        List<JsonNode> diffs,
        String notes) {

    /** Returns an argument, or an empty string if it is no text. */
    String text(String argument) {
        return input.path(argument).isTextual() ? input.get(argument).asText() : "";
    }

    /** Returns this as the call of a tool on an MCP server, with the kind and the title that such a call should have. */
    Report ofServer(String server, String tool) {
        return new Report(request, "other", server + ": " + tool, input, updatedInput, locations, diffs, notes);
    }

    /** Returns the files and folders that the agent says the call is about. */
    List<String> paths() {
        return Stream.concat(
                        locations.stream(),
                        diffs.stream().map(diff -> diff.path("path").asText()))
                .distinct()
                .toList();
    }

    /** Describes a call that never reached the gate. Its content is left out, since that may be its output by now. */
    ApprovalRequest forAudit() {
        if (!Action.usesOwnArguments(input)) {
            ObjectNode arguments = JsonRpc.object().setAll(input);
            paths().forEach(arguments.put(Action.TITLE, title).putArray(Action.PATHS)::add);
            try {
                return ToolPolicy.askAlways().requestFor(ToolCall.of(kind, arguments.toString()));
            } catch (IllegalArgumentException pastLimits) {
                // The input goes in as one text instead.
            }
        }
        return ApprovalRequest.builder(kind)
                .operation(title)
                .target(input.toString())
                .build();
    }

    @Override
    public String toString() {
        return "Report[" + kind + "]";
    }
}
