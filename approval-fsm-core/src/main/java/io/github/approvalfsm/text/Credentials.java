package io.github.approvalfsm.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts marks in the place of secrets. The texts of one request share the numbers of their marks, but none can unmask
 * another. A text keeps all its line breaks, and one that holds no secret is returned as the same instance.
 */
public final class Credentials {
    /**
     * One text to mask.
     *
     * @param label the name of the argument whose value it is, or ""
     * @param isEarlier whether it is a file before its change, whose secrets are always masked there, and where the change has them as values
     * @param path the file that holds it, or ""
     */
    public record Text(String label, String content, boolean isEarlier, String path) {}

    private static final Pattern LIKE_MARK = Pattern.compile("‹(?=[^‹›\n]*+(?<=\\d)›)");

    private Credentials() {}

    /**
     * Puts the word "literal" into whatever looks like a mark in a text that is yet to be masked. An agent that has read
     * a mark may write it back over the password, which must not look like no change.
     */
    public static String literalMarks(String text) {
        return text.indexOf('‹') < 0 ? text : LIKE_MARK.matcher(text).replaceAll("‹literal ");
    }

    /** Masks the {@code named} secrets and those that it finds. */
    public static List<String> mask(List<Text> texts, List<String> named) {
        List<String> contents = texts.stream().map(Text::content).toList();
        List<BitSet> hidden = occurrences(named, contents);
        Held held = new Held();
        for (int i = 0; i < texts.size(); i++) {
            Text text = texts.get(i);
            if (i > 0 && !text.path().equals(texts.get(i - 1).path())) {
                held.startFile();
            }
            cover(text, held, hidden.get(i));
        }
        return marked(contents, hidden);
    }

    private static void cover(Text text, Held held, BitSet hidden) {
        Unescaped reading = new Unescaped(text.label(), text.content());
        FileKind kind = FileKind.of(text.path());
        held.startText(text.content());
        CredentialScan scan = new CredentialScan(reading.text.toString(), kind, held);
        for (CredentialScan.Secret secret : scan.found) {
            boolean wasHeld = held.values().contains(secret.value());
            // What a file held before, and what a document says, is nothing that the request would run.
            boolean isHarmless = kind == FileKind.DOCUMENT || text.isEarlier() || (wasHeld && !secret.isGuess());
            if (isHarmless || (wasHeld && Values.isUnlikeName(secret.value())) || !scan.mayBeActedOn(secret)) {
                coverPieces(reading, secret, isHarmless, hidden);
            }
        }
        if (text.isEarlier()) {
            held.add(scan.found, text.content(), hidden);
        }
    }

    /** Covers what lies between a secret's operators, except a piece after one that may be a command. */
    private static void coverPieces(
            Unescaped reading, CredentialScan.Secret secret, boolean isHarmless, BitSet hidden) {
        Matcher piece = Values.Shape.NO_OPERATOR.pattern.matcher(reading.text).region(secret.start(), secret.end());
        while (piece.find()) {
            boolean mayRun = !isHarmless
                    && piece.start() >= secret.plainEnd()
                    && Noise.mayRun(reading.text.subSequence(secret.start(), piece.start()), piece.group());
            if (!mayRun) {
                reading.cover(piece.start(), piece.end(), hidden);
            }
        }
    }

    /** Masks each of {@code named} wherever it stands, also where it is escaped or has invisible characters in it. */
    public static List<String> maskExactly(List<String> texts, List<String> named) {
        return named.isEmpty() ? texts : marked(texts, occurrences(named, texts));
    }

    private static List<BitSet> occurrences(List<String> named, List<String> texts) {
        return texts.stream()
                .map(text -> named.isEmpty() ? new BitSet() : occurrences(named, text))
                .toList();
    }

    private static BitSet occurrences(List<String> named, String text) {
        BitSet hidden = new BitSet();
        Unescaped reading = new Unescaped("", text);
        for (String secret : named) {
            for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
                hidden.set(at, at + secret.length());
            }
            for (int at = reading.text.indexOf(secret); at >= 0; at = reading.text.indexOf(secret, at + 1)) {
                reading.cover(at, at + secret.length(), hidden);
            }
        }
        // A named secret of several lines gets a mark on each, so that the lines still match the original's.
        for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(at + 1)) {
            hidden.set(at, text.charAt(at) != '\n' && text.charAt(at) != '\r');
        }
        return hidden;
    }

    /**
     * Numbers the different secrets of each length in the order in which they appear, from the second on. Unlike a hash,
     * a number cannot collide, and gives nothing to test a guess against.
     */
    private static List<String> marked(List<String> texts, List<BitSet> hidden) {
        Map<Integer, Map<String, Integer>> numbersByLength = new HashMap<>();
        List<String> masked = new ArrayList<>();
        for (String text : texts) {
            BitSet bits = hidden.get(masked.size());
            StringBuilder out = new StringBuilder();
            int end = 0;
            for (int start = bits.nextSetBit(0); start >= 0; start = bits.nextSetBit(end)) {
                out.append(text, end, start);
                end = bits.nextClearBit(start);
                Map<String, Integer> numbers = numbersByLength.computeIfAbsent(end - start, length -> new HashMap<>());
                int number = numbers.computeIfAbsent(text.substring(start, end), secret -> numbers.size() + 1);
                out.append("‹masked ").append(end - start).append(number == 1 ? "›" : " #" + number + "›");
            }
            masked.add(end == 0 ? text : out.append(text, end, text.length()).toString());
        }
        return masked;
    }
}
