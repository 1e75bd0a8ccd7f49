package io.github.approvalfsm.acp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sorts what one call does to files into an edit, a move and a deletion, so that each meets the rules of its kind. */
final class Patch {
    private final Report report;
    private final Folder folder;
    private final Map<String, Action> byKind = new LinkedHashMap<>();

    Patch(Report report, Folder folder) {
        this.report = report;
        this.folder = folder;
    }

    void add(Change change) {
        action(change.after() == null ? "delete" : "edit").change(change);
    }

    void move(String from, String to) {
        action("move").move(from, to);
        if (folder.mayHold(to)) {
            // The file that is in the way is lost.
            folder.textOf(to)
                    .ifPresentOrElse(
                            text -> add(Change.whole(to, text, null)),
                            () -> action("delete").about(List.of(to)));
        }
    }

    /** Returns the actions, with these arguments off their cards. */
    List<Action> actions(String... repeatedArguments) {
        byKind.values().forEach(action -> action.offCard(repeatedArguments));
        return List.copyOf(byKind.values());
    }

    private Action action(String kind) {
        return byKind.computeIfAbsent(kind, absent -> new Action(kind, report, folder));
    }
}
