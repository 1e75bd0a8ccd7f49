package io.github.approvalfsm.testkit.feishu;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits Markdown at its code fences, as CommonMark does. A fence that is never closed runs to the end. */
public final class Fences {
    private static final Pattern OPENING = Pattern.compile(" {0,3}(`{3,}+(?=[^`]*$)|~{3,}).*");

    /** Some whole lines, without the fences around them. */
    public record Section(String text, boolean isCode) {}

    private Fences() {}

    public static List<Section> split(String markdown) {
        List<Section> sections = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        String fence = "";
        for (String line : markdown.split("\n", -1)) {
            Matcher opening = OPENING.matcher(line);
            if (fence.isEmpty() ? opening.matches() : closes(line, fence)) {
                flush(lines, !fence.isEmpty(), sections);
                fence = fence.isEmpty() ? opening.group(1) : "";
            } else {
                lines.add(line);
            }
        }
        flush(lines, !fence.isEmpty(), sections);
        return sections;
    }

    private static boolean closes(String line, String fence) {
        return line.contains(fence) && line.matches(" {0,3}" + fence + "+[ \\t]*");
    }

    private static void flush(List<String> lines, boolean isCode, List<Section> sections) {
        if (!lines.isEmpty()) {
            sections.add(new Section(String.join("\n", lines), isCode));
            lines.clear();
        }
    }
}
