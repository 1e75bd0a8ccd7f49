package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Unescaped.at;

import io.github.approvalfsm.text.CredentialScan.Secret;
import io.github.approvalfsm.text.Values.Shape;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The secrets that a request's files held before their change. A change may take a secret's label away. */
final class Held {
    /** Where such a secret ends in a later text, and whether it may also be a name or hold a command. */
    record Moved(int end, boolean isInDoubt) {}

    private static final Pattern WORD = Pattern.compile("[\\w-]++");
    private static final Pattern DOTTED_NAME = Pattern.compile("[\\w.-]++");

    private final Set<String> values = new HashSet<>();

    /** One file's password, such as "neo4j", may be a name in another. */
    private final Set<String> ofThisFileOnly = new HashSet<>();

    /** The label of each secret that this file shows nowhere. One that is also the user's name is in sight anyway. */
    private final Map<String, String> labels = new HashMap<>();

    /** How often the earlier text has each name, such as "db.password". */
    private Map<String, Long> earlierNames = Map.of();

    /** The last words of the names that the text being read has less often. */
    private Set<String> lostLabels = Set.of();

    void startFile() {
        values.removeAll(ofThisFileOnly);
        ofThisFileOnly.clear();
        labels.clear();
    }

    void startText(String text) {
        if (!labels.isEmpty()) {
            Map<String, Long> names = namesIn(text);
            lostLabels = earlierNames.entrySet().stream()
                    .filter(name -> names.getOrDefault(name.getKey(), 0L) < name.getValue())
                    .map(name -> name.getKey().substring(name.getKey().lastIndexOf('.') + 1))
                    .collect(Collectors.toSet());
        }
    }

    void add(Iterable<Secret> secrets, String earlierText, BitSet hidden) {
        for (Secret secret : secrets) {
            // What clues take for a password may be a hash or an id, unless it has a sign that those lack.
            boolean mayBeId = secret.isGuess() && !secret.value().matches(".*[!@#$].*");
            if (values.add(secret.value()) && (mayBeId || !Values.isUnlikeName(secret.value()))) {
                ofThisFileOnly.add(secret.value());
            }
            if (!secret.label().isEmpty()) {
                labels.put(secret.value(), secret.label());
            }
        }
        if (!labels.isEmpty()) {
            earlierNames = namesIn(earlierText);
            WORD.matcher(earlierText)
                    .results()
                    .filter(word -> !hidden.get(word.start()))
                    .forEach(word -> labels.remove(word.group()));
        }
    }

    Set<String> values() {
        return Collections.unmodifiableSet(values);
    }

    /** Returns the held secret that starts with this word, if it stands where a value does or cannot be a name. */
    Optional<Moved> movedTo(CharSequence text, int start, int wordEnd) {
        if (values.isEmpty()) {
            return Optional.empty();
        }
        boolean isAssigned = Sign.ASSIGNED.end(text, start) >= 0;
        boolean isQuoted = Unescaped.isQuote(at(text, start - 1));
        int valueEnd = isAssigned || isQuoted ? Unescaped.end(Places.ANY_VALUE, text, start) : -1;
        int rawEnd = isAssigned || isQuoted ? Sign.RAW_VALUE.end(text, start) : -1;
        int end = IntStream.of(wordEnd, valueEnd, rawEnd)
                .filter(each -> each >= wordEnd
                        && values.contains(text.subSequence(start, each).toString()))
                .max()
                .orElse(-1);
        if (end < 0 || Sign.PART_OF_NAME.end(text, start) >= 0) {
            return Optional.empty();
        }
        String value = text.subSequence(start, end).toString();
        boolean isWhole = end == valueEnd || end == rawEnd;
        if (end > Math.max(wordEnd, valueEnd)) {
            return Optional.of(new Moved(end, true)); // It has signs that could set off a command.
        } else if (Values.isGenerated(value)
                || (isAssigned && Shape.WITH_DIGIT_OR_SIGN.fits(value))
                || (isQuoted && isWhole && Values.isUnlikeName(value))) {
            return Optional.of(new Moved(end, false));
        }
        boolean isSetting = isAssigned
                && isWhole
                && Sign.ENDS_SETTING.end(text, end) >= 0
                && Sign.AFTER_EMPTY_VALUE.end(text, start) < 0;
        return isSetting && hasLostItsLabel(value) ? Optional.of(new Moved(end, true)) : Optional.empty();
    }

    /** While the password's setting is still there, a new "image: wordpress" is an image, whatever the password was. */
    private boolean hasLostItsLabel(String plainWord) {
        String label = labels.get(plainWord);
        return label != null && lostLabels.contains(label) && !Vocabulary.USUAL_USER.has(plainWord);
    }

    private static Map<String, Long> namesIn(String text) {
        return DOTTED_NAME
                .matcher(text)
                .results()
                .collect(Collectors.groupingBy(name -> name.group().toLowerCase(Locale.ROOT), Collectors.counting()));
    }
}
