package io.github.approvalfsm.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Limits;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Shows the diffs of a call. An agent sends one edit up to three times: as the model's arguments, as a patch, and as
 * the whole file before and after. The card shows it once, and leaves an argument out only if the diff says the same.
 */
final class Changes {
    private static final Map<String, String> OLD_AND_NEW_TEXT =
            Map.of("old_string", "new_string", "oldString", "newString");
    private static final Set<String> PATH_ARGUMENTS = Set.of("file_path", "filePath", "filepath", "path");

    /** Leaves room for the rest of the request. */
    private static final int MOST_BYTES = Limits.TEXT_BYTES - (64 << 10);

    private final List<JsonNode> diffs;
    private final Path directory;
    private final Set<String> repeated = new HashSet<>();
    private boolean isFragment;
    private boolean isLeftToArguments;

    Changes(List<JsonNode> diffs, JsonNode input, Path directory) {
        this.diffs = diffs;
        this.directory = directory;
        if (diffs.size() == 1) {
            compare(diffs.get(0), input);
        }
    }

    Set<String> repeatedArguments() {
        return repeated;
    }

    void addTo(ApprovalRequest.Builder request) {
        for (JsonNode diff : diffs) {
            String path = diff.path("path").asText();
            String before = diff.path("oldText").textValue();
            String after = diff.path("newText").textValue();
            if (isLeftToArguments) {
                request.argument("changed file", path);
            } else if (isFragment) {
                request.changeFragment(path, before, after);
            } else if (after == null || (before != null && !before.isEmpty())) {
                request.change(path, before, after);
            } else if (fileAt(path).length() > 0) {
                // To call the file new or empty would hide that its text is lost.
                request.argument("overwrite " + path, after);
            } else {
                request.change(path, fileAt(path).exists() ? "" : null, after);
            }
        }
    }

    private void compare(JsonNode diff, JsonNode input) {
        String before = diff.path("oldText").asText("");
        String after = diff.path("newText").asText("");
        OLD_AND_NEW_TEXT.forEach((oldName, newName) -> {
            String oldText = input.path(oldName).textValue();
            String newText = input.path(newName).textValue();
            if (oldText != null && newText != null && isReplacement(before, oldText, newText, after)) {
                repeated.addAll(List.of(oldName, newName));
                isFragment = !oldText.isEmpty() && oldText.equals(before);
            }
        });
        if (after.equals(input.path("content").textValue())) {
            repeated.add("content");
        }
        if (!repeated.isEmpty() && before.getBytes(UTF_8).length + after.getBytes(UTF_8).length > MOST_BYTES) {
            // A request cannot hold this file twice, and the arguments have the whole change.
            isLeftToArguments = true;
            repeated.clear();
            return;
        }
        if (!repeated.isEmpty()) {
            repeated.add("diff");
        }
        PATH_ARGUMENTS.stream()
                .filter(name -> input.path(name).equals(diff.get("path")))
                .forEach(repeated::add);
    }

    /** Returns whether putting the new text in place of the old one, once, makes this change. */
    private static boolean isReplacement(String before, String oldText, String newText, String after) {
        int at = before.indexOf(oldText);
        return at >= 0 && after.equals(before.substring(0, at) + newText + before.substring(at + oldText.length()));
    }

    private File fileAt(String path) {
        File file = new File(path);
        return file.isAbsolute() ? file : new File(directory.toFile(), path);
    }
}
