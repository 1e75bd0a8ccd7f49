package io.github.approvalfsm.text;

import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * Divides a reply into parts that each fit in one message. A part ends at the best place in the second half of its room:
 * between blocks, or else between paragraphs, lines, sentences or words. Of a text over {@link Limits#REPLY_LENGTH}, the
 * middle gives way to a mark that counts it, since the end has the conclusion. A cut can part a secret from its label, so the
 * text must have been masked.
 */
public final class Splitter {
    private static final List<String> GAPS = List.of("\n\n", "\n", "。", " ");
    private static final int FIRST_TRY = 1_024;
    private static final int KEPT_AT_END = Limits.REPLY_LENGTH / 10;

    /** What is left out of an overlong text. */
    private record Middle(int from, int to, String mark) {
        static Middle of(String text) {
            int from = outsidePair(text, Limits.REPLY_LENGTH - KEPT_AT_END);
            int to = outsidePair(text, text.length() - KEPT_AT_END);
            return new Middle(from, to, new Excerpt("", text.codePointCount(from, to)).marked());
        }
    }

    private Splitter() {}

    /** Returns the parts of a plain text, without any that is blank. */
    public static List<String> split(String text, Predicate<String> fits) {
        String kept = shortened(text);
        return divide(kept, at -> false, kept::substring, fits).stream()
                .filter(part -> !part.isBlank())
                .toList();
    }

    /** Returns the parts of a rich text, without any that is blank. Code that is divided is code in each part. */
    public static List<RichText> split(RichText text, Predicate<RichText> fits) {
        FlatText kept = shortened(FlatText.of(text));
        IntPredicate isBetweenBlocks = at -> kept.blocks().containsKey(at)
                && kept.blocks().lowerEntry(at).getValue().kind() != Kind.HEADING;
        return divide(kept.text(), isBetweenBlocks, kept::slice, fits).stream()
                .filter(part -> !part.plainText().isBlank())
                .toList();
    }

    private static String shortened(String text) {
        if (text.length() <= Limits.REPLY_LENGTH) {
            return text;
        }
        Middle middle = Middle.of(text);
        return text.substring(0, middle.from) + middle.mark + "\n" + text.substring(middle.to);
    }

    private static FlatText shortened(FlatText whole) {
        int beforeLastLineBreak = whole.text().length() - 1;
        if (beforeLastLineBreak <= Limits.REPLY_LENGTH) {
            return whole;
        }
        Middle middle = Middle.of(whole.text().substring(0, beforeLastLineBreak));
        List<Block> kept = new ArrayList<>(whole.slice(0, middle.from).blocks());
        kept.add(Block.of(Kind.PARAGRAPH, Span.of(middle.mark)));
        kept.addAll(whole.slice(middle.to, whole.text().length()).blocks());
        return FlatText.of(new RichText(kept));
    }

    private static <T> List<T> divide(
            String text, IntPredicate isBetweenBlocks, BiFunction<Integer, Integer, T> slice, Predicate<T> fits) {
        List<T> parts = new ArrayList<>();
        for (int start = 0, end; start < text.length(); start = end) {
            int from = start;
            int most = furthest(from, text.length(), to -> fits.test(slice.apply(from, to)));
            end = most == text.length() ? most : bestEnd(text, (from + most) / 2, most, isBetweenBlocks);
            // Even if the messenger says that nothing fits, the loop must end.
            end = Math.max(end, text.offsetByCodePoints(from, 1));
            parts.add(slice.apply(from, end));
        }
        return parts;
    }

    /** Doubles and then halves its step, so that the work for a part does not grow with the text that follows it. */
    private static int furthest(int from, int length, IntPredicate fitsUpTo) {
        int fitting = from;
        int tooFar = Math.min(length, from + FIRST_TRY);
        while (fitsUpTo.test(tooFar)) {
            if (tooFar == length) {
                return length;
            }
            fitting = tooFar;
            tooFar = Math.min(length, 2 * tooFar - from);
        }
        while (tooFar - fitting > 1) {
            int middle = (fitting + tooFar) / 2;
            if (fitsUpTo.test(middle)) {
                fitting = middle;
            } else {
                tooFar = middle;
            }
        }
        return fitting;
    }

    private static int bestEnd(String text, int least, int most, IntPredicate isBetweenBlocks) {
        List<IntPredicate> places = new ArrayList<>(List.of(isBetweenBlocks));
        GAPS.forEach(gap -> places.add(at -> text.startsWith(gap, at - gap.length())));
        for (IntPredicate place : places) {
            for (int at = most; at > least; at--) {
                if (place.test(at)) {
                    return at;
                }
            }
        }
        return outsidePair(text, most);
    }

    private static int outsidePair(String text, int at) {
        return Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
    }
}
