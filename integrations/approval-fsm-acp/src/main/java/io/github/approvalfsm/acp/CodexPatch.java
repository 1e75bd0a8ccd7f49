package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Reads a patch of Codex. Each hunk is a diff of its own, and a deletion is an edit with a mark. A move shows only as a
 * location that has no diff, followed by its target. Codex also leaves out a diff that is too large, which looks the
 * same, so the hunks are checked against the disk.
 */
final class CodexPatch {
    private record Hunk(String before, String after) {}

    private final Report report;
    private final Folder folder;
    private final Patch patch;

    CodexPatch(Report report, Folder folder) {
        this.report = report;
        this.folder = folder;
        patch = new Patch(report, folder);
    }

    List<Action> actions() {
        require(!report.diffs().isEmpty());
        for (Iterator<String> paths = report.paths().iterator(); paths.hasNext(); ) {
            String path = paths.next();
            List<JsonNode> diffs = diffsOf(path);
            if (diffs.isEmpty()) {
                require(paths.hasNext());
                move(path, paths.next());
            } else if (diffs.size() == 1 && markOf(diffs.get(0)).equals("add")) {
                patch.add(Change.writing(path, diffs.get(0).path("newText").asText(), folder));
            } else if (diffs.size() == 1 && markOf(diffs.get(0)).equals("delete")) {
                patch.add(Change.whole(path, diffs.get(0).path("oldText").asText(), null));
            } else {
                edit(path, folder.textOf(path), hunksOf(path));
            }
        }
        return patch.actions();
    }

    private void move(String source, String target) {
        List<Hunk> hunks = hunksOf(target);
        boolean isOnlyMoved = hunks.equals(List.of(new Hunk("", "")));
        boolean couldEditTheTarget =
                folder.textOf(target).map(text -> fit(hunks, text)).orElseGet(() -> folder.mayHold(target));
        require(isOnlyMoved || !couldEditTheTarget);
        patch.move(source, target);
        if (!isOnlyMoved) {
            edit(target, folder.textOf(source), hunks);
        }
    }

    private void edit(String path, Optional<String> before, List<Hunk> hunks) {
        require(!hunks.contains(new Hunk("", ""))
                && before.map(text -> fit(hunks, text)).orElse(true));
        Optional<String> after = before;
        for (Hunk hunk : hunks) {
            after = after.filter(text -> Change.occursOnce(hunk.before, text))
                    .map(text -> text.replace(hunk.before, hunk.after));
        }
        if (after.isPresent()) {
            patch.add(Change.whole(path, before.orElseThrow(), after.get()));
        } else {
            hunks.forEach(hunk -> patch.add(Change.fragment(path, hunk.before, hunk.after)));
        }
    }

    private List<Hunk> hunksOf(String path) {
        List<JsonNode> diffs = diffsOf(path);
        require(!diffs.isEmpty() && diffs.stream().allMatch(diff -> markOf(diff).equals("update")));
        return diffs.stream()
                .map(diff -> new Hunk(
                        diff.path("oldText").asText(), diff.path("newText").asText()))
                .toList();
    }

    private List<JsonNode> diffsOf(String path) {
        return report.diffs().stream()
                .filter(diff -> diff.path("path").asText().equals(path))
                .toList();
    }

    private static boolean fit(List<Hunk> hunks, String text) {
        return hunks.stream().allMatch(hunk -> text.contains(hunk.before));
    }

    private static String markOf(JsonNode diff) {
        return diff.at("/_meta/kind").asText();
    }

    private static void require(boolean isKnown) {
        if (!isKnown) {
            throw new Unshowable(Profile.NO_CHANGE + "; a smaller patch, of one file, may do");
        }
    }
}
