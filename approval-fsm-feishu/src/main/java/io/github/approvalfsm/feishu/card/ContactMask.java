package io.github.approvalfsm.feishu.card;

import io.github.approvalfsm.feishu.common.Inputs;
import java.util.regex.Pattern;

/**
 * Removes part of each e-mail address and phone number, for a card that the tenant's data audit refused. Only letters
 * and digits go, one mark each, and never those of a host, a path, an option or a variable: the approver must still
 * see where a command reaches. The mark is not {@code *}, which a shell would read as a pattern.
 */
public final class ContactMask {
    private static final char MARK = '•';

    private static final Pattern MAILBOX = Pattern.compile(
            "(?:(?<=://)|(?<![\\w.+@$%~/\\\\-]))" + "\\w[\\w.+-]{0,63}+(?=@[A-Za-z0-9.-]{1,253}\\.[A-Za-z]{2})");

    private static final Pattern PHONE = Pattern.compile("(?<![\\w.+@$%~/\\\\-])(?:"
            + "(?:\\+?86[ -]?)?1[3-9]\\d[ -]?\\d{4}[ -]?\\d{4}" // a Chinese mobile
            + "|\\+\\d{1,3}[ -]?\\d{2,4}[ -]?\\d{3,4}[ -]?\\d{3,4}" // with a country code
            + "|0\\d{2,3}-\\d{7,8}" // a Chinese landline
            + "|\\d{3}-\\d{3}-\\d{4}|[48]00-\\d{4}-\\d{3}" // hotlines, and North America
            + ")(?![\\w/<>-]|[.:]\\w)");

    private ContactMask() {}

    public static String apply(String text) {
        String folded = Inputs.fold(text);
        char[] chars = text.toCharArray();
        MAILBOX.matcher(folded).results().forEach(at -> hide(chars, Math.min(at.start() + 1, at.end() - 1), at.end()));
        PHONE.matcher(folded).results().forEach(at -> hide(chars, at.start() + 3, at.end() - 4));
        return new String(chars);
    }

    private static void hide(char[] chars, int from, int to) {
        for (int i = from; i < to; i++) {
            if (Character.isLetterOrDigit(chars[i])) {
                chars[i] = MARK;
            }
        }
    }
}
