package io.github.approvalfsm.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.ApprovalRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Lays a call's arguments out for a person. It takes two things out of their JSON: a pair of old and new text, which
 * becomes a diff, and a nested string of several lines, which becomes an argument. All else stays JSON, in which the
 * masker still sees each value beside its neighbours.
 */
final class ReadableArguments {
    private static final Pattern OLD_TEXT = Pattern.compile("old_?(?i:string|str|text|content)");
    private static final Pattern PATH = Pattern.compile("(?i)(?:file_?|relative_?)?path|(?:target_?)?file|file_?name");
    private static final Pattern OPTION = Pattern.compile("--[\\w-]{1,60}");
    private static final Pattern NAME = Pattern.compile("(?i)(?:parameter)?(?:name|key)");
    private static final Pattern VALUE = Pattern.compile("(?i)(?:parameter)?value");
    private static final int LONGEST_PATH_IN_NAME = 150;

    /** They are added last, so that each follows the argument that it was taken from. */
    private final List<Consumer<ApprovalRequest.Builder>> takenOut = new ArrayList<>();

    private ReadableArguments() {}

    static ApprovalRequest.Builder toRequest(String tool, Arguments arguments) {
        try {
            ApprovalRequest.Builder request = ApprovalRequest.builder(tool);
            new ReadableArguments().layOut(request, arguments.forCard().deepCopy());
            arguments.ownParts().accept(request);
            return request;
        } catch (IllegalArgumentException tooManyOrAlike) {
            // Plain JSON is harder to read, but it is as complete, and the call need not fail.
            return arguments.toRequest(tool);
        }
    }

    private void layOut(ApprovalRequest.Builder request, ObjectNode call) {
        String path = pathIn(call, "");
        takePairs(call, "", path);
        for (Map.Entry<String, JsonNode> field : call.properties()) {
            int takenBefore = takenOut.size();
            JsonNode value = field.getValue();
            takeFrom(value, field.getKey(), path);
            if (takenOut.size() == takenBefore || !isEmptied(value, takenOut.size() - takenBefore)) {
                request.argument(field.getKey(), Arguments.shown(value));
            }
        }
        takenOut.forEach(step -> step.accept(request));
    }

    /** Returns whether nothing is left but the empty objects that things were taken from. */
    private static boolean isEmptied(JsonNode value, int taken) {
        for (JsonNode item : value) {
            if (!value.isArray() || !item.isObject() || !item.isEmpty()) {
                return false;
            }
        }
        return value.size() <= taken;
    }

    private void takeFrom(JsonNode value, String name, String outerPath) {
        if (value instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                String itemName = name + "[" + i + "]";
                String option = list.path(i - 1).asText();
                String ending = OPTION.matcher(option).matches() ? " after " + option : "";
                if (takeLines(list.get(i), itemName, ending, outerPath)) {
                    list.set(i, "(see " + itemName + ")");
                }
            }
        } else if (value instanceof ObjectNode object) {
            String ownPath = pathIn(object, "");
            String path = pathIn(object, outerPath);
            takePairs(object, name, path);
            String prefix = ownPath.isEmpty() ? name + "." : name + " (" + ownPath + ").";
            for (String key : keysOf(object)) {
                String ending = VALUE.matcher(key).matches() ? nameIn(object) : "";
                if (takeLines(object.get(key), prefix + key.replaceAll("[.\\[\\\\]", "\\\\$0"), ending, path)) {
                    object.remove(key);
                }
            }
        }
    }

    /**
     * Takes the value itself if it is a string of several lines, and otherwise looks inside it. The masker judges a value
     * by how its name ends, so a name that stood beside the value comes along as {@code ending}.
     */
    private boolean takeLines(JsonNode value, String name, String ending, String path) {
        if (value.isTextual() && value.asText().lines().count() > 1) {
            takenOut.add(request -> request.argument(name + ending, Arguments.shown(value)));
            return true;
        }
        takeFrom(value, name, path);
        return false;
    }

    private void takePairs(ObjectNode object, String name, String path) {
        for (String oldKey : keysOf(object)) {
            String newKey = oldKey.replaceFirst("old", "new");
            if (OLD_TEXT.matcher(oldKey).matches()
                    && object.path(oldKey).isTextual()
                    && object.path(newKey).isTextual()) {
                String before = object.remove(oldKey).asText();
                String after = object.remove(newKey).asText();
                String file = path.isEmpty() ? oldKey + " → " + newKey : path;
                String title = name.isEmpty() ? file : file + " (" + name + ")";
                takenOut.add(request -> request.changeFragment(title, before, after));
            }
        }
    }

    /** If two keys could name the file, only the tool knows which one does. Neither is then put in a title. */
    private static String pathIn(ObjectNode object, String outerPath) {
        List<String> paths = keysOf(object).stream()
                .filter(key -> PATH.matcher(key).matches())
                .map(key -> object.get(key).asText())
                .toList();
        if (paths.isEmpty()) {
            return outerPath;
        }
        return paths.size() == 1 && paths.get(0).length() <= LONGEST_PATH_IN_NAME ? paths.get(0) : "";
    }

    private static String nameIn(ObjectNode object) {
        return keysOf(object).stream()
                .filter(key -> NAME.matcher(key).matches() && object.get(key).isTextual())
                .map(key -> " of " + object.get(key).asText())
                .collect(Collectors.joining());
    }

    private static List<String> keysOf(ObjectNode object) {
        return object.properties().stream().map(Map.Entry::getKey).toList();
    }
}
