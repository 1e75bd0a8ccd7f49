package io.github.approvalfsm.machine.text;

import static io.github.approvalfsm.machine.text.Shapes.LONG;
import static io.github.approvalfsm.machine.text.Shapes.at;
import static io.github.approvalfsm.machine.text.Shapes.runEnd;
import static io.github.approvalfsm.machine.text.Shapes.skip;
import static io.github.approvalfsm.machine.text.Shapes.skipBreak;
import static io.github.approvalfsm.machine.text.Shapes.skipQuote;
import static io.github.approvalfsm.machine.text.Shapes.standsFree;

import io.github.approvalfsm.machine.text.Vocabulary.Label;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Rule T3: one pass over a text. What it hides is always a single run of letters, digits and {@code _-+=/.%@#!}, so no
 * mark can cover white space, a quote or an operator. The rest of the rules keep paths, hosts and commands in sight.
 */
public final class CredentialScan {
    /** How Gson writes an equals sign, after a backslash. */
    private static final String ESCAPED_EQUALS = "u003d";

    /** A value that a label announced, to be judged when the scan gets there. */
    private record Expected(int start, Label label, boolean spaced, boolean quoted) {}

    private final String text;
    private final ShellContext shell = new ShellContext();
    private final StringBuilder out = new StringBuilder(0);
    private int copied;
    private @Nullable Expected expected;
    private @Nullable Indirection indirection;

    private CredentialScan(String text) {
        this.text = text;
    }

    public static String mask(String text) {
        return Sieve.mayHoldCredential(text) ? new CredentialScan(text).scan() : text;
    }

    private String scan() {
        int at = 0;
        while (at < text.length()) {
            Expected value = expected;
            int end = value != null && value.start() == at ? labelled(value) : at;
            if (end > at) {
                shell.word("", ' ');
                at = end;
            } else {
                at = Shapes.isWordPart(text.charAt(at)) ? word(at) : sign(at);
            }
        }
        return copied == 0 ? text : out.append(text, copied, text.length()).toString();
    }

    private int sign(int at) {
        char c = text.charAt(at);
        if (c == '\\') {
            return escape(at);
        }
        if (c == '密' && "码碼钥鑰".indexOf(at(text, at + 1)) >= 0 && !shell.mayBePath()) {
            expect(Label.SECRET, "", at + 2);
        }
        shell.sign(c);
        int end = text.startsWith("://", at) ? userInfo(at + 3, true) : at;
        return end > at + 3 ? end : at + 1;
    }

    private int escape(int at) {
        int end = skip(text, at, "\\");
        if (at(text, end) == '\n' || at(text, end) == '\r') {
            return Math.max(end, skipBreak(text, end)); // The command goes on.
        }
        if (text.startsWith(ESCAPED_EQUALS, end)) {
            shell.sign('=');
            return end + ESCAPED_EQUALS.length();
        }
        int nextLine = skipBreak(text, at);
        if (nextLine == at) {
            shell.sign(Shapes.isQuote(at(text, end)) ? '\\' : '/');
            return end;
        }
        if (text.startsWith("{\"")) {
            shell.sign('\n');
        } else {
            shell.mayStartCommand();
        }
        return Shapes.skipTabs(text, nextLine);
    }

    private int word(int start) {
        int end = runEnd(text, start, "_-");
        int tokenEnd = end - start >= LONG ? token(start, end) : start;
        if (tokenEnd > start) {
            shell.word("", ' ');
            return tokenEnd;
        }
        String word = text.substring(start, end).toLowerCase(Locale.ROOT);
        int next = Math.max(end, announce(word, start, end));
        shell.word(word, at(text, end));
        return next;
    }

    /** Acts on a word that announces a credential. Returns how far it has dealt with the text. */
    private int announce(String word, int start, int end) {
        boolean jsonMember = shell.startsJsonMember() && at(text, skipQuote(text, end)) == ':';
        if (shell.mayBePath() && !(jsonMember && skipQuote(text, end) > end)) {
            return end;
        }
        int next = skip(text, end, " \t");
        if (word.equals("-----begin")) {
            return KeyBlock.hideBody(text, end, this::hide);
        } else if (shell.usesCurl() && (word.equals("-u") || word.equals("--user") || word.equals("--proxy-user"))) {
            int user = skipQuote(text, at(text, end) == '=' ? end + 1 : next);
            int userEnd = userInfo(user, false);
            return userEnd > user ? closeQuote(user, userEnd) : end;
        } else if (shell.passwordAfterP() && text.startsWith("-p", start)) {
            return shortOption(start + 2, end);
        } else if (next > end && shell.lastWord().endsWith("authorization") && Vocabulary.SCHEMES.contains(word)) {
            expected = new Expected(next, Label.HEADER, true, false);
        } else if (next > end && word.equals("bearer")) {
            expected = new Expected(next, Label.KEY, true, false);
        } else if (word.length() > 4 && (word.charAt(0) == '-' || "=:：\"'\\".indexOf(at(text, next)) >= 0)) {
            expect(Vocabulary.labelOf(word), word, end);
        }
        return end;
    }

    /** The quote before {@code start} was skipped unseen, so the one that closes it must be too. */
    private int closeQuote(int start, int end) {
        return Shapes.isQuote(at(text, start - 1)) ? skipQuote(text, end) : end;
    }

    /** {@code mysql -pvalue} and {@code sshpass -p value}. After {@code mysql -p} and a space comes a database. */
    private int shortOption(int afterOption, int wordEnd) {
        boolean apart = afterOption == wordEnd && shell.lastWord().equals("sshpass");
        int quote = apart ? skip(text, afterOption, " ") : afterOption;
        int start = skipQuote(text, quote);
        Expected value = new Expected(start, Label.PASSWORD, false, start > quote);
        if (start < wordEnd) {
            return labelled(value);
        }
        expected = value;
        return wordEnd;
    }

    /** Reads what stands between a name and its value. */
    private void expect(Label label, String name, int nameEnd) {
        if (label == Label.NONE) {
            return;
        }
        int closed = skipQuote(text, nameEnd);
        int sign = skip(text, closed > nameEnd && at(text, closed) == ']' ? closed + 1 : closed, " \t");
        int escaped = skip(text, sign, "\\");
        boolean escapedEquals = escaped > sign && text.startsWith(ESCAPED_EQUALS, escaped);
        char c = escapedEquals ? '=' : at(text, sign);
        int signEnd = escapedEquals ? escaped + ESCAPED_EQUALS.length() : sign + 1;
        boolean option = name.startsWith("--");
        boolean separated = c == '=' || c == ':' || c == '：' || (option && c == ',' && closed > nameEnd);
        int quote = separated ? skip(text, signEnd, " \t") : sign;
        boolean emptyAssignment = c == '=' && sign == closed && quote > signEnd;
        if (separated ? !emptyAssignment : option && sign > closed) {
            int start = skipQuote(text, quote);
            boolean quoted = start > quote;
            // Without a space or quotes, name:value is also a host with a port or a path, or an image with a tag.
            Label effective = c == ':' && start == nameEnd + 1 ? Label.KEY : label;
            expected = new Expected(start, effective, sign > closed || quote > signEnd, quoted);
        }
    }

    private int labelled(Expected value) {
        int start = value.start();
        boolean password = value.label() == Label.PASSWORD;
        int end = runEnd(
                text, start, password && !shell.launches() ? (value.quoted() ? "_-+/.@#!" : "_-+/.@#") : "_-+/.");
        end = end > start && at(text, end - 1) == '.' ? end - 1 : end;
        end = password && at(text, end) == '!' ? end + 1 : skip(text, end, "=");
        if (end - start < 4
                || "-/.@#=!".indexOf(text.charAt(start)) >= 0
                || (value.quoted() && skipQuote(text, end) == end)
                || (value.spaced() && shell.mayBeCommand())
                || !standsFree(text, start, end)) {
            return start;
        }
        String found = text.substring(start, end);
        boolean generated = Shapes.isGenerated(found) && (found.indexOf('/') < 0 || found.length() >= 24);
        return generated || isShortCredential(value, found) ? hideUnlessUsedAsOperand(start, start, end) : start;
    }

    /** Such a value could also be a name, so all that surrounds it has to agree. */
    private boolean isShortCredential(Expected value, String found) {
        if (found.indexOf('/') >= 0
                || found.indexOf('.') >= 0
                || Vocabulary.isNeverSecret(found.toLowerCase(Locale.ROOT))) {
            return false;
        }
        boolean bareArgument = value.spaced() && !value.quoted();
        boolean readsAsName = found.indexOf('-') >= 0 && !Shapes.hasUpperCase(found);
        boolean mixed = found.length() >= 6
                && Shapes.hasDigitAndLetter(found)
                && !(bareArgument && (shell.launches() || readsAsName));
        boolean credential = switch (value.label()) {
            case PASSWORD -> mixed || !bareArgument;
            case SECRET -> mixed && !readsAsName;
            case HEADER -> Shapes.hasUpperCase(found) || Shapes.hasDigitAndLetter(found);
            case KEY, NONE -> false;
        };
        return credential && !indirection().mayUse(shell.lastWord());
    }

    private Indirection indirection() {
        if (indirection == null) {
            indirection = new Indirection(text);
        }
        return indirection;
    }

    private int hideUnlessUsedAsOperand(int start, int from, int end) {
        return indirection().usesAsOperand(shell.lastWord()) ? start : hide(from, end);
    }

    /** A token that its own shape gives away. The issuer's prefix stays. */
    private int token(int start, int wordEnd) {
        boolean jwt = text.startsWith("eyJ", start);
        int prefix = jwt ? 3 : Vocabulary.prefixLength(text, start);
        if (prefix == 0 || "$%.@~*?]}+".indexOf(at(text, start - 1)) >= 0 || text.startsWith("${", start - 2)) {
            return start;
        }
        int end = jwt ? jwtEnd(wordEnd) : wordEnd;
        if (end < 0 || end - start - prefix < LONG || !standsFree(text, start, end)) {
            return start;
        }
        boolean wholeText = start == 0 && end == text.length();
        return (wholeText || !shell.mayBeOperand()) && Shapes.isGenerated(text.substring(start, end))
                ? hideUnlessUsedAsOperand(start, start + prefix, end)
                : start;
    }

    private int jwtEnd(int headerEnd) {
        if (!text.startsWith(".eyJ", headerEnd)) {
            return -1;
        }
        int claimsEnd = runEnd(text, headerEnd + 1, "_-");
        return at(text, claimsEnd) == '.' ? runEnd(text, claimsEnd + 1, "_-") : -1;
    }

    /** {@code user:password}, before the host of a URL or as an argument of curl; or a token in place of the user. */
    private int userInfo(int start, boolean inUrl) {
        int userEnd = runEnd(text, start, inUrl ? "_-+." : "_-+.@");
        int prefix = Vocabulary.prefixLength(text, start);
        boolean hasPassword = at(text, userEnd) == ':';
        int end = hasPassword ? runEnd(text, userEnd + 1, inUrl ? "_-+." : "_-+@") : userEnd;
        end = hasPassword && at(text, end) == '!' ? end + 1 : skip(text, end, "=");
        if (inUrl ? at(text, end) != '@' : !hasPassword || !standsFree(text, userEnd, end)) {
            return start;
        }
        if (prefix > 0 && userEnd - start - prefix >= LONG && runEnd(text, start, "_-") == userEnd) {
            hide(start + prefix, userEnd);
        }
        if (end > userEnd + 1) {
            hide(userEnd + 1, end);
        }
        return copied > start ? end : start;
    }

    private int hide(int start, int end) {
        out.append(text, copied, start).append("‹masked ").append(end - start).append('›');
        copied = end;
        return end;
    }
}
