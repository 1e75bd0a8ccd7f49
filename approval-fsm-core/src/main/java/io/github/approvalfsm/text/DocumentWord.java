package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Vocabulary.AND;
import static io.github.approvalfsm.text.Vocabulary.LINK;
import static io.github.approvalfsm.text.Vocabulary.LOGIN;
import static io.github.approvalfsm.text.Vocabulary.USER;

import java.util.BitSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A word of a document, such as a README, with all that a {@link Clue} may ask about it.
 *
 * @param above the last line with words before this one, or an empty line
 * @param hidden the characters that a known place has claimed already
 * @param secrets the values in such places, here or in the file's earlier text
 */
record DocumentWord(Line line, int at, Looks looks, Line above, Topic topic, BitSet hidden, Set<String> secrets) {
    private static final Pattern USERS_LABEL = Pattern.compile("-u|.*[_-]user(?:name)?");
    private static final Pattern WITH_OTHER_P = Pattern.compile("(?:mysql|mariadb|journalctl).*");

    /** Returns the nearest label within reach before it, unless a hidden value or a user's label has come since. */
    Label openLabelWithin(int reach) {
        for (int other = at - 1; other >= Math.max(0, at - reach) && !isHidden(line.get(other)); other--) {
            String signsAfter = line.get(other + 1).signs();
            boolean mayBeVerb = other > 0 && line.is(other, Vocabulary.ALSO_A_COMMAND) && signsAfter.isEmpty();
            boolean isVariable = line.get(other).asWritten().startsWith("$");
            Label label = mayBeVerb || isVariable ? Label.NONE : line.labelAt(other);
            if (label != Label.NONE) {
                return beginsWithOneOf(",.;", signsAfter) ? Label.NONE : label;
            } else if (line.is(other, USER) && signsAfter.contains(":")) {
                break;
            }
        }
        return Label.NONE;
    }

    boolean endsIntroducedPair() {
        return isJoined() && line.hasBefore(at - 1, Line.CLAUSE, other -> other.is(LOGIN) || other.is(USER));
    }

    /** The word "user" is a label too, so it counts as a name only in "user/sunshine" and "user:sunshine". */
    boolean followsKnownUser() {
        Word user = line.get(firstOfPair());
        return user.isKnownUser() && (isJoined() || !user.is(USER));
    }

    boolean followsP() {
        return before().lowerCase().equals("-p") || before().lowerCase().equals("p");
    }

    /** After {@code -p} and a space, MySQL's client takes a database, and the journal a priority. */
    boolean followsUsersOption() {
        return followsP()
                && line.get(at - 3).asWritten().equals("-u")
                && !line.hasBefore(
                        at,
                        Line.CLAUSE,
                        other -> WITH_OTHER_P.matcher(other.lowerCase()).matches())
                && !text().chars().allMatch(Character::isDigit);
    }

    boolean repeatsWordBefore() {
        String name = before().lowerCase().split("@", -1)[0];
        return name.length() > 1 && word().lowerCase().startsWith(name);
    }

    boolean followsUsersLabel() {
        return (before().is(USER) && !isJoined())
                || USERS_LABEL.matcher(before().lowerCase()).matches();
    }

    boolean isValueOfOtherSetting() {
        return isAssigned()
                && word().signs().length() == 1
                && !(isJoined() || before().isKnownUser() || before().isUnspaced())
                && openLabelWithin(3) == Label.NONE;
    }

    boolean precedesSecret() {
        return IntStream.rangeClosed(at + 1, at + 4).anyMatch(other -> isHidden(line.get(other)));
    }

    boolean standsUnderLabel() {
        return at == 0
                && line.fillsSpan(0)
                && IntStream.range(above.size() - 3, above.size()).anyMatch(other -> above.labelAt(other) != Label.NONE)
                && !above.has(this::isHidden);
    }

    boolean standsUnderUser() {
        return line.size() == 1
                && above.size() <= 3
                && above.has(other -> other.isKnownUser() || other.lowerCase().equals(word().lowerCase()))
                && !above.has(this::isHidden);
    }

    boolean standsUnderSecret() {
        return above.size() == line.size()
                && isHidden(above.get(at))
                && above.get(at).signs().equals(word().signs());
    }

    boolean isJoined() {
        return at > 0 && (word().signs().equals("/") || word().gap().equals(":"));
    }

    boolean isAssigned() {
        return at > 0 && (word().signs().contains(":") || word().signs().contains("="));
    }

    /** A comma after it says that it is an item of a longer list. */
    boolean isSecondSetApart() {
        return firstOfPair() >= 0
                && isSetApart()
                && line.isSetApart(firstOfPair())
                && Set.of("", "/", ",").contains(word().signs())
                && !after().signs().equals(",");
    }

    boolean isInRunningText() {
        return word().gap().equals(" ") && after().gap().equals(" ") && at + 1 < line.size();
    }

    /** Neither its looks nor a sign or an "is" before it make it stand out from its sentence. */
    boolean isOrdinaryWord() {
        boolean isPlain = looks == Looks.PLAIN || (word().is(Vocabulary.PASSWORD) && openLabelWithin(3) == Label.NONE);
        return isPlain && at > 0 && word().gap().equals(" ") && !before().is(Vocabulary.IS) && !before().isOption();
    }

    boolean isName() {
        return beginsWithOneOf(":=", after().signs()) && !isJoined() && !before().is(Vocabulary.IS);
    }

    boolean isSetApart() {
        return line.isSetApart(at);
    }

    private boolean isHidden(Word word) {
        return word.isAmong(hidden);
    }

    /** Returns where the user would be, in "bob sunshine" and in "bob and sunshine". */
    int firstOfPair() {
        return before().is(AND) || before().is(LINK) ? at - 2 : at - 1;
    }

    Word word() {
        return line.get(at);
    }

    Word before() {
        return line.get(at - 1);
    }

    Word after() {
        return line.get(at + 1);
    }

    String text() {
        return word().asWritten();
    }

    private static boolean beginsWithOneOf(String characters, String signs) {
        return !signs.isEmpty() && characters.indexOf(signs.charAt(0)) >= 0;
    }
}
