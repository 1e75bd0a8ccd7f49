package io.github.approvalfsm.text;

import java.util.BitSet;
import java.util.regex.Pattern;

/**
 * One word of a {@link Line}.
 *
 * @param gap all that lies between it and the word before, with a backtick in place of each HTML tag
 * @param signs the gap without spaces, quotes and emphasis
 */
record Word(int start, int end, String asWritten, String lowerCase, String gap, String signs) {
    private static final Pattern EMAIL = Pattern.compile("[\\w.+-]++@(?:localhost|[\\w.-]+\\.[a-z]{2,}+)");
    private static final Pattern BETWEEN_STRINGS = Pattern.compile("[\"'], ?[\"']");

    boolean is(Vocabulary kind) {
        return kind.has(lowerCase);
    }

    boolean mayBeAdjective() {
        return is(Vocabulary.QUALITY) || Values.Shape.ADJECTIVE.fits(lowerCase);
    }

    boolean isEmail() {
        return lowerCase.indexOf('@') > 0 && EMAIL.matcher(lowerCase).matches();
    }

    /** Returns whether it is a usual user's name or an e-mail address. */
    boolean isKnownUser() {
        return isEmail() || is(Vocabulary.USUAL_USER) || lowerCase.endsWith("admin");
    }

    boolean isUrl() {
        return lowerCase.contains("://") || lowerCase.equals("localhost");
    }

    /** Returns whether any of its characters is one of these. */
    boolean isAmong(BitSet characters) {
        return !characters.get(start, end).isEmpty();
    }

    boolean isOption() {
        return lowerCase.startsWith("-");
    }

    /** Returns whether it is in a script that puts no spaces between words, such as Chinese. */
    boolean isUnspaced() {
        return !lowerCase.isEmpty() && lowerCase.charAt(0) >= '⺀';
    }

    /** Returns whether it begins a string that follows another in a list. */
    boolean followsString() {
        return BETWEEN_STRINGS.matcher(gap).matches();
    }

    /** Returns whether a quote, a code span or emphasis begins just before it. */
    boolean opensQuote() {
        return gap.endsWith("``` ") || (!gap.isEmpty() && isQuoteOrMarkup(gap.charAt(gap.length() - 1)));
    }

    /** Returns whether a quote, a code span or emphasis ends just after the word before it. */
    boolean closesQuote() {
        return gap.stripLeading().startsWith("```") || (!gap.isEmpty() && isQuoteOrMarkup(gap.charAt(0)));
    }

    private static boolean isQuoteOrMarkup(char c) {
        return Unescaped.isQuote(c) || c == '`' || c == '*' || c == '_';
    }
}
