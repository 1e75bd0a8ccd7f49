package io.github.approvalfsm.text;

import io.github.approvalfsm.text.Values.Shape;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the value of a label in a document or a file of settings. There it goes on to its closing quote or to the end of
 * its line, whatever signs it has.
 */
record WholeValue(CharSequence text, Line line, int labelAt, FileKind kind) {
    private static final String ASSIGN = "[`*]{0,3}+[ \t]{0,40}+(?:=|:(?:\\*\\*(?= ))?)[ \t]{0,40}+";

    private static final String BEFORE_STRING = "[\"']?" + ASSIGN;
    private static final String AFTER_STRING = "(?=[\\s,}\\]])";

    /** The ways to write it, with the value in «». The pattern begins after the label, and a test runs each example. */
    enum Form {
        DOUBLE_QUOTES("password: \"«k'7,(z»\"", BEFORE_STRING + "\"([^\\s\"]{3,200}+)\"" + AFTER_STRING),
        SINGLE_QUOTES("password = '«%k\"7,z%»'", BEFORE_STRING + "'([^\\s']{3,200}+)'" + AFTER_STRING),
        CODE_SPAN("password `«k7,z...»`", "(?:" + ASSIGN + "| )`([^\\s`]{3,200}+)`"),
        REST_OF_LINE("password=«k'7,(z+»", ASSIGN + "(?![\"'`])(\\S{3,200}?)[,;]?+(?=[ \t]{0,80}+\r?\n|[ \t]{1,80}+#)");

        final String example;
        private final Pattern pattern;

        Form(String example, String pattern) {
            this.example = example;
            this.pattern = Pattern.compile(pattern);
        }
    }

    /** What stands for a secret, or is more than one. Each pattern fits the start of its example, and a test tries that. */
    enum Other {
        VARIABLE("a-${NAME}", ".*(?:\\$\\(|\\$\\w*+\\{|[#%]\\{|\\{[{%])"),
        PARAMETER("%env(NAME)%", ".*%\\w{0,9}+\\(\\w++[:)]"),
        FIELD_OR_CALL("var.db_pass", "@?[a-z_]{2,}+(?:\\.[a-z_]{2}|\\()"),
        PLACEHOLDER_OR_LIST("<yours>", "[<\\[{].*[>\\]}]"),
        TAG_OR_ALIAS_OF_YAML("*shared", "[!&*|>][\\w+-]*+$"),
        PATH("C:\\secrets\\db.txt", "[A-Za-z]:\\\\|[a-z]{2,}+[/\\\\][a-z]{2}"),
        ADDRESS("ref+vault://shop#/pw", ".*://"),
        VERSION(">=4.0.0", "[~^<>=]*+\\d++(?:\\.\\d++){2}"),
        FURTHER_SETTING("a;Database=shop", ".*[;&,][A-Za-z_]{2,}+=");

        final String example;
        private final Pattern pattern;

        Other(String example, String pattern) {
            this.example = example;
            this.pattern = Pattern.compile(pattern);
        }

        boolean fits(String value) {
            return pattern.matcher(value).lookingAt();
        }
    }

    /** Only the signs of a remark, a list or emphasis come before it, and it is no option. */
    private static final Pattern LINE_START = Pattern.compile("(?<=(?:^|\n)[ \t#*>+-]{0,60}(?:export )?)\\w");

    /** As in "token" and "api_token", unlike the package "jsonwebtoken" and the permission "id-token". */
    private static final Pattern NAME_OF_TOKEN = Pattern.compile("(?:.*[_.])?tokens?");

    /** A shorter value of a token's setting is often a switch or a type. */
    private static final int SHORTEST_TOKEN = 10;

    /** A generated password such as "-hP]op0B" only looks like an option. */
    private static final Pattern STARTS_WITH_SIGN =
            Pattern.compile("(?=.*[A-Z])(?=.*[a-z])(?:[=:,]|[-.](?![-./]))[!-~]{7,}+");

    /** A document may quote source code, in which "user.pw", "read()" and "given)" are no literals. */
    private static final Pattern SOURCE_CODE = Pattern.compile("[\\w$]++(?:[.(\\[].*[\\w)\\](\\[{]|[)}\\].(]++)");

    /** Returns a match whose first group is a secret, if the word is its label. */
    Optional<MatchResult> find() {
        if (!(isSure() || namesToken() || namesKeys())
                || mayStartCommand()
                || Sign.IN_PATH.end(text, label().start()) >= 0
                || Sign.isNoLabel(text, label().start())) {
            return Optional.empty();
        }
        for (Form form : Form.values()) {
            Matcher value = form.pattern.matcher(text).region(label().end(), text.length());
            if (value.lookingAt() && fitsHere(form, value.group(1)) && isSecret(value.group(1))) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }

    /** To a shell, what follows {@code NAME=} and a space is a command. */
    private boolean mayStartCommand() {
        return kind == FileKind.SETTINGS_NEAR_SHELL
                && line.get(labelAt + 1).gap().matches("(?s)=\\s.*");
    }

    private boolean isSure() {
        return line.labelAt(labelAt).isSure() && !label().is(Vocabulary.ALSO_A_COMMAND);
    }

    /** In JSON, "token" may name a script. */
    private boolean namesToken() {
        return namesSetting()
                && line.labelAt(labelAt) == Label.TOKEN
                && !label().opensQuote()
                && NAME_OF_TOKEN.matcher(label().lowerCase()).matches();
    }

    private boolean namesKeys() {
        return namesSetting()
                && label().lowerCase().endsWith("_keys")
                && !label().lowerCase().contains("pub");
    }

    private boolean fitsHere(Form form, String value) {
        return switch (form) {
            case DOUBLE_QUOTES, SINGLE_QUOTES -> true;
            case CODE_SPAN -> kind == FileKind.DOCUMENT; // Elsewhere, backticks run what they hold.
            case REST_OF_LINE ->
                kind == FileKind.DOCUMENT
                        ? (beginsLine() || line.get(labelAt + 1).gap().contains(": "))
                                && !SOURCE_CODE.matcher(value).matches()
                        : beginsLine();
        };
    }

    /** Further on in a line, or in a string, the rest of the line holds more than the value. */
    private boolean beginsLine() {
        return Unescaped.end(LINE_START, text, label().start()) >= 0;
    }

    private boolean isSecret(String value) {
        boolean isLiteral =
                Values.isLiteral(value) || STARTS_WITH_SIGN.matcher(value).matches();
        if (!isLiteral
                || Shape.ID_OF_KEY.fits(value)
                || Arrays.stream(Other.values()).anyMatch(row -> row.fits(value))) {
            return false;
        }
        return isSure()
                || (namesToken()
                        ? value.length() >= SHORTEST_TOKEN || value.matches("\\d{6,}+")
                        : Shape.UNBROKEN.fits(value) && Values.isGenerated(value));
    }

    private boolean namesSetting() {
        return kind.hasSettings() && labelAt == 0;
    }

    private Word label() {
        return line.get(labelAt);
    }
}
