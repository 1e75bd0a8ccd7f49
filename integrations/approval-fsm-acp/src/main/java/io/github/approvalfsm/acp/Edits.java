package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Reads the diffs of a call as the protocol defines them. An agent sends one edit up to three times: as the model's
 * arguments, as a patch, and as a diff. The card shows it once, and leaves an argument out only if the diff says the same.
 */
final class Edits {
    private record Replacement(String newText, String everywhere) {}

    /** The arguments of a replacement, by the one that has the old text. */
    private static final Map<String, Replacement> REPLACEMENTS = Map.of(
            "old_string", new Replacement("new_string", "replace_all"),
            "oldString", new Replacement("newString", "replaceAll"));

    private static final List<String> PATH_ARGUMENTS = List.of("file_path", "filePath", "filepath", "path");

    private Edits() {}

    static List<Action> of(Report report, Folder folder) {
        Patch patch = new Patch(report, folder);
        List<Change> changes = changesOf(report, folder);
        changes.forEach(patch::add);
        List<Action> actions = patch.actions(changes.size() == 1 ? repeatedBy(changes.get(0), report) : new String[0]);
        List<String> others = new ArrayList<>(report.locations());
        changes.forEach(change -> others.remove(change.path()));
        actions.forEach(action -> action.about(others));
        return actions;
    }

    static List<Change> changesOf(Report report, Folder folder) {
        return report.diffs().stream()
                .map(diff -> changeOf(diff, report, folder))
                .toList();
    }

    /** Returns the files that a call without a diff names, as locations or in its arguments. */
    static List<String> pathsOf(Report report) {
        List<String> paths = new ArrayList<>(report.paths());
        PATH_ARGUMENTS.stream()
                .map(report::text)
                .filter(path -> !path.isEmpty())
                .forEach(paths::add);
        return paths;
    }

    static boolean hasMoreThanPaths(Report report) {
        return report.input().properties().stream().anyMatch(argument -> !PATH_ARGUMENTS.contains(argument.getKey()));
    }

    private static Change changeOf(JsonNode diff, Report report, Folder folder) {
        String path = diff.path("path").asText();
        String before = diff.path("oldText").textValue();
        String after = diff.path("newText").textValue();
        if (path.isBlank() || (before == null && after == null)) {
            throw new Unshowable(Profile.NO_CHANGE);
        }
        if (after == null) {
            return Change.whole(path, before, null);
        }
        if (before == null || before.isEmpty()) {
            return Change.writing(path, after, folder);
        }
        boolean isOnlyTheReplacedText =
                REPLACEMENTS.keySet().stream().map(report::text).anyMatch(before::equals);
        return isOnlyTheReplacedText ? Change.fragment(path, before, after) : Change.whole(path, before, after);
    }

    private static String[] repeatedBy(Change change, Report report) {
        List<String> repeated = new ArrayList<>();
        REPLACEMENTS.forEach((oldName, names) -> {
            boolean isEverywhere = report.input().path(names.everywhere).asBoolean();
            if (report.input().has(names.newText)
                    && isMadeBy(change, report.text(oldName), report.text(names.newText), isEverywhere)) {
                repeated.addAll(List.of(oldName, names.newText));
                if (!isEverywhere || change.extent() == Change.Extent.WHOLE) {
                    repeated.add(names.everywhere);
                }
            }
        });
        if (report.input().has("content") && report.text("content").equals(change.after())) {
            repeated.add("content");
        }
        if (!repeated.isEmpty()) {
            repeated.add("diff");
        }
        PATH_ARGUMENTS.stream()
                .filter(name -> report.text(name).equals(change.path()))
                .forEach(repeated::add);
        return repeated.toArray(String[]::new);
    }

    private static boolean isMadeBy(Change change, String oldText, String newText, boolean isEverywhere) {
        String before = change.before() == null ? "" : change.before();
        int at = before.indexOf(oldText);
        if (at < 0) {
            return false;
        }
        String after = isEverywhere
                ? before.replace(oldText, newText)
                : before.substring(0, at) + newText + before.substring(at + oldText.length());
        return after.equals(change.after());
    }
}
