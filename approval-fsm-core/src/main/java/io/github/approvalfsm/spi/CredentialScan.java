package io.github.approvalfsm.spi;

import static io.github.approvalfsm.spi.Shapes.LONG;
import static io.github.approvalfsm.spi.Shapes.at;
import static io.github.approvalfsm.spi.Shapes.runEnd;
import static io.github.approvalfsm.spi.Shapes.skip;
import static io.github.approvalfsm.spi.Shapes.skipBreak;
import static io.github.approvalfsm.spi.Shapes.skipQuote;
import static io.github.approvalfsm.spi.Shapes.standsFree;

import io.github.approvalfsm.spi.Vocabulary.Label;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rule T3: one pass over a text. What it hides is always a single run of letters, digits and {@code _-+=/.%@#!}, so no
 * mark can cover white space, a quote or an operator. The rest of the rules keep paths, hosts and commands in sight.
 */
final class CredentialScan {
    private static final Pattern KEY_HEADER = Pattern.compile("(?:[A-Z]{2,9} )?PRIVATE KEY(?: BLOCK)?-----");
    private static final Pattern VARIABLE = Pattern.compile("[$%]\\{?+(\\w++)");
    private static final Pattern RUNS_TEXT = Pattern.compile("\\|\\s*+(?:sudo|xargs|[a-z]{0,2}sh)\\b|\\beval\\b");

    /** A value that a label announced, to be judged when the scan gets there. */
    private record Expected(int start, Label label, String name, boolean spaced, boolean quoted) {}

    private final String text;
    private final ShellContext shell = new ShellContext();
    private final StringBuilder out = new StringBuilder(0);
    private int copied;
    private @Nullable Expected expected;
    private @Nullable Set<String> variables;
    private boolean runsText;

    private CredentialScan(String text) {
        this.text = text;
    }

    static String mask(String text) {
        return mayHoldCredential(text) ? new CredentialScan(text).scan() : text;
    }

    /** Every shape has a separator, an option or a long word in it. */
    private static boolean mayHoldCredential(String text) {
        int run = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            run = Shapes.isWordPart(c) ? run + 1 : 0;
            if (run == LONG || c == '=' || c == ':' || c == '：') {
                return true;
            }
            if (run == 2 && text.charAt(i - 1) == '-' && (c == '-' || c == 'p')) {
                return true;
            }
        }
        return false;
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
            int end = skip(text, at, "\\");
            if (at(text, end) == '\n' || at(text, end) == '\r') {
                return Math.max(end, skipBreak(text, end)); // The command goes on.
            }
            if (skipBreak(text, at) > at) {
                shell.escapedBreak();
                return skipBreak(text, at);
            }
            shell.sign(Shapes.isQuote(at(text, end)) ? c : '/');
            return end;
        }
        if (c == '密' && "码碼钥鑰".indexOf(at(text, at + 1)) >= 0 && !shell.mayBePath()) {
            expect(Label.SECRET, "", at + 2);
        }
        shell.sign(c);
        int end = text.startsWith("://", at) ? userInfo(at + 3, true) : at;
        return end > at + 3 ? end : at + 1;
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
            var header = KEY_HEADER.matcher(text).region(next, text.length());
            return header.lookingAt() ? keyBody(header.end()) : end;
        } else if (shell.usesCurl() && (word.equals("-u") || word.equals("--user") || word.equals("--proxy-user"))) {
            int user = skipQuote(text, at(text, end) == '=' ? end + 1 : next);
            int userEnd = userInfo(user, false);
            return userEnd > user ? closeQuote(user, userEnd) : end;
        } else if (shell.passwordAfterP() && text.startsWith("-p", start)) {
            return shortOption(start + 2, end);
        } else if (next > end && shell.lastWord().endsWith("authorization") && Vocabulary.SCHEMES.contains(word)) {
            expected = new Expected(next, Label.HEADER, word, true, false);
        } else if (next > end && word.equals("bearer")) {
            expected = new Expected(next, Label.KEY, word, true, false);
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
        Expected value = new Expected(start, Label.PASSWORD, "", false, start > quote);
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
        int sign = skip(text, closed, " \t");
        char c = at(text, sign);
        boolean option = name.startsWith("--");
        boolean separated = c == '=' || c == ':' || c == '：' || (option && c == ',' && closed > nameEnd);
        int quote = separated ? skip(text, sign + 1, " \t") : sign;
        boolean emptyAssignment = c == '=' && sign == closed && quote > sign + 1;
        if (separated ? !emptyAssignment : option && sign > closed) {
            int start = skipQuote(text, quote);
            boolean quoted = start > quote;
            // Without a space or quotes, name:value is also a host with a port or a path, or an image with a tag.
            Label effective = c == ':' && start == nameEnd + 1 ? Label.KEY : label;
            expected = new Expected(start, effective, name, quote > closed + 1 || !separated, quoted);
        }
    }

    private int labelled(Expected value) {
        int start = value.start();
        boolean password = value.label() == Label.PASSWORD;
        int end = runEnd(text, start, password && !shell.launches() ? "_-+/.@#" : "_-+/.");
        end = end > start && at(text, end - 1) == '.' ? end - 1 : end;
        end = password && at(text, end) == '!' ? end + 1 : skip(text, end, "=");
        if (end - start < 4
                || "-/.@#=".indexOf(text.charAt(start)) >= 0
                || (value.quoted() && skipQuote(text, end) == end)
                || (value.spaced() && shell.mayBeCommand())
                || !standsFree(text, start, end)) {
            return start;
        }
        String found = text.substring(start, end);
        boolean generated = Shapes.isGenerated(found) && (found.indexOf('/') < 0 || found.length() >= 24);
        return generated || isShortCredential(value, found) ? hide(start, end) : start;
    }

    /** Such a value could also be a name, so all that surrounds it has to agree. */
    private boolean isShortCredential(Expected value, String found) {
        if (found.indexOf('/') >= 0
                || found.indexOf('.') >= 0
                || Vocabulary.isNeverSecret(found.toLowerCase(Locale.ROOT))) {
            return false;
        }
        boolean bareArgument = value.spaced() && !value.quoted();
        boolean mixed = found.length() >= 6
                && Shapes.hasDigitAndLetter(found)
                && !(bareArgument && (shell.launches() || (found.indexOf('-') >= 0 && !Shapes.hasUpperCase(found))));
        boolean credential = switch (value.label()) {
            case PASSWORD -> mixed || !bareArgument;
            case SECRET -> mixed;
            case HEADER -> Shapes.hasUpperCase(found) || Shapes.hasDigitAndLetter(found);
            case KEY, NONE -> false;
        };
        return credential && !mayBeRunLater(value.name());
    }

    private boolean mayBeRunLater(String name) {
        if (variables == null) {
            runsText = RUNS_TEXT.matcher(text).find();
            variables = VARIABLE.matcher(text)
                    .results()
                    .map(use -> use.group(1).toLowerCase(Locale.ROOT))
                    .collect(Collectors.toSet());
        }
        return runsText || variables.contains(name);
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
                ? hide(start + prefix, end)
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
        int end = hasPassword ? runEnd(text, userEnd + 1, inUrl ? "_-+." : "_-+") : userEnd;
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

    /** Hides the lines of a PEM key one by one, up to the first that is not base64 through and through. */
    private int keyBody(int headerEnd) {
        int done = headerEnd;
        while (true) {
            int start = skip(text, skipBreak(text, skipBreak(text, done)), " ");
            int end = skip(text, runEnd(text, start, "+/"), "=");
            boolean wholeLine = skipBreak(text, done) > done && skipBreak(text, end) > end;
            String line = text.substring(start, end);
            boolean paddedTail = done > headerEnd && line.endsWith("=") && line.indexOf('/') < 0;
            boolean body = line.length() >= (done > headerEnd ? LONG : 40)
                    && (Shapes.isBase64(line) || (line.length() >= 40 && line.indexOf('/') < 0));
            if (!wholeLine || !(body || paddedTail)) {
                return done;
            }
            done = hide(start, end);
        }
    }

    private int hide(int start, int end) {
        out.append(text, copied, start).append("‹masked ").append(end - start).append('›');
        copied = end;
        return end;
    }
}
