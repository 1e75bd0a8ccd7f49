package io.github.approvalfsm.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a value ends, and whether it looks like a secret. No value takes in a line break, a quote or an operator. */
final class Values {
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

    /** The shortest value that can be told from a name by its looks. */
    static final int LONG = 16;

    static final String VARIABLE = "(?:\\$(?:env:|\\{)?\\w++}?|%\\w++%)";
    /** Anything else after a value makes it part of a path, a host, a glob, a call or a longer word. */
    static final String FREE = "(?!(?<=-)>)[\"']{0,3}+(?:[\\s;|&<>)`,}\\]，；、）！‹\\p{IsHan}]|/>|[.。?](?![\\w$])|:\\s)";

    private static final Pattern ISSUED =
            Pattern.compile("(?>" + PREFIX + ")([\\w-]{16,}+(?:\\.[\\w-]++){0,3}+(?:=\\w*+)?)(?=" + FREE + ")");

    /** What stands for a secret, or says where it is kept. */
    private static final Pattern REFERENCE = Pattern.compile(String.join(
            "|",
            "(?![-.](?=\\w*\\d)(?=\\w*[A-Z])\\w{8,}+$)[-/.~=:,].*", // An option or a path.
            "[$%]\\w++%?|.*(?:%[A-Za-z_]{2,}+%|\\$[A-Z_]{3,}+(?![a-z])).*|\\$(?:env:|\\{).*|[^\\p{L}\\d]++|[xX]++",
            "(?:[a-z]++|[A-Z]):/.*|[a-z]++(?:/[\\w.-]++){2,20}|(?:env|file|arn|vault):.*",
            "(?i:true|false|null|none|undefined|always|never|required|optional|string|bytes|boolean|\\d\\.\\d++)",
            "(?i:(?:[a-z]++\\.){0,6}(?:password|passwd|passphrase|pass|token|key)|your[_ -].*)",
            "(?=.* )(?i:.*\\b(?:pass(?:word|phrase|e)|api key|token)s?\\b.*)"));

    /** What tells a reader something, and so stays in sight unless its label is sure. */
    private static final Pattern NAME = Pattern.compile(String.join(
            "|",
            "[\\w.@=-]*\\.(?:[A-Za-z]{2,15}|[a-z][a-z0-9]{1,3})", // A host or a file.
            "(?:.*@)?\\d++\\.[\\d.]++|[\\w.-]*+:[\\d:]++|#\\p{XDigit}{6}|[@*!^%?].*|.* .*", // An address or a sign.
            "[a-zA-Z_]++(?:\\.[a-zA-Z_]\\w{0,24}+){1,8}|[A-Za-z_]\\w{0,9}=[a-z]\\w*+", // A field or an assignment.
            "[a-z0-9]++(?:_[a-z]++){2,9}|(?:AKIA|ASIA|LTAI|AKID|pk_live_|pk_test_).*", // A variable, or a key's id.
            "(?i:(?:python|pip|sqlite|base|sha|md|utf|u?int)-?\\d{1,3}(?:sum|array)?)"));

    private static final Pattern FEISHU_DOCUMENT = Pattern.compile("[A-Za-z0-9]{27}");
    private static final Pattern WORDS =
            Pattern.compile("(?![A-Z]{16}|(?=[a-z]{16}$).*[^aeiou]{5})[A-Za-z_.,:?*=-]++(?<!=)");
    private static final Pattern PASSPHRASE = Pattern.compile("[A-Za-z]++(?:-[A-Za-z]++){2,20}");
    private static final Pattern UNBROKEN = Pattern.compile("[A-Za-z0-9]{16,}+|(?:\\p{XDigit}{4}-){4}\\p{XDigit}{12}");
    private static final Pattern NAME_WITH_HASH = Pattern.compile("[a-z]{2,}+[-_][a-z]{2,}+[-_][a-z0-9_-]++");
    /** A step between small letters, capitals and digits, but not the one after a word's capital. */
    private static final Pattern JUMP = Pattern.compile("[a-z](?=[A-Z\\d])|[A-Z](?=\\d)|\\d(?=[A-Za-z])");
    /** Nearly all random text has two capitals in a row or a plus, and a path in camel case has neither. */
    private static final Pattern BASE64 = Pattern.compile("(?!/*+(?:[a-z]{3,}+|[A-Z][a-z]{4,}+)/|/++[a-z0-9]++/|.*///)"
            + "(?=.*(?:[A-Z]{2}|\\+))(?=.*[a-z])[A-Za-z0-9+/%]{16,}+=*+");

    private Values() {}

    /** Matches a value that {@code follower} comes after. Only between quotes may it have a comma or a space. */
    static String before(String follower) {
        String quoted = "(?<=[\"'])(?:[\\w\\p{L}\\p{M}+/.%~@#!^=*?:,$-]|(?<![\"']) (?=[\\w\\p{L}])){4,200}+(?=[\"'])";
        String notInSentence = "(?!(?<=[\"'])[^\\s\"']{1,100}+ )";
        String bare = "(?>(?!#)[\\w+/.%~@#!^=*?$-]{4,100}(?<![.?]))|(?>[\\w+/.%~-]{98,}(?<!\\.)={0,2})";
        // Chinese has no spaces, so its characters end a value unless they stand right after an assignment.
        String otherScripts = "(?:(?<=\\w=|\\w: )|(?!\\S{0,100}\\p{IsHan}))[\\w\\p{L}\\p{M}@#!^-]{4,100}+";
        return "(?:%s|%s|%s(?:%s|%s))(?=[\"']?+(?:%s))"
                .formatted(VARIABLE, quoted, notInSentence, bare, otherScripts, follower);
    }

    /** Returns the end of the issued token that starts at {@code start}, or -1. */
    static int endOfIssued(CharSequence text, int start) {
        Matcher token = ISSUED.matcher(text).region(start, text.length());
        return token.lookingAt() && isGenerated(token.group(1)) && !isName("x" + token.group(1)) ? token.end() : -1;
    }

    static boolean isSecret(Label label, String value, boolean isLiteral) {
        if (label == Label.SEGMENT || isBase64(value)) {
            return isGenerated(value);
        } else if (REFERENCE.matcher(value).matches()) {
            return false;
        }
        boolean isSure = label == Label.PASSWORD || label == Label.SECRET;
        if (isSure && (isLiteral || PASSPHRASE.matcher(value).matches())) {
            return true;
        }
        if (value.chars().anyMatch(c -> c > '~')) {
            return isSure && value.chars().anyMatch(Character::isDigit);
        }
        boolean mayBeToken = (label == Label.TOKEN || value.contains("!"))
                && value.length() >= 6
                && value.chars().anyMatch(Character::isLetter);
        return !isName(value) && ((isSure || mayBeToken) ? !isWords(value) : isGenerated(value));
    }

    /** Feishu calls the id of a document a token, though not in the capitals of the environment. */
    static boolean isDocument(String label, String value) {
        return label.endsWith("oken") && FEISHU_DOCUMENT.matcher(value).matches();
    }

    private static boolean isName(String value) {
        return NAME.matcher(value).matches() || (value.contains("/") && !isBase64(value));
    }

    /** Letters count as words unless they have too many humps or too few vowels for any language. */
    private static boolean isWords(String value) {
        int length = value.length();
        return WORDS.matcher(value).matches()
                && (length < 12 || (jumps(value) * 5 <= length && count(value, "aeiouyAEIOUY_.") * 5 >= length));
    }

    /** Unbroken or jumbled: nobody names a command or a host like that. */
    static boolean isGenerated(String value) {
        if (value.length() < LONG || isWords(value)) {
            return value.length() >= 10 && jumps(value) * 2 >= value.length();
        }
        return UNBROKEN.matcher(value).results().anyMatch(run -> count(run.group(), "0123456789") >= 3)
                || (!NAME_WITH_HASH.matcher(value).matches() && jumps(value) * 5 >= value.length())
                || isBase64(value);
    }

    /** A slash is in the base64 alphabet, so this has to tell a key from a path. */
    static boolean isBase64(String value) {
        long capitals = value.chars().filter(Character::isUpperCase).count();
        return value.length() >= 24
                && BASE64.matcher(value).matches()
                && capitals * 5 >= value.length()
                && jumps(value) * 6 >= value.length();
    }

    private static long count(String value, String characters) {
        return value.chars().filter(c -> characters.indexOf(c) >= 0).count();
    }

    private static long jumps(String value) {
        return JUMP.matcher(value).results().count();
    }
}
