package io.github.approvalfsm.acp;

import io.github.approvalfsm.gate.ToolPolicy;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The protocol's kinds of tool, which are the only names that a coding agent's calls have in a policy. */
final class Kinds {
    static final List<String> ALL =
            List.of("read", "edit", "delete", "move", "search", "execute", "think", "fetch", "switch_mode", "other");

    /** Words in the names of the agents' own tools, and the kinds of those tools. The first that fits is suggested. */
    private static final List<Map.Entry<String, String>> HINTS = List.of(
            Map.entry("bash|shell|exec|command|terminal", "execute"),
            Map.entry("web|http", "fetch"),
            Map.entry("write|patch|replace|create", "edit"),
            Map.entry("grep|glob|find", "search"),
            Map.entry("remove", "delete"),
            Map.entry("rename", "move"));

    private Kinds() {}

    /** Throws {@link IllegalArgumentException} if a rule names a tool that no call can have. */
    static void check(ToolPolicy policy) {
        for (String name : policy.namedTools()) {
            if (!ALL.contains(name)) {
                throw new IllegalArgumentException(
                        "a rule names the tool \"" + name + "\", which would match no call of a"
                                + " coding agent. " + suggestionFor(name) + "A rule names a kind of call: "
                                + String.join(", ", ALL)
                                + ". For one program, write a condition on the argument \"command\" of execute");
            }
        }
    }

    private static String suggestionFor(String name) {
        String words = name.toLowerCase(Locale.ROOT);
        return Stream.concat(HINTS.stream(), ALL.stream().map(kind -> Map.entry(kind, kind)))
                .filter(hint -> Stream.of(hint.getKey().split("\\|")).anyMatch(words::contains))
                .findFirst()
                .map(hint -> "Write \"" + hint.getValue() + "\" instead. ")
                .orElse("");
    }
}
