package io.github.approvalfsm.feishu.card;

import io.github.approvalfsm.chat.binding.Inputs;
import java.nio.charset.StandardCharsets;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Removes part of each e-mail address and phone number, for a card that the tenant's data audit refused. Only letters
 * and digits go, one mark each, and never those of a host, a path, an option or a variable: the approver must still
 * see where a command reaches. The mark is not {@code *}, which a shell would read as a pattern.
 *
 * <p>A tag follows each, so that two contacts never look alike. The account in {@code ssh root@host} is no contact, and
 * it matters to the approver, so it stays whole and only its {@code @} is set off.
 */
public final class ContactMask {
    private static final char MARK = '•';

    private static final Pattern MAILBOX = Pattern.compile("(?:(?<=://)|(?<![\\w.+@$%~/\\\\-]))"
            + "\\w[\\w.+-]{0,63}+(?=(@[A-Za-z0-9.-]{1,253}\\.[A-Za-z]{2}[A-Za-z0-9-]{0,61}))");

    private static final Pattern PHONE = Pattern.compile("(?<![\\w.+@$%~/\\\\-])(?:"
            + "(?:\\+?86[ -]?)?1[3-9]\\d[ -]?\\d{4}[ -]?\\d{4}" // a Chinese mobile
            + "|\\+\\d{1,3}[ -]?\\d{2,4}[ -]?\\d{3,4}[ -]?\\d{3,4}" // with a country code
            + "|0\\d{2,3}-\\d{7,8}" // a Chinese landline
            + "|\\d{3}-\\d{3}-\\d{4}|[48]00-\\d{4}-\\d{3}" // hotlines, and North America
            + ")(?![\\w/<>-]|[.:]\\w)");

    private static final Pattern DECORATOR_IN_DIFF = Pattern.compile("(?m)^[+-](?=@\\w++\\.\\w)");
    private static final Pattern ACCOUNT = Pattern.compile("[A-Za-z_][\\w-]*");
    private static final Pattern BEFORE_LOGIN = Pattern.compile(
            "(?:://|\\b(?:ssh|ssh-copy-id|scp|sftp|rsync|mosh|git (?:clone|remote|fetch|pull|push)) (?:[^\\n;|&'\"@]* )?)\\z");
    private static final int LOGIN_LOOKBACK = 200;

    /** Without a key that no reader has, a few hidden digits could be found from their tag by trying them all. */
    private static final String TAG_KEY = UUID.randomUUID().toString();

    private static final int TAG_LENGTH = 6;

    private ContactMask() {}

    public static String apply(String text) {
        String folded = Inputs.fold(text);
        char[] chars = text.toCharArray();
        NavigableMap<Integer, String> insertions = new TreeMap<>();
        for (Matcher at = MAILBOX.matcher(folded); at.find(); ) {
            if (isLogin(folded, at)) {
                setOff(at.end(), insertions);
            } else {
                hide(chars, Math.min(at.start() + 1, at.end() - 1), at.end());
                insertions.merge(at.end(1), tagOf(folded.substring(at.start(), at.end(1))), String::concat);
            }
        }
        for (Matcher at = PHONE.matcher(folded); at.find(); ) {
            hide(chars, at.start() + 3, at.end() - 4);
            insertions.merge(at.end(), tagOf(at.group()), String::concat);
        }
        DECORATOR_IN_DIFF.matcher(folded).results().forEach(at -> setOff(at.end(), insertions));
        StringBuilder masked = new StringBuilder().append(chars);
        insertions.descendingMap().forEach(masked::insert);
        return masked.toString();
    }

    private static void setOff(int atSign, NavigableMap<Integer, String> insertions) {
        insertions.merge(atSign, "⟦", String::concat);
        insertions.merge(atSign + 1, "⟧", String::concat);
    }

    private static boolean isLogin(String text, Matcher mailbox) {
        String before = text.substring(Math.max(0, mailbox.start() - LOGIN_LOOKBACK), mailbox.start());
        return ACCOUNT.matcher(mailbox.group()).matches()
                && BEFORE_LOGIN.matcher(before).find();
    }

    private static String tagOf(String contact) {
        byte[] secret = (TAG_KEY + contact).getBytes(StandardCharsets.UTF_8);
        return "⟦#" + UUID.nameUUIDFromBytes(secret).toString().substring(0, TAG_LENGTH) + "⟧";
    }

    private static void hide(char[] chars, int from, int to) {
        for (int i = from; i < to; i++) {
            if (Character.isLetterOrDigit(chars[i])) {
                chars[i] = MARK;
            }
        }
    }
}
