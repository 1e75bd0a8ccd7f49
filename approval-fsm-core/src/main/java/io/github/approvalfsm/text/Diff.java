package io.github.approvalfsm.text;

import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.TextChange;
import io.github.approvalfsm.model.TextChange.Kind;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Writes a change as a diff. Which lines changed is judged on the originals, so that a changed secret is a change. What
 * they show comes from the masked texts.
 *
 * <p>Each line of content follows a sign and a {@code ┊}, which content cannot hold. A sign alone would not do: where a
 * line wraps or loses its leading space, a {@code -} of its own would read as a removal.
 */
public final class Diff {
    private static final int CONTEXT = 3;
    private static final Pattern LINE = Pattern.compile("[^\n]++\n?|\n");
    private static final Pattern LIKE_GUTTER = Pattern.compile("[┆┇┊┋╎╏]");

    private final Kind kind;
    private final boolean crlf;
    private final List<String> before;
    private final List<String> after;
    private final List<String> shownBefore;
    private final List<String> shownAfter;
    private final StringJoiner out = new StringJoiner("\n");

    private Diff(TextChange change, TextChange masked) {
        kind = change.kind();
        crlf = VisibleText.canSayCrlfOnce(change.before() + " " + change.after());
        before = linesOf(change.before());
        after = linesOf(change.after());
        shownBefore = masked.before().equals(change.before()) ? before : linesOf(masked.before());
        shownAfter = masked.after().equals(change.after()) ? after : linesOf(masked.after());
    }

    /** Returns the part that shows {@code change}, given the same change with its path and texts masked. */
    public static RequestPart of(TextChange change, TextChange masked) {
        return new Diff(change, masked).write(VisibleText.line(masked.path()));
    }

    /** Each line keeps its ending. A fragment may stop anywhere, so a break at its end counts as starting a line. */
    private List<String> linesOf(String original) {
        String text = (crlf ? original.replace("\r\n", "\n") : original) + (kind == Kind.FRAGMENT ? "\n" : "");
        return LINE.matcher(text).results().map(MatchResult::group).toList();
    }

    private RequestPart write(String path) {
        // If a host's masker adds or drops lines, nobody knows which line is which, so all are shown as changed.
        boolean linesMatch = shownBefore.size() == before.size() && shownAfter.size() == after.size();
        CommonLines common = linesMatch ? new CommonLines(before, after) : new CommonLines(List.of(), List.of());
        if (kind != Kind.EDIT) {
            out.add("@@ " + RequestPart.Counts.nameOf(kind) + " @@");
        } else if (shownBefore.isEmpty() && shownAfter.isEmpty()) {
            out.add("@@ empty file @@");
        }
        int old = 0;
        int fresh = 0;
        while (old < shownBefore.size() || fresh < shownAfter.size()) {
            int oldEnd = nextCommon(common.inBefore, old, shownBefore);
            int freshEnd = nextCommon(common.inAfter, fresh, shownAfter);
            changed(shownBefore.subList(old, oldEnd), shownAfter.subList(fresh, freshEnd));
            old = oldEnd;
            fresh = freshEnd;
            int count = Math.min(common.inBefore.nextClearBit(old) - old, common.inAfter.nextClearBit(fresh) - fresh);
            unchanged(old, fresh, count);
            old += count;
            fresh += count;
        }
        int kept = common.inBefore.cardinality();
        RequestPart.Counts counts = new RequestPart.Counts(kind, shownAfter.size() - kept, shownBefore.size() - kept);
        String text = out.toString();
        return new RequestPart(path, text, RequestPart.linesOf(text), crlf, Optional.of(counts));
    }

    private static int nextCommon(BitSet common, int from, List<String> lines) {
        int next = common.nextSetBit(from);
        return next < 0 ? lines.size() : next;
    }

    private void changed(List<String> removed, List<String> added) {
        // A tab that becomes spaces would otherwise look like no change.
        boolean marksTabs = (anyStartsWith("\t", removed) && anyStartsWith("  ", added))
                || (anyStartsWith("  ", removed) && anyStartsWith("\t", added));
        removed.forEach(line -> line('-', line, marksTabs));
        added.forEach(line -> line('+', line, marksTabs));
    }

    private static boolean anyStartsWith(String indent, List<String> lines) {
        return lines.stream().anyMatch(line -> line.startsWith(indent));
    }

    /** A fragment has no line numbers, so all of it is shown: only its own lines tell where it belongs. */
    private void unchanged(int old, int fresh, int count) {
        int head = old == 0 && fresh == 0 ? 0 : CONTEXT;
        int tail = old + count == before.size() && fresh + count == after.size() ? 0 : CONTEXT;
        int leftOut = kind == Kind.FRAGMENT ? 0 : count - head - tail;
        int at = 0;
        while (at < count) {
            if (at == head && leftOut > 1) {
                int first = fresh + at + 1;
                out.add("@@ " + leftOut + " unchanged lines (" + first + "–" + (first + leftOut - 1) + ") @@");
                at += leftOut;
            } else {
                // The change may add or remove a secret's label, and then only one of the texts masks it in this line.
                String original = Credentials.literalMarks(before.get(old + at));
                line(' ', Marks.ofBoth(original, shownBefore.get(old + at), shownAfter.get(fresh + at)), false);
                at++;
            }
        }
    }

    private void line(char sign, String line, boolean marksTabs) {
        boolean isEnded = line.endsWith("\n");
        String visible = VisibleText.lineOfDiff(isEnded ? line.substring(0, line.length() - 1) : line);
        visible = LIKE_GUTTER
                .matcher(marksTabs ? visible.replace('\t', '⇥') : visible)
                .replaceAll(like -> "⟦" + VisibleText.name(like.group().charAt(0)) + "⟧");
        out.add(sign + "┊" + visible);
        if (!isEnded) {
            out.add("\\ No newline at end of file");
        }
    }
}
