package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Unescaped.at;
import static io.github.approvalfsm.text.Unescaped.end;
import static io.github.approvalfsm.text.Unescaped.isWordPart;

import io.github.approvalfsm.text.Places.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;

/** One pass over a text, which finds the values that stand in a secret's place or have an issuer's prefix. */
final class CredentialScan {
    /** A stretch to mask, within {@code value}. Code could get at the value by its label or the word before it. */
    record Secret(int start, int end, String value, String label, String wordBefore) {}

    /** A generated value of this length keeps its issuer's prefix and its last four characters. */
    private static final int RECOGNISABLE = 20;

    final List<Secret> found = new ArrayList<>();
    /** Where a variable is only passed on as a secret, as in {@code --password $NAME}. */
    final BitSet passedOn = new BitSet();

    private final CharSequence text;
    /** The first place that claims a value decides about it. */
    private final BitSet claimed = new BitSet();

    CredentialScan(CharSequence text) {
        this.text = text;
        for (int start = 0, end; start < text.length(); start = end) {
            end = start + 1;
            while (isWordPart(text.charAt(start)) && isWordPart(at(text, end))) {
                end++;
            }
            if (text.charAt(start) > ' ' && !claimed.get(start)) {
                word(text.subSequence(start, end).toString(), start, end);
            }
        }
    }

    private void word(String word, int start, int end) {
        String name = word.toLowerCase(Locale.ROOT);
        if (name.endsWith("-----begin")) {
            privateKey(end);
        }
        for (Place place : Places.after(name)) {
            value(place, word, end);
        }
        Label label = Label.of(word, name);
        if (label != Label.NONE) {
            Places.afterLabel(label, text, start, end).forEach(place -> value(place, word, end));
        }
        int issuedEnd = end - start >= Values.LONG || at(text, end) == '.' ? Values.endOfIssued(text, start) : -1;
        if (issuedEnd > 0 && end(Places.ISSUED_AS_NAME, text, start) < 0) {
            add(Label.KEY, "", start, issuedEnd);
        }
    }

    private void value(Place place, String word, int wordEnd) {
        int gapEnd = end(place.gap(), text, wordEnd);
        int start = Unescaped.isQuote(at(text, gapEnd)) ? gapEnd + 1 : gapEnd;
        if (gapEnd < 0 || claimed.get(start)) {
            return;
        }
        int end = end(place.value(), text, start);
        String value = end < 0 ? "" : text.subSequence(start, end).toString();
        if (place.label() == Label.NONE || (place.label() == Label.TOKEN && Values.isDocument(word, value))) {
            claimed.set(start);
        } else if (end > 0 && end(Places.PASSED_ON, text, start) == end) {
            passedOn.set(start);
        } else if (end > 0 && Values.isSecret(place.label(), value, place.isLiteral() || start > gapEnd)) {
            add(place.label(), word.toLowerCase(Locale.ROOT), start, end);
        }
    }

    /** Anyone can write the header, so each line has to look like a key by itself. */
    private void privateKey(int afterBegin) {
        Matcher line = Places.KEY_LINE.matcher(text);
        boolean inBody = false;
        int at = end(Places.KEY_HEADER, text, afterBegin);
        while (at >= 0 && line.region(at, text.length()).lookingAt()) {
            String key = line.group(1);
            // A padded last line is no command, but one in capitals could clear a variable that matters.
            boolean padded = key.endsWith("=") && key.chars().anyMatch(Character::isLowerCase);
            inBody |= key.length() >= 40;
            at = line.end();
            if (inBody && (Values.isBase64(key) || (!key.contains("/") && (key.length() >= 40 || padded)))) {
                add(Label.PASSWORD, "", line.start(1), at);
            }
        }
    }

    private void add(Label label, String name, int start, int end) {
        claimed.set(start, end);
        if (end(Places.IN_FILE_COMMAND, text, start) >= 0) {
            return;
        }
        String value = text.subSequence(start, end).toString();
        boolean keepsEnds = label != Label.PASSWORD && value.length() >= RECOGNISABLE && Values.isGenerated(value);
        int from = keepsEnds ? Math.max(start, end(Values.PREFIX, text, start)) : start;
        Matcher before = Places.LAST_WORD.matcher(text).region(Math.max(0, start - 80), start);
        found.add(new Secret(from, keepsEnds ? end - 4 : end, value, name, before.find() ? before.group(1) : ""));
    }
}
