package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Unescaped.at;
import static io.github.approvalfsm.text.Unescaped.end;
import static io.github.approvalfsm.text.Unescaped.isWordPart;

import io.github.approvalfsm.text.Places.AfterLabel;
import io.github.approvalfsm.text.Places.Place;
import io.github.approvalfsm.text.Values.Shape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One pass over a text, which finds the values that stand in a secret's place or have an issuer's prefix. {@link Prose} then adds those that only a reader would find. */
final class CredentialScan {
    /**
     * A stretch to mask, within {@code value}, which follows the word {@code label}.
     *
     * @param plainEnd where it would end if it were no {@link Noise}, so that what follows may be a command
     * @param isGuess whether no place marks it, so that it may as well be a name
     */
    record Secret(int start, int end, String value, String label, int plainEnd, boolean isGuess) {}

    private static final Map<String, List<Place>> PLACES = Places.byWord();

    /** A generated value of this length keeps its issuer's prefix and its last four characters. */
    private static final int RECOGNISABLE = 20;

    /** How many characters before and after a word tell what kind of text it is in. */
    private static final int SIGHT = 300;

    final List<Secret> found = new ArrayList<>();

    private final CharSequence text;

    private final Held held;
    /** The first place that claims a value decides about it. A variable in a secret's place is claimed too. */
    private final BitSet claimed = new BitSet();
    /** The variables that the text reads other than as a secret, in lower case. */
    private final Set<String> read = new HashSet<>();

    private boolean mayHoldProse;

    CredentialScan(CharSequence text, FileKind kind, Held held) {
        this.text = text;
        this.held = held;
        for (int start = 0, end; start < text.length(); start = end) {
            end = start + 1;
            while (isWordPart(text.charAt(start)) && isWordPart(at(text, end))) {
                end++;
            }
            if (text.charAt(start) > ' ' && !claimed.get(start) && !claimed.get(end - 1)) {
                word(text.subSequence(start, end).toString(), start, end);
            }
        }
        if (mayHoldProse || kind != FileKind.OTHER) {
            readLines(Line.allIn(text), kind);
        }
        for (Matcher use = Sign.READ.pattern.matcher(text); !found.isEmpty() && use.find(); ) {
            boolean isRemark = kind.hasSettings() && shows(use.start(), Sign.IN_REMARK);
            if (!isRemark && !claimed.get(use.start()) && !shows(use.start(), Sign.ARGUMENT_OF_CALL)) {
                read.add(use.group(1).toLowerCase(Locale.ROOT));
            }
        }
    }

    /** Anyone can put a secret's label before a file, a database or a command, and the approver has to see those. */
    boolean mayBeActedOn(Secret secret) {
        Matcher before = Sign.LAST_WORD.pattern.matcher(text).region(Math.max(0, secret.start - 80), secret.start);
        boolean isRead = read.contains(secret.label)
                || (before.find() && read.contains(before.group(1).toLowerCase(Locale.ROOT)));
        boolean isWellKnown = Shape.WELL_KNOWN_PASSWORD.fits(secret.value) && !secret.value.matches("\\d++");
        boolean couldBeName = !isWellKnown && !Values.isGenerated(secret.value);
        return shows(secret.start, Sign.FILE_OPERAND) || (isRead && couldBeName);
    }

    private void word(String word, int start, int end) {
        String name = word.toLowerCase(Locale.ROOT);
        if (name.endsWith("-----begin")) {
            keyLines(Sign.KEY_HEADER.end(text, end));
        } else if (name.contains("key")) {
            keyLines(Sign.KEY_BLOCK.end(text, start));
        }
        for (Place place : PLACES.getOrDefault(name, List.of())) {
            value(word, place.label(), end(place.gap(), text, end), place.value(), true);
        }
        Label label = name.equals("key") && shows(start, Sign.TWO_WORDS) ? Label.TOKEN : Label.of(word, name);
        mayHoldProse |= label != Label.NONE || Prose.mayConcern(name);
        if (label != Label.NONE && !Sign.isNoLabel(text, start) && !shows(start, Sign.IN_PATH, Sign.SPLIT_AGAIN)) {
            boolean isSure = label.isInDoubt() && shows(start, Sign.SURE);
            afterLabel(word, isSure ? Label.SECRET : label, start, end);
        }
        int issuedEnd = end - start >= Values.LONG || at(text, end) == '.' ? Values.endOfIssued(text, start) : -1;
        if (issuedEnd > 0 && !shows(start, Sign.PART_OF_NAME, Sign.COMMAND_OR_HOST)) {
            add(Label.KEY, "", start, issuedEnd);
        } else {
            held.movedTo(text, start, end).ifPresent(moved -> addMoved(start, moved));
        }
    }

    private void addMoved(int start, Held.Moved moved) {
        if (moved.isInDoubt()) {
            addWhole("", start, moved.end(), true);
        } else {
            add(Label.PASSWORD, "", start, moved.end());
        }
    }

    private void readLines(List<Line> lines, FileKind kind) {
        Prose.secretsIn(text, lines, kind == FileKind.DOCUMENT).forEach(this::fromProse);
        if (kind == FileKind.OTHER) {
            return;
        }
        lines.forEach(line -> wholeValues(line, kind));
        Set<String> secrets = new HashSet<>(held.values());
        found.forEach(secret -> secrets.add(secret.value()));
        for (Word word : Document.find(lines, kind, claimed, secrets, Clue::areEnoughFor)) {
            addWhole("", word.start(), word.end(), true);
        }
    }

    private void wholeValues(Line line, FileKind kind) {
        for (int at = 0; at < line.size(); at++) {
            Word label = line.get(at);
            new WholeValue(text, line, at, kind)
                    .find()
                    .filter(value -> claimed.nextClearBit(value.start(1)) < value.end(1))
                    .ifPresent(value -> addWhole(label.lowerCase(), value.start(1), value.end(1), false));
        }
    }

    private void fromProse(Prose.Found secret) {
        Word word = secret.word();
        if (secret.goesOn()) {
            value(secret.name(), secret.label(), word.start(), Places.ANY_VALUE, true);
        } else if (!word.isAmong(claimed) && Values.isSecret(secret.label(), word.asWritten(), true)) {
            add(secret.label(), secret.name(), word.start(), word.end());
        }
    }

    private void afterLabel(String word, Label label, int start, int end) {
        boolean isLiteral = shows(start, Sign.LITERAL) || endsSetting(start);
        boolean isOption = word.startsWith("-") || shows(start, Sign.END_OF_OPTION);
        for (AfterLabel place : AfterLabel.values()) {
            if (place != (isOption ? AfterLabel.SENTENCE : AfterLabel.OPTION)) {
                value(
                        word,
                        labelIn(place, label, end),
                        end(place.gap, text, end),
                        Places.ANY_VALUE,
                        isLiteral || place.isLiteral);
            }
        }
    }

    /** In a sentence, or before what may be an image's tag, a token's label says little. */
    private Label labelIn(AfterLabel place, Label label, int labelEnd) {
        boolean saysLittle =
                place == AfterLabel.SENTENCE || (place == AfterLabel.ASSIGNMENT && shows(labelEnd, Sign.TAG));
        return saysLittle && (label == Label.SECRET || label == Label.TOKEN) ? Label.KEY : label;
    }

    private boolean endsSetting(int labelStart) {
        return shows(labelStart, Sign.LAST_ON_LINE) && (shows(labelStart, Sign.UNINDENTED) || !isNearCode(labelStart));
    }

    private boolean isNearCode(int at) {
        int end = Math.min(text.length(), at + SIGHT);
        return Sign.SOURCE_CODE
                .pattern
                .matcher(text)
                .region(Math.max(0, at - SIGHT), end)
                .find();
    }

    private void value(String word, Label label, int gapEnd, Pattern pattern, boolean isLiteral) {
        int start = Unescaped.isQuote(at(text, gapEnd)) ? gapEnd + 1 : gapEnd;
        if (gapEnd < 0 || claimed.get(start)) {
            return;
        }
        int end = end(pattern, text, start);
        String value = end < 0 ? "" : text.subSequence(start, end).toString();
        // Feishu calls the id of a document a token, though not in the capitals of the environment.
        boolean isFeishuId = label == Label.TOKEN && word.endsWith("oken") && Shape.FEISHU_DOCUMENT.fits(value);
        boolean isPassedOn = shows(start, Sign.WITH_DEFAULT) || (end > 0 && Sign.NOT_COPIED.end(text, start) == end);
        // A constant often holds its own name. A password that is "password" is common too, though not where the name
        // is spelled otherwise and assigned as in PASSWORD = "password".
        boolean isOwnName = start > gapEnd
                && value.equalsIgnoreCase(word)
                && Label.of(word, word.toLowerCase(Locale.ROOT)) != Label.NONE
                && (!value.matches("(?i)password|secret|pass")
                        || (word.matches("[A-Z]++") && at(text, gapEnd - 2) == '='));
        int noiseEnd = pattern.equals(Places.ANY_VALUE) ? Noise.end(label, text, start) : -1;
        if (label == Label.NONE || isFeishuId || isPassedOn) {
            claimed.set(start);
        } else if (noiseEnd > 0 && noiseEnd >= end) {
            claimed.set(start, noiseEnd);
            String noise = text.subSequence(start, noiseEnd).toString();
            found.add(new Secret(start, noiseEnd, noise, word.toLowerCase(Locale.ROOT), Math.max(start, end), false));
        } else if (end > 0 && !isOwnName && Values.isSecret(label, value, isLiteral || start > gapEnd)) {
            add(label, word.toLowerCase(Locale.ROOT), start, end);
        }
    }

    /** Anyone can write the header, so each line has to look like a key by itself. */
    private void keyLines(int headerEnd) {
        Matcher line = Sign.KEY_LINE.pattern.matcher(text);
        boolean inBody = false;
        int at = headerEnd;
        while (at >= 0 && line.region(at, text.length()).lookingAt()) {
            String key = line.group(1);
            // A padded last line is no command, but one in capitals could clear a variable that matters.
            boolean padded = key.endsWith("=") && key.chars().anyMatch(Character::isLowerCase);
            inBody |= key.length() >= 40;
            at = line.end();
            if (inBody
                    && (padded
                            || isLastLine(key, at)
                            || Values.isBase64(key)
                            || (!key.contains("/") && key.length() >= 40))) {
                add(Label.PASSWORD, "", line.start(1), at);
            }
        }
    }

    private boolean isLastLine(String key, int end) {
        return key.length() % 4 == 0 && Shape.BOTH_CASES.fits(key) && shows(end, Sign.KEY_FOOTER);
    }

    private void add(Label label, String name, int start, int end) {
        claimed.set(start, end);
        String value = text.subSequence(start, end).toString();
        boolean keepsEnds = label != Label.PASSWORD && value.length() >= RECOGNISABLE && Values.isGenerated(value);
        int from = keepsEnds ? Math.max(start, end(Values.PREFIX, text, start)) : start;
        found.add(new Secret(from, keepsEnds ? end - 4 : end, value, name, end, false));
    }

    /** Adds a value with any signs, so that each piece of it after an operator may be a command. */
    private void addWhole(String name, int start, int end, boolean isGuess) {
        claimed.set(start, end);
        found.add(new Secret(start, end, text.subSequence(start, end).toString(), name, start, isGuess));
    }

    private boolean shows(int at, Sign... signs) {
        return shows(at, List.of(signs));
    }

    private boolean shows(int at, Collection<Sign> signs) {
        return signs.stream().anyMatch(sign -> sign.end(text, at) >= 0);
    }
}
