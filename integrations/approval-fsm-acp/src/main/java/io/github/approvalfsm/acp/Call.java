package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.gate.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What is known of one tool call. An agent describes it piece by piece, in updates and in its permission request. */
final class Call {
    private static final Set<String> KINDS_THAT_CHANGE_FILES = Set.of("edit", "delete", "move");
    private static final List<String> FIELDS = List.of("kind", "title", "status", "locations", "content");

    private final ObjectNode fields = JsonRpc.object();

    /** An update's input replaces the one before, but a request may repeat only a part of it, so both are kept. */
    private ObjectNode updatedInput = JsonRpc.object();

    /** The call as its latest permission request has it. It is missing once an update says otherwise. */
    private JsonNode requested = MissingNode.getInstance();

    private final List<Passage> running = new ArrayList<>();
    private boolean isOnlyAnnounced;
    private boolean wasAsked;
    private boolean wasRefused;
    private boolean isOver;

    /** The kind that the call had when it was allowed. Approval of a read does not cover an edit. */
    private String allowedAs = "";

    void update(JsonNode update) {
        String status = update.path("status").asText();
        mergeFields(update);
        if (isOnlyAnnounced && status.equals("in_progress")) {
            // This update belongs before the request, even if the request has overtaken it.
            mergeFields(requested);
        } else if (contradictsRequest(update)) {
            requested = MissingNode.getInstance();
        } else if (requested.hasNonNull("title")) {
            // A reworded title alone must not replace the card that a person is about to click.
            fields.set("title", requested.get("title"));
        }
        isOnlyAnnounced = !wasAsked && status.equals("pending");
        if (update.hasNonNull("rawInput")) {
            updatedInput = inputOf(update);
        }
    }

    void request(JsonNode toolCall) {
        mergeFields(toolCall);
        requested = toolCall;
        wasAsked = true;
        allowedAs = "";
    }

    /**
     * Returns whether this is still the call that a request asked about. The ids are the model's, so what comes under
     * the same id may be another call, and then a card for it must not decide the earlier request.
     */
    @SuppressWarnings("ReferenceEquality")
    boolean isStill(JsonNode toolCall) {
        return requested == toolCall;
    }

    String kind() {
        String kind = fields.path("kind").asText();
        return Kinds.ALL.contains(kind) ? kind : "other";
    }

    String status() {
        return fields.path("status").asText();
    }

    /** Returns whether the call has this status, and forgets it if so, so that the caller acts on it only once. */
    boolean takeStatus(String status) {
        return status().equals(status) && fields.remove("status") != null;
    }

    ObjectNode input() {
        return JsonRpc.object().<ObjectNode>setAll(updatedInput).setAll(inputOf(requested));
    }

    Report report() {
        String notes = content("content").stream()
                .map(item -> item.at("/content/text").asText())
                .collect(Collectors.joining("\n"));
        List<String> locations = fields.path("locations").findValuesAsText("path");
        return new Report(
                requested,
                kind(),
                fields.path("title").asText(),
                input(),
                updatedInput,
                locations,
                content("diff"),
                notes);
    }

    void allow(List<Passage> passages) {
        running.addAll(passages);
        allowedAs = kind();
    }

    /** Asking a person a question needs no approval. */
    void allowAsQuestion() {
        allowedAs = kind();
    }

    void refuse() {
        wasRefused = true;
    }

    /** Returns whether the agent has said that the call is pending, and has sent no update since. */
    boolean isOnlyAnnounced() {
        return isOnlyAnnounced;
    }

    boolean wasAsked() {
        return wasAsked;
    }

    boolean wasRefused() {
        return wasRefused;
    }

    /** Returns whether the call waits for its approval or is running. */
    boolean isUnderWay() {
        return !isOver && !wasRefused && (wasAsked || status().equals("in_progress"));
    }

    boolean isOver() {
        return isOver;
    }

    /** Returns whether the call must not complete as things stand. */
    boolean lacksApproval() {
        return KINDS_THAT_CHANGE_FILES.contains(kind()) ? !allowedAs.equals(kind()) : wasAsked && allowedAs.isEmpty();
    }

    /** Puts the result on the cards that allowed the call. */
    void finish(boolean succeeded) {
        running.forEach(passage -> passage.finish(succeeded));
    }

    /** Keeps only the fact that the call is over. */
    void end() {
        isOver = true;
        running.clear();
        fields.removeAll();
        updatedInput = JsonRpc.object();
        requested = MissingNode.getInstance();
    }

    /** Returns the items of the call's content that have this type. */
    private List<JsonNode> content(String type) {
        List<JsonNode> items = new ArrayList<>();
        fields.path("content").forEach(items::add);
        items.removeIf(item -> !item.path("type").asText().equals(type));
        return items;
    }

    /** Agents reword a call's title and content as it goes on, so those count only if the request has no arguments. */
    private boolean contradictsRequest(JsonNode update) {
        ObjectNode input = inputOf(requested);
        List<String> telling = input.isEmpty() ? List.of("kind", "title", "locations", "content") : List.of("kind");
        return telling.stream().anyMatch(name -> differ(name, requested, update))
                || input.properties().stream().anyMatch(field -> differ(field.getKey(), input, inputOf(update)));
    }

    private static boolean differ(String name, JsonNode one, JsonNode other) {
        return one.hasNonNull(name) && other.hasNonNull(name) && !one.get(name).equals(other.get(name));
    }

    private void mergeFields(JsonNode update) {
        FIELDS.stream().filter(update::hasNonNull).forEach(name -> fields.set(name, update.get(name)));
    }

    private static ObjectNode inputOf(JsonNode update) {
        if (update.path("rawInput") instanceof ObjectNode input) {
            return input;
        }
        return update.hasNonNull("rawInput") ? JsonRpc.object().set("input", update.get("rawInput")) : JsonRpc.object();
    }
}
