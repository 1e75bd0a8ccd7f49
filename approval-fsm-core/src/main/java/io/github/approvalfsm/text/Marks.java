package io.github.approvalfsm.text;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the marks of a masked line back to their places in the original. */
final class Marks {
    private record Mark(String text, int end) {}

    private static final Pattern MARK = Pattern.compile("‹masked (\\d{1,9})(?: #\\d++)?›");

    private Marks() {}

    /** Returns the line with the marks of both versions. A host's masker may write other marks, and then the first that hides anything is kept. */
    static String ofBoth(String original, String first, String second) {
        if (first.equals(original) || first.equals(second)) {
            return second;
        }
        Optional<Map<Integer, Mark>> ofFirst = byStart(original, first);
        Optional<Map<Integer, Mark>> ofSecond = byStart(original, second);
        if (ofFirst.isEmpty() || ofSecond.isEmpty()) {
            return first;
        }
        Map<Integer, Mark> marks = ofFirst.get();
        ofSecond.get().forEach((start, mark) -> marks.merge(start, mark, (a, b) -> b.end() > a.end() ? b : a));
        StringBuilder line = new StringBuilder();
        int end = 0;
        for (Map.Entry<Integer, Mark> mark : marks.entrySet()) {
            if (mark.getValue().end() > end) {
                line.append(original, end, Math.max(end, mark.getKey()))
                        .append(mark.getValue().text());
                end = mark.getValue().end();
            }
        }
        return line.append(original, end, original.length()).toString();
    }

    /** Returns nothing unless the masked line is the original but for its marks. */
    private static Optional<Map<Integer, Mark>> byStart(String original, String masked) {
        Map<Integer, Mark> marks = new TreeMap<>();
        int inOriginal = 0;
        int inMasked = 0;
        for (Matcher mark = MARK.matcher(masked); mark.find(); inMasked = mark.end()) {
            if (!original.startsWith(masked.substring(inMasked, mark.start()), inOriginal)) {
                return Optional.empty();
            }
            int start = inOriginal + mark.start() - inMasked;
            inOriginal = start + Integer.parseInt(mark.group(1));
            marks.put(start, new Mark(mark.group(), inOriginal));
        }
        boolean endsAlike = inOriginal <= original.length()
                && original.substring(inOriginal).equals(masked.substring(inMasked));
        return endsAlike ? Optional.of(marks) : Optional.empty();
    }
}
