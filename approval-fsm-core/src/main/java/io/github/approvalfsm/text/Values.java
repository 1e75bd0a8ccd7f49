package io.github.approvalfsm.text;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a value ends, and whether it looks like a secret. No value takes in a line break or a quote. */
final class Values {
    /** How issuers start their tokens. The last two of the fourth row are Feishu's. */
    static final String PREFIXES = """
            ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- glcbt- ATBB ATATT CCIPAT_ bkua_ sqp_ squ_ sqa_
            sk-ant- sk-proj- sk- hf_ gsk_ xai- pplx- r8_ nvapi- tvly- lsv2_ pcsk_ AIza GOCSPX- ya29. dop_v1_ doo_v1_ dapi
            sbp_ pscale_pw_ pscale_tkn_ AVNS_ nfp_ pul- tskey- HRKU- npm_ pypi- dckr_pat_ rubygems_ AKCp glsa_ glc_ sntrys_
            NRAK- PMAK- AGE-SECRET-KEY- hvs. hvb. dp.pt. dp.st. xoxb- xoxp- xoxa- xoxs- xoxr- xapp- t-g u-g
            sk_live_ rk_live_ sk_test_ rk_test_ whsec_ shpat_ shpss_ sq0atp- xkeysib- SG. lin_api_ ntn_ figd_""";

    /** What a shell could run, or a program read as its next setting, if it follows an operator. */
    private static final String COMMAND =
            "(?:[$~*?({\\[/]|[\\w.-]{1,100}+=|(?:[A-Za-z_.-]{2,100}+\\d{0,9}+|[a-z\\d_.-]{2,100}+)(?![\\w@#!^%+]))";

    private static final String WITHOUT_COMMAND =
            "(?:[\\w+/.%~@#!^=*?:,(){}\\[\\]-]|\\$(?![({])|\\$\\((?=\\w{1,9}+[#@!^%+])|&(?![\\w.-]{0,60}+/)|[;|<>](?!"
                    + COMMAND + ")){8,200}+";

    /** An argument or a JSON string ends its last line with a quote. */
    static final String LINE_END = "(?='?\n|\"[,}])";

    static final String NO_CALL = "(?![A-Z]?[a-z_][a-z_.][\\w.]{0,80}+[(\\[](?!!)\\S{0,200}[)\\]])";
    private static final String HAS_DIGIT = "(?=[^\\s\"']{0,50}[\\d!])";
    private static final String NOT_IN_SENTENCE = "(?!(?<=[\"'])[^\\s\"']{1,100}+ )";

    /** The ways to write a value, which is in «» in each example. The first that fits says where the value ends. */
    enum Spelling {
        QUOTED(
                "'«open sesame»'",
                "(?<=[\"'])(?:[\\w\\p{L}\\p{M}+/.%~@#!^=*?:,\\p{Sc}-]|(?<![\"']) (?=[\\w\\p{L}])){1,200}+(?=[\"'])"),
        // The operators and brackets of these two stay in sight, and the pieces between them get a mark each.
        QUOTED_WITH_OPERATORS("'«k7(z&w);Q2x»'", "(?<=[\"'])" + HAS_DIGIT + WITHOUT_COMMAND + "(?=[\"'])"),
        REST_OF_LINE_WITH_OPERATORS(
                "A=«k7(z&Q2x»\n",
                "(?<=\\w=|\\w: |\\w [:=] |[:*] `|\\| |<td>|CDATA\\[)(?=[\\w@!])(?!base64:)" + NO_CALL + HAS_DIGIT
                        + "(?:[\\w+.%~@#!^=*?(){}\\[\\]-]|\\$(?![({])|&(?=[#*^%@!]|\\d++[\\s\"'<`])|[;&|:,](?!"
                        + COMMAND + ")){8,200}+"
                        + "(?<![;&|:,.(){}\\[\\]])(?=[;&|`\"']| ++[|#]|</|" + LINE_END + ")"),
        GROUPS_OF_FOUR(
                "MAIL_PASS=«abcd efgh ijkl mnop»\n",
                "[a-z]{4}(?: [a-z]{4}){3}(?=[\n\"'])(?<=[A-Z_]{4}=.{19}|\\.password=.{19})"),
        BARE(
                "«p@ss!».",
                NOT_IN_SENTENCE
                        + "(?>(?!#|\\d[\\s;,)\"']|[ubrN][\"']\\S)" // It is no remark, flag or prefix of a string.
                        + "[\\w+/.%~@#!^=*?\\p{Sc}-]{1,100}(?:(?<![.?])|(?<=\\w\\?|\\w\\.\\.)(?![.?])))"),
        LONG_AND_BARE("«" + "a1".repeat(60) + "»", NOT_IN_SENTENCE + "(?>[\\w+/.%~-]{98,}(?<!\\.)={0,2})"),
        // Chinese has no spaces, so its characters end a value unless they stand right after an assignment.
        OTHER_SCRIPTS(
                "A=«芝麻开门»",
                NOT_IN_SENTENCE + "(?:(?<=\\w=|\\w: )|(?!\\S{0,100}\\p{IsHan}))[\\w\\p{L}\\p{M}@#!^-]{4,100}+");

        final String example;
        final String pattern;

        Spelling(String example, String pattern) {
            this.example = example;
            this.pattern = pattern;
        }
    }

    /** What a whole value can look like. A test checks that each pattern matches its example. */
    enum Shape {
        // These stand for a secret, or say where it is kept.
        OPTION_OR_PATH("/etc/shadow", "(?![-.](?=\\w*\\d)(?=\\w*[A-Z])\\w{8,}+$)[-/.~=:,].*"),
        RELATIVE_PATH("projects/1/db", "[a-z]++(?:(?:/[\\w.-]++){2,20}|/[a-z_-]*+|/[\\w-]*+\\.[a-z.]++)"),
        LOCATION("vault:db", "(?:[a-z]++|[A-Z]):/.*|(?:env|file|arn|vault):.*|(?:process|import\\.meta)\\.env\\..*"),
        EXPANSION(
                "a-$NAME",
                "(?!\\$[a-z]{3,}+\\d{3})[$%]\\w++%?|.*(?:%[A-Za-z_]{2,}+%|\\$[A-Z_]{3,}+(?![a-z])).*|\\$(?:env:|\\{).*"),
        TEMPLATE("{user1}", "(?!.*\\(\\d)[\\w.%:-]*+[{\\[(]++[\\w.:-]*+[}\\])]++[\\w.:-]*+"),
        BLANKED("****", "[^\\p{L}\\d]++|[xX]++"),
        CONSTANT(
                "false",
                "(?i:true|false|yes|no|on|off|null|nil|none|undefined|always|never|required|optional|[yn]|\\d\\.\\d++)"),
        TYPE("string", "(?i:str|string|secretstr|bytes|bool|boolean|int|any)"),
        NAME_OF_SECRET(
                "db.password",
                "(?i:(?:[a-z]++\\.){1,6}pass(?:word|wd|phrase)?|(?:[a-z]++\\.){0,6}(?:token|key))|PASSWORD"),
        PLACEHOLDER("your_key", "(?i:your[_ -]\\D*)|[A-Za-z]{2,8}[_-]\\.*+"),
        PROMPT(
                "Enter a password",
                "(?=.* )(?i:.*\\b(?:pass(?:word|phrase|e)|(?:api|security|master) key|token)s?\\b.*)"),

        // These tell a reader something, and so stay in sight unless their label is sure and their place literal.
        HOST_OR_FILE("db1.example.com", "[\\w.@=-]*\\.(?:[A-Za-z]{2,15}|[a-z][a-z0-9]{1,3})"),
        ADDRESS("db1:5432", "(?:.*@)?\\d++\\.[\\d.]++|[\\w.-]*+:[\\d:]++"),
        COLOUR("#00ff00", "#\\p{XDigit}{6}"),
        SIGN_OR_SENTENCE("@user1", "[@*!^%?].*|.* .*"),
        // An older token of Vault is an "s", a dot and 24 characters.
        FIELD("args.pw2", "(?!s\\.[A-Za-z\\d]{24}$)[a-zA-Z_]++(?:\\.[a-zA-Z_]\\w{0,24}+){1,8}!?"),
        ASSIGNMENT("X=a1", "[A-Za-z_]\\w{0,9}=[a-z]\\w*+"),
        SNAKE_CASE("ec2_token_uri", "[a-z0-9]++(?:_[a-z]++){2,9}"),
        VARIABLE_OF_SECRET("AUTH0_SECRET", "[A-Z\\d_]*_(?:SECRET|KEY|TOKEN|PASSWORD)"),
        EXCLAMATION("missing!", "[a-z]{3,}(?:ed|ing)!"),
        ID_OF_KEY("pk_live_a1", "(?:AKIA|ASIA|LTAI|AKID|pk_live_|pk_test_).*"),
        PROGRAM_OR_FORMAT("sha256", "(?i:(?:python|pip|sqlite|base|sha|md|utf|u?int)-?\\d{1,3}(?:sum|array)?)"),

        // These are passwords more often than not.
        WELL_KNOWN_PASSWORD(
                "Admin@123",
                "(?i)(?:(?:admin|root|[a-z]{0,12}(?:secret|password)|(?:my)?pass|pwd|qwerty|welcome|changeme)[@_#!.-]?\\d{3,10}+"
                        + "|p(?:@[s$]{2}w[o0]|assw0)rd\\d*+|password\\d!|123456\\d{0,4}+|111111|666666|888888"
                        + "|(?-i:[A-Z][a-z]{2,12}+)(?:@\\d{3,4}+|1234\\d{0,4}+|123(?=[!@#$])))[!@#$]?"),

        STRONG("Hd7!m2Rw5", "(?!\\D*#\\d++$)(?=.*\\d)(?=.*[a-z])(?=.*[A-Z])(?=.*\\w[@#!]++\\w)[\\w@#!^*]{8,40}+"),

        ENDS_IN_PASS(
                "adminpass",
                "(?!by|com|sur|tres|over|under|multi|low|high|band|ask|get|ssh|no|set|reset|forgot|proxy|require)[a-z]{2,12}?\\d?(?:pass(?:word)?|pwd|secret)"),
        ONLY_A_PASSWORD("P@ssw0rd", "(?i)(?:p@[s$]{2}w[o0]rd|passw0rd|(?:password|qwerty)[@_#!.]?\\d{3})\\d*+[!@#$]?"),
        COUNTED("minio123", "[A-Za-z]{2,20}+[@_#.]?123(?:4(?:56?)?)?[!@#$*]?"),
        WITH_DIGIT_OR_SIGN("sunshine1", "\\d{3}|(?=.{4})(?:.*\\d.*|.*\\w[@#!$]\\w.*)"),

        // These help to read prose.
        ASCII_WORD("sun!", "[!-~]{2,100}+"),
        ADJECTIVE("encrypted", "[a-z-]{2,}(?:ed|ing|ly|able|ible|ive|ous|less)"),
        NAME_OF_CONSTANT("DB_USER", "[A-Z]++(?:_[A-Z]++){1,9}"),
        GAP_WITHIN_NAME(" ./", "(?s).*(?:[\\\\{<.]|\\$\\(|[^\"'`*\\s]/|\\s[\"'`*]*+/)"),
        GAP_THAT_ENDS_PROMPT(": ' ", ": *+[\"'] .*"),
        GAP_THAT_GOES_ON("://", "(?s)(?:[/\\\\{\\[(]|=|:[/\\\\]).*"),

        // These help to tell words from random text.
        NUMBERED_NAME("defaultToConfig2", "[a-z]{2,}+(?:[A-Z][a-z]++){2,9}\\d"),
        LETTERS("sun_shine", "(?![A-Z]{16}|(?=[a-z]{16}$).*[^aeiou]{5})[A-Za-z_.,:?*=-]++(?<!=)"),
        PASSPHRASE("maple-orbit-candle", "[A-Za-z]++(?:-[A-Za-z]++){2,20}"),
        UNBROKEN("0a1b2c3d4e5f6a7b", "[A-Za-z0-9]{16,}+|(?:\\p{XDigit}{4}-){4}\\p{XDigit}{12}"),
        NAME_WITH_HASH("app-tls-7d9f8b", "[a-z]{2,}+[-_][a-z]{2,}+[-_][a-z0-9_-]++"),
        JUMP("k2", "[a-z](?=[A-Z\\d])|[A-Z](?=\\d)|\\d(?=[A-Za-z])"),
        FEISHU_DOCUMENT("Rk7WbT2mXoQ9vHxLp4NcZs8Dnfe", "[A-Za-z0-9]{27}"),
        PATH_IN_BASE64_LETTERS("/Users/Bob", "(?:/*+(?:[a-z]{3,}+|[A-Z][a-z]{4,}+)/|/++[a-z0-9]++/|.*///).*"),
        BASE64("FAk3E/fAk3+FAk3E", "(?=.*(?:[A-Z]{2}|\\+))(?=.*[a-z])[A-Za-z0-9+/%]{16,}+=*+"),
        BOTH_CASES("aB3d", "(?![A-Z]?[a-z]++\\d*+$)(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9+]++"),
        NO_OPERATOR("a1!b", "[^&;|<>(){}\\[\\]`\"']++");

        final String example;
        final Pattern pattern;

        Shape(String example, String pattern) {
            this.example = example;
            this.pattern = Pattern.compile(pattern);
        }

        boolean fits(String value) {
            return pattern.matcher(value).matches();
        }
    }

    private static final Set<Shape> REFERENCES = EnumSet.range(Shape.OPTION_OR_PATH, Shape.PROMPT);
    private static final Set<Shape> NAMES = EnumSet.range(Shape.HOST_OR_FILE, Shape.PROGRAM_OR_FORMAT);

    /**
     * The lengths of an AWS secret key, and of a full line of a private key in its usual formats. Such a line is one shorter
     * if it starts with a plus, which is read as a diff's sign.
     */
    private static final Set<Integer> KEY_LENGTHS = Set.of(40, 63, 64, 69, 70, 75, 76);

    /** The shortest value that can be told from a name by its looks. */
    static final int LONG = 16;

    static final String VARIABLE = "(?:\\$(?![a-z]{3,}+\\d{3})(?:env:|\\{)?\\w++}?|%\\w++%)";
    /** What may follow a value. Anything else makes it part of a path, a host, a glob, a call or a longer word. */
    static final String FREE =
            "(?!(?<=-)>)[\"']{0,3}+(?:[\\s;|&<>)`,}\\]，；、（）！‹\\p{IsHan}]|/>|[.。?](?![\\w$])|:\\s|[:(]\\p{IsHan})";

    private static final String DINGTALK_SECRET = "SEC(?=\\p{XDigit}{64})";
    private static final String JSON_TOKEN = "eyJ(?=[\\w-]{8,500}+\\.eyJ|hIjoi)"; // A JWT, or a Cloudflare tunnel's.
    static final Pattern PREFIX = Pattern.compile(
            String.join("|", PREFIXES.replace(".", "\\.").replaceAll("\\s", "|"), DINGTALK_SECRET, JSON_TOKEN));
    private static final Pattern ISSUED =
            Pattern.compile("(?>" + PREFIX + ")([\\w-]{16,}+(?:\\.[\\w-]++){0,3}+(?:=\\w*+)?)(?=" + FREE + ")");

    private Values() {}

    /** Matches a variable, or a value in any {@link Spelling}, that {@code follower} comes after. */
    static String before(String follower) {
        String spellings =
                Arrays.stream(Spelling.values()).map(row -> row.pattern).collect(joining("|"));
        return "(?:%s|%s)(?=[\"']?+(?:%s))".formatted(VARIABLE, spellings, follower);
    }

    /** Returns the end of the issued token that starts at {@code start}, or -1. */
    static int endOfIssued(CharSequence text, int start) {
        Matcher token = ISSUED.matcher(text).region(start, text.length());
        return token.lookingAt() && isGenerated(token.group(1)) && !isName("x" + token.group(1)) ? token.end() : -1;
    }

    /** {@code isLiteral} says that no variable, type or prose can stand in the value's place. */
    static boolean isSecret(Label label, String value, boolean isLiteral) {
        if (label == Label.PIN) {
            return value.matches("\\d{4,8}");
        } else if (label == Label.SEGMENT || (isBase64(value) && isGenerated(value))) {
            return isGenerated(value);
        } else if (isReference(value)) {
            return false;
        }
        boolean isSure = label.isSure();
        if (Shape.WELL_KNOWN_PASSWORD.fits(value) || (label == Label.TOKEN && Shape.ENDS_IN_PASS.fits(value))) {
            return true;
        }
        if (isSure && (isLiteral || Shape.PASSPHRASE.fits(value) || value.matches("\\d{3,}+"))) {
            return true;
        }
        if (!isSure && !isLiteral && Shape.NUMBERED_NAME.fits(value)) {
            return false;
        }
        if (value.chars().anyMatch(c -> c > '~')) {
            return isSure && value.chars().anyMatch(Character::isDigit);
        }
        boolean mayBeToken = (label == Label.TOKEN || value.contains("!"))
                && value.length() >= 6
                && value.chars().anyMatch(Character::isLetter);
        return value.length() > 3 && !isName(value) && ((isSure || mayBeToken) ? !isWords(value) : isGenerated(value));
    }

    private static boolean isReference(String value) {
        return REFERENCES.stream().anyMatch(shape -> shape.fits(value));
    }

    /** It is in ASCII, and is no path, variable, constant or placeholder. */
    static boolean isLiteral(String value) {
        return value.chars().allMatch(c -> c <= '~') && !isReference(value);
    }

    /** A value such as "neo4j" or "1234" may be a password in one place and a name in the next. */
    static boolean isUnlikeName(String value) {
        return isGenerated(value) || (Shape.WITH_DIGIT_OR_SIGN.fits(value) && !value.matches("[a-z\\d_.-]++"));
    }

    static boolean isName(String value) {
        return NAMES.stream().anyMatch(shape -> shape.fits(value)) || (value.contains("/") && !isBase64(value));
    }

    /** Letters count as words unless they have too many humps or too few vowels for any language. */
    private static boolean isWords(String value) {
        int length = value.length();
        return Shape.LETTERS.fits(value)
                && (length < 12 || (jumps(value) * 5 <= length && count(value, "aeiouyAEIOUY_.") * 5 >= length));
    }

    /** Unbroken or jumbled: nobody names a command or a host like that. */
    static boolean isGenerated(String value) {
        if (value.length() < LONG || isWords(value)) {
            return value.length() >= 10 && jumps(value) * 2 >= value.length();
        }
        return Shape.UNBROKEN.pattern.matcher(value).results().anyMatch(run -> count(run.group(), "0123456789") >= 3)
                || (!Shape.NAME_WITH_HASH.fits(value) && jumps(value) * 5 >= value.length())
                || value.matches("[A-Z]{24,}+")
                || isBase64(value);
    }

    /** A slash is in the base64 alphabet. Nearly all random text has two capitals in a row or a plus, and a path neither. */
    static boolean isBase64(String value) {
        if (isJumbledAtKeyLength(value)) {
            return true;
        }
        return value.length() >= 24
                && Shape.BASE64.fits(value)
                && !Shape.PATH_IN_BASE64_LETTERS.fits(value)
                && value.chars().filter(Character::isUpperCase).count() * 5 >= value.length()
                && jumps(value) * 6 >= value.length();
    }

    /** One random key in a few hundred starts like a path, but no ordinary path has a key's exact length and jumble. */
    private static boolean isJumbledAtKeyLength(String value) {
        return KEY_LENGTHS.contains(value.length())
                && Shape.BASE64.fits(value)
                && count(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") >= 5
                && jumps(value) >= 6;
    }

    private static long count(String value, String characters) {
        return value.chars().filter(c -> characters.indexOf(c) >= 0).count();
    }

    /** Counts the steps between small letters, capitals and digits, but not the one after a word's capital. */
    private static long jumps(String value) {
        return Shape.JUMP.pattern.matcher(value).results().count();
    }
}
