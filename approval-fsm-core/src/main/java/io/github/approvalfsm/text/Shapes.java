package io.github.approvalfsm.text;

import java.util.regex.Pattern;

/** The shapes of issued tokens, and how a secret's looks differ from those of a word, a host or a path. */
final class Shapes {
    /** The shortest value that can be told from a name by its looks. */
    static final int LONG = 16;

    /** How issuers start their tokens. */
    static final Pattern PREFIX = Pattern.compile(String.join(
            "|",
            "gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt|cbt)-|ATBB|ATATT|CCIPAT_|bkua_|sq[pua]_",
            "sk-ant-|sk-proj-|sk-|hf_|gsk_|xai-|pplx-|r8_|nvapi-|tvly-|lsv2_|pcsk_",
            "AIza|GOCSPX-|ya29\\.|do[po]_v1_|dapi|sbp_|pscale_pw_|pscale_tkn_|AVNS_|nfp_|pul-|tskey-|HRKU-",
            "npm_|pypi-|dckr_pat_|rubygems_|AKCp|glsa_|glc_|sntrys_|NRAK-|PMAK-|SEC(?=\\p{XDigit}{64})",
            "AGE-SECRET-KEY-|hv[sb]\\.|dp\\.[ps]t\\.|xox[bpasr]-|xapp-|[tu]-g", // The last is Feishu's.
            "[sr]k_live_|[sr]k_test_|whsec_|shpat_|shpss_|sq0atp-|xkeysib-|SG\\.|lin_api_|ntn_|figd_",
            "eyJ(?=[\\w-]{8,500}+\\.eyJ|hIjoi)")); // A JSON Web Token, and a Cloudflare tunnel's.

    static final Pattern BODY = Pattern.compile("[\\w-]++(?:\\.[\\w-]++){0,3}+(?:=\\w*+)?");

    /** What tells a reader something, and so stays in sight whatever labels it. */
    private static final Pattern NO_SECRET = Pattern.compile(String.join(
            "|",
            "[\\w.@=-]*\\.(?:[A-Za-z]{2,15}|[a-z][a-z0-9]{1,3})", // A host or a file.
            "(?:.*@)?\\d++\\.[\\d.]++|[\\w.-]*+:[\\d:]++|#\\p{XDigit}{6}", // An address, a port or a colour.
            "[-/.@=~%$*?:,^].*|.*(?:%[A-Za-z_]{2,}+%|\\$[A-Z_]{3,}+(?![a-z])).*", // An option, a path or a variable.
            "[a-z_]++(?:\\.[a-zA-Z_]\\w{0,14}+){1,8}|[A-Za-z_]\\w{0,9}=[a-z]\\w*+", // A field or an assignment.
            "(?:AKIA|ASIA|LTAI|AKID|pk_live_|pk_test_)\\w++", // The public half of a key.
            "(?i:(?:python|pip|bzip|sqlite|base|sha|md|utf|u?int)-?\\d{1,3}(?:sum|array)?|e2fsck|mke2fs|ip6tables)"));

    private static final Pattern WORDS =
            Pattern.compile("(?![A-Z]{16}|(?=[a-z]{16}$).*[^aeiou]{5})[A-Za-z_.,:?*=-]++(?<!=)");
    private static final Pattern UNBROKEN = Pattern.compile("[A-Za-z0-9]{16,}+|(?:\\p{XDigit}{4}-){4}\\p{XDigit}{12}");
    private static final Pattern NAME_WITH_HASH = Pattern.compile("[a-z]{2,}+[-_][a-z]{2,}+[-_][a-z0-9_-]++");
    /** A step between small letters, capitals and digits, but not the one after a word's capital. */
    private static final Pattern JUMP = Pattern.compile("[a-z](?=[A-Z\\d])|[A-Z](?=\\d)|\\d(?=[A-Za-z])");
    /** Nearly all random text has two capitals in a row or a plus, and a path in camel case has neither. */
    private static final Pattern BASE64 = Pattern.compile("(?!/*+(?:[a-z]{3,}+|[A-Z][a-z]{4,}+)/|/++[a-z0-9]++/|.*///)"
            + "(?=.*(?:[A-Z]{2}|\\+))(?=.*[a-z])[A-Za-z0-9+/%]{16,}+=*+");

    static boolean isNoSecret(String value) {
        return NO_SECRET.matcher(value).matches() || (value.contains("/") && !isBase64(value));
    }

    /** Letters count as words unless they have too many humps or too few vowels for any language. */
    static boolean isWords(String value) {
        int length = value.length();
        return WORDS.matcher(value).matches()
                && (length < 12
                        || value.chars().distinct().count() < 6
                        || (jumps(value) * 5 <= length && count(value, "aeiouyAEIOUY_.") * 5 >= length));
    }

    /** Long, and either unbroken or jumbled: nobody names a command or a host like that. */
    static boolean isGenerated(String value) {
        if (value.length() < LONG || isWords(value)) {
            return false;
        }
        return UNBROKEN.matcher(value).results().anyMatch(run -> count(run.group(), "0123456789") >= 3)
                || (!NAME_WITH_HASH.matcher(value).matches() && jumps(value) * 5 >= value.length())
                || (value.length() >= 2 * LONG && isBase64(value));
    }

    /** A slash is in the base64 alphabet, so this has to tell a key from a path. */
    static boolean isBase64(String value) {
        long capitals = value.chars().filter(Character::isUpperCase).count();
        return BASE64.matcher(value).matches() && capitals * 5 >= value.length() && jumps(value) * 6 >= value.length();
    }

    private static long count(String value, String characters) {
        return value.chars().filter(c -> characters.indexOf(c) >= 0).count();
    }

    private static long jumps(String value) {
        return JUMP.matcher(value).results().count();
    }
}
