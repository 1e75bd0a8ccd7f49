package io.github.approvalfsm.text;

import java.util.regex.Pattern;

/**
 * What a password generator makes: letters, digits and any signs, with no word among them. Anyone can put such noise
 * around a command, so its operators stay in sight, and so does a piece after one that could run.
 */
final class Noise {
    /** Anything in ASCII but a space, a quote and a backslash. */
    private static final String CHARACTER = "[!#-&(-\\[\\]-~]";

    /** A sign that neither a name nor base64 has. */
    private static final String SIGN = "[!#&*;<>?@^|~()\\[\\]{}`]";

    /** Goes on to a step that names seldom take, as in "xK7", "KZq", "7k" and "k#z", unlike "userName" and "userID". */
    private static final String TO_ODD_STEP = "(?>" + CHARACTER + "{0,60}?(?:"
            + "(?:[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z])|\\d(?=[A-Za-z]))(?!.[a-z]{2}|ID)|\\w(?=[!#%&*?@^~;|]\\w)))";

    private static final String LIKE_PATH_OR_OPTION = "[.~]{0,2}/|--|[a-z]{2,20}+:";
    private static final String SUBSTITUTION = "\\$[({]";
    private static final String WORD_PATH_OR_PARAMETER = "[a-z]{8}|[A-Z]{8}|/[a-z]{3}|&[a-z][A-Za-z_.-]{0,60}+=";

    /** It has two odd steps. It also has a sign, or starts with an equals sign. */
    private static final String WITHOUT_SPACES =
            "(?!" + LIKE_PATH_OR_OPTION + ")(?==|" + CHARACTER + "{0,60}?" + SIGN + ")"
                    + "(?=" + TO_ODD_STEP + "{2})"
                    + "(?:(?!" + SUBSTITUTION + "|" + WORD_PATH_OR_PARAMETER + ")" + CHARACTER + "){10,200}+";

    /** It has four signs. It may have three spaces, but no option or path after one. */
    private static final String WITH_MANY_SIGNS =
            "(?=[^\"'\n]{0,60}?[a-z][A-Z])(?!(?:[^\"'\n ]{0,200}+ ){4})(?=(?>[^\"'\n]{0,60}?(?:%|" + SIGN + ")){4})"
                    + "(?:(?!" + SUBSTITUTION + "|[a-z]{6}|[A-Z]{7})(?:" + CHARACTER + "| (?![-/~][a-z]{2}))){40,200}+";

    private static final String OPENED = "(?<=[\"'])";
    private static final String CLOSED = "(?=[\"'])(?=" + Values.FREE + ")";

    /** The ways to write noise, which is in «» in each example. Only the first is unlike any name or source code. */
    enum Form {
        LONG_STRING("'«x]7K|Q2 Zm+9P;p4V<tL}n8W#cY~b3H d6J!s1F=»'", false, OPENED + WITH_MANY_SIGNS + CLOSED),
        STRING("'«-hP]op0(4B7oFY»'", true, OPENED + WITHOUT_SPACES + CLOSED),
        // Without quotes, a comma starts the next setting, and a semicolon at the end closes a statement.
        REST_OF_LINE(
                "A=«%Gx*k5=Q:J7z»\n",
                true,
                "(?<=\\w=|\\w: |\\w [:=] )(?!`|\\S{0,200}?(?:,|->))" + Values.NO_CALL + WITHOUT_SPACES
                        + "(?<!;)(?= ++#|" + Values.LINE_END + ")");

        final String example;
        final boolean needsSureLabel;
        final Pattern pattern;

        Form(String example, boolean needsSureLabel, String pattern) {
            this.example = example;
            this.needsSureLabel = needsSureLabel;
            this.pattern = Pattern.compile(pattern);
        }
    }

    /** What ends in an operator after which a shell expects a command or a file. A bracket or a quote only goes on with the word. */
    private static final Pattern BEFORE_COMMAND = Pattern.compile(".*[;&|<>()`][\\[\\]{}\"']*+");

    /** A path, a variable or a word of letters comes first, or a word in lower case stands anywhere. */
    private static final Pattern PROGRAM = Pattern.compile(
            " *+(?:[./~$]|[a-z]{3,}+/|[A-Za-z_.-]{2,}+\\d*+(?: |$)).*|(?:.* )?[a-z\\d./~_*?$-]{2,}+(?: .*)?");

    /** It has a file's extension, or like "A=reboot" and "reboo*" it has a bit of a word and no odd step. */
    private static final Pattern NAME = Pattern.compile(".*\\.[a-z]{2,4}|(?!" + TO_ODD_STEP + ").*[a-z]{2}.*");

    private Noise() {}

    /** Returns where the noise ends that starts at {@code start} after such a label, or -1. */
    static int end(Label label, CharSequence text, int start) {
        for (Form form : Form.values()) {
            int end = form.needsSureLabel && !label.isSure() ? -1 : Unescaped.end(form.pattern, text, start);
            if (end > 0) {
                return end;
            }
        }
        return -1;
    }

    /** Returns whether a shell could run a {@code piece} of noise between two operators, or write to it. */
    static boolean mayRun(CharSequence before, String piece) {
        return BEFORE_COMMAND.matcher(before).matches()
                && (PROGRAM.matcher(piece).matches() || NAME.matcher(piece).matches());
    }
}
