package io.github.approvalfsm.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * Puts marks in the place of secrets. The texts of one request are masked together, since one may run what another
 * assigns. A text keeps all its line breaks, and one that holds no secret is returned as the same instance.
 */
public final class Credentials {
    private static final Pattern LIKE_MARK = Pattern.compile("‹(?=[^‹›\n]*+(?<=\\d)›)");

    private Credentials() {}

    /**
     * Puts the word "literal" into whatever looks like a mark in a text that is yet to be masked. An agent that has read
     * a mark may write it back over the password, which must not look like no change.
     */
    public static String literalMarks(String text) {
        return text.indexOf('‹') < 0 ? text : LIKE_MARK.matcher(text).replaceAll("‹literal ");
    }

    /**
     * Masks the {@code named} secrets and those that it finds. Each text has a label, or "". An earlier text is a file
     * before its change. Its values are not the request's own, so one stays in sight only if a new line may run it.
     */
    public static List<String> mask(
            List<String> labels, List<String> texts, IntPredicate isEarlier, List<String> named) {
        List<Unescaped> readings = new ArrayList<>();
        List<CredentialScan> scans = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            readings.add(new Unescaped(labels.get(i), texts.get(i)));
            scans.add(new CredentialScan(readings.get(i).text.toString()));
        }
        if (scans.stream().allMatch(scan -> scan.found.isEmpty())) {
            return maskExactly(texts, named);
        }
        Uses uses = new Uses();
        List<String> current = new ArrayList<>();
        Set<String> earlierLines = new HashSet<>();
        for (int i = 0; i < texts.size(); i++) {
            StringBuilder text = readings.get(i).text;
            scans.get(i).passedOn.stream().forEach(at -> text.setCharAt(at, '_'));
            if (isEarlier.test(i)) {
                text.toString().lines().forEach(earlierLines::add);
            } else {
                current.add(text.toString());
            }
        }
        current.forEach(uses::note);
        Uses newUses = new Uses();
        if (!earlierLines.isEmpty()) {
            current.forEach(text -> newUses.note(
                    text.lines().filter(line -> !earlierLines.contains(line)).collect(joining("\n", "", "\n"))));
        }
        List<BitSet> hidden = occurrences(named, texts);
        for (int i = 0; i < texts.size(); i++) {
            for (CredentialScan.Secret secret : scans.get(i).found) {
                if (!(isEarlier.test(i) ? newUses.mayRun(secret) : uses.mayRunOrActOn(secret))) {
                    readings.get(i).cover(secret.start(), secret.end(), hidden.get(i));
                }
            }
        }
        return marked(texts, hidden);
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
