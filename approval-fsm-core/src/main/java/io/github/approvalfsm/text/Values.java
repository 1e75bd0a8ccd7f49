package io.github.approvalfsm.text;

import io.github.approvalfsm.text.Places.Kind;
import io.github.approvalfsm.text.Places.Place;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides where the value in a place ends, and whether it is a secret. None takes in a space, quote or operator. */
final class Values {
    /** Anything else after a value makes it part of a path, a host, a glob, a call or a longer word. */
    static final Pattern FREE = Pattern.compile("[\"']{0,4}+(?:[\\s;|&<>)`,}\\]，；、）！‹\\p{IsHan}]|/>|[.。](?![\\w$]))");

    private static final Pattern TOKEN = Pattern.compile("[\\w+/.%~-]+(?<!\\.)={0,2}");
    private static final Pattern SEGMENT = Pattern.compile("[\\w-]++");
    private static final Pattern PASSWORD = Pattern.compile("(?![#!])[\\w+/.%~@#!^=-]{1,100}(?<!\\.)");
    /** Between quotes more signs are plain, but a dollar sign is so only between single ones and in JSON. */
    private static final Pattern QUOTED = Pattern.compile("(?<='|:\"|: \")[\\w+/.%~@#!^=*?:,$-]{1,100}+(?=[\"'])"
            + "|(?<=\"|(?<!: ?)[\"'][\\w.@-]{1,40}[:=])[\\w+/.%~@#!^=*?-]{1,100}+(?=[\"'])"
            + "|(?<=(?<!:)'[\\w.@-]{1,40}[:=])[\\w+/.%~@#!^=*?$-]{1,100}+(?=')");
    /** A {@code #} after a port or a host would end the host, and the real one would be masked. */
    private static final Pattern BEFORE_HOST =
            Pattern.compile("(?!\\d{0,9}#)[\\w+.%~!^=#-]{1,100}+(?:@[\\w+%!^-]{0,64}+(?=@))?");
    /** Where a password goes on with a sign that no mark may cover, its start is still masked. */
    private static final Pattern CUT_SHORT = Pattern.compile("[&;|<>]|\\$[\\w$]");

    private static final Pattern RUN_TOGETHER = Pattern.compile("(?:[A-Z][a-z]{1,12}+){3,6}");

    /** Returns the end of the secret that starts at {@code start}, or -1 if there is none. */
    static int secretEnd(CharSequence text, Place place, int start) {
        Kind kind = place.kind();
        String follower = place.follower().pattern();
        int end = end(follower.contains("@") ? BEFORE_HOST : kind == Kind.SEGMENT ? SEGMENT : TOKEN, text, start);
        if ((kind == Kind.PASSWORD || kind == Kind.TOKEN) && !follower.contains("@")) {
            end = Math.max(end, end(PASSWORD, text, start));
            boolean mayGoOn = "*?:,$#!.".indexOf(at(text, Math.max(start, end))) >= 0;
            end = mayGoOn ? Math.max(end, end(QUOTED, text, start)) : end;
        }
        if (end - start < 4 || !isFollowed(text, place, end)) {
            return -1;
        }
        boolean quoted = isQuote(at(text, start - 1));
        boolean whole = (!quoted || isQuote(at(text, end)) || at(text, end) == '\n') && end(FREE, text, end) > 0;
        boolean cutShort = kind == Kind.PASSWORD && end(CUT_SHORT, text, end) > 0;
        boolean ends = whole || cutShort || kind == Kind.SEGMENT || !follower.isEmpty();
        return ends && isSecret(kind, text.subSequence(start, end).toString(), quoted) ? end : -1;
    }

    private static boolean isSecret(Kind kind, String value, boolean quoted) {
        boolean words = Shapes.isWords(value);
        boolean runTogether = quoted && RUN_TOGETHER.matcher(value).matches();
        boolean mayBeToken = !words && value.length() >= 6 && value.chars().anyMatch(Character::isLetter);
        boolean chosen = kind == Kind.PASSWORD ? !words || runTogether : kind == Kind.TOKEN && mayBeToken;
        boolean onlyLooksLikeOption = kind == Kind.SEGMENT && value.startsWith("-");
        return (chosen || Shapes.isGenerated(value)) && (onlyLooksLikeOption || !Shapes.isNoSecret(value));
    }

    static boolean isFollowed(CharSequence text, Place place, int end) {
        return end(place.follower(), text, isQuote(at(text, end)) ? end + 1 : end) >= 0;
    }

    /** Returns where a match that begins at {@code start} ends, or -1. */
    static int end(Pattern pattern, CharSequence text, int start) {
        Matcher matcher = pattern.matcher(text).useTransparentBounds(true).region(start, text.length());
        return matcher.lookingAt() ? matcher.end() : -1;
    }

    static char at(CharSequence text, int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : '\n';
    }

    static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }

    static boolean isWordPart(char c) {
        return c <= 'z' && (Character.isLetterOrDigit(c) || c == '_' || c == '-');
    }
}
