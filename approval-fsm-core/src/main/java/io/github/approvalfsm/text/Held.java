package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Unescaped.at;

import io.github.approvalfsm.text.CredentialScan.Secret;
import io.github.approvalfsm.text.Values.Shape;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The secrets that a request's files held before their change. A change may take a secret's label away. */
final class Held {
    /** Where such a secret ends in a later text, and what else it could be there. */
    record Moved(int end, Doubt doubt) {}

    enum Doubt {
        NONE,
        /** It has signs that could set off a command. */
        COMMAND,
        /** It is a plain word, which is taken for the secret only if that has left its label. */
        NAME
    }

    private static final Pattern WORD = Pattern.compile("[\\w-]++");

    private final Set<String> values = new HashSet<>();

    /** One file's password, such as "neo4j", may be a name in another. */
    private final Set<String> ofThisFileOnly = new HashSet<>();

    /** The secrets that the earlier text also shows, say as a user's name. A new mark over that name would tell the password. */
    private final Set<String> inSight = new HashSet<>();

    void startFile() {
        values.removeAll(ofThisFileOnly);
        ofThisFileOnly.clear();
        inSight.clear();
    }

    void add(Secret secret) {
        if (values.add(secret.value()) && (secret.isGuess() || !Values.isUnlikeName(secret.value()))) {
            ofThisFileOnly.add(secret.value());
        }
    }

    void noteWhatIsShown(String earlierText, BitSet hidden) {
        if (!values.isEmpty()) {
            WORD.matcher(earlierText)
                    .results()
                    .filter(word -> !hidden.get(word.start()) && values.contains(word.group()))
                    .forEach(word -> inSight.add(word.group()));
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
            return Optional.of(new Moved(end, Doubt.COMMAND));
        } else if (Values.isGenerated(value)
                || (isAssigned && Shape.WITH_DIGIT_OR_SIGN.fits(value))
                || (isQuoted && isWhole && Values.isUnlikeName(value))) {
            return Optional.of(new Moved(end, Doubt.NONE));
        }
        boolean isKnownName = inSight.contains(value) || Vocabulary.USUAL_USER.has(value);
        boolean isCommand =
                at(text, start - 1) == ' ' && at(text, start - 2) == '=' && at(text, start - 3) != ' '; // A= reboot
        return isAssigned && isWhole && !isKnownName && !isCommand
                ? Optional.of(new Moved(end, Doubt.NAME))
                : Optional.empty();
    }
}
