package io.github.approvalfsm.text;

import io.github.approvalfsm.text.Values.Shape;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the value of a label in a document or a file of settings. There it goes on to its closing quote or to the end of
 * its line, whatever signs it has.
 */
record WholeValue(CharSequence text, Line line, int labelAt, FileKind kind) {
    /** After {@code NAME=} and a space comes a command. */
    private static final String ASSIGN = "[`*]{0,3}+(?:=|(?:[ \t]{0,40}+:(?:\\*\\*(?= ))?|[ \t]{1,40}+=)[ \t]{0,40}+)";

    /** As in "${A}", "#{a}", "{{a}}", "%(a)s" and "%env(A)%". */
    private static final String VARIABLE = "\\S{0,200}?(?:\\$[({]|[#%]\\{|\\{[{%]|%\\w{0,9}+\\(\\w{1,80}+[:)])";

    /** As in "<yours>", "[a,b]", "!vault" and "*shared". */
    private static final String PLACEHOLDER_OR_YAML = "[<\\[{]\\S{0,200}[>\\]}]|[!&*|>][\\w+-]{0,80}+\\s";

    /** As in "C:\keys" and "secret/data". */
    private static final String PATH = "[A-Za-z]:\\\\|[a-z]{2,40}+[/\\\\][a-z]{2}";

    /** As in the connection string "a;Database=b". */
    private static final String FURTHER_SETTING = "\\S{0,200}?[;&,][A-Za-z_]{2,40}+=";

    private static final String START =
            "(?!" + String.join("|", VARIABLE, PLACEHOLDER_OR_YAML, PATH, FURTHER_SETTING) + ")";

    private static final String BEFORE_STRING = "[\"']?" + ASSIGN;
    private static final String AFTER_STRING = "(?=[\\s,}\\]])";

    /** The ways to write it, with the value in «». The pattern begins after the label, and a test runs each example. */
    enum Form {
        DOUBLE_QUOTES("password: \"«k'7,(z»\"", BEFORE_STRING + "\"" + START + "([^\\s\"]{3,200}+)\"" + AFTER_STRING),
        SINGLE_QUOTES("password = '«%k\"7,z%»'", BEFORE_STRING + "'" + START + "([^\\s']{3,200}+)'" + AFTER_STRING),
        CODE_SPAN("password `«k7,z...»`", "(?:" + ASSIGN + "| )`" + START + "([^\\s`]{3,200}+)`"),
        REST_OF_LINE(
                "password=«k'7,(z+»",
                ASSIGN + "(?![\"'`])" + START + "(\\S{3,200}?)[,;]?+(?=[ \t]{0,80}+\r?\n|[ \t]{1,80}+#)");

        final String example;
        private final Pattern pattern;

        Form(String example, String pattern) {
            this.example = example;
            this.pattern = Pattern.compile(pattern);
        }
    }

    /** Only the signs of a remark, a list or emphasis come before it, and it is no option. */
    private static final Pattern LINE_START = Pattern.compile("(?<=(?:^|\n)[ \t#*>+-]{0,60}(?:export )?)\\w");

    /** As in "token" and "api_token", unlike the package "jsonwebtoken" and the permission "id-token". */
    private static final Pattern NAME_OF_TOKEN = Pattern.compile("(?:.*[_.])?tokens?");

    /** A setting such as "allowed_keys" may hold a secret, or say where one is kept. */
    private static final Pattern ABOUT_SECRETS =
            Pattern.compile("(?!.*(?:pub|hash|sha|id$)).*(?:pass|secret|token|key|auth).*");

    /** A generated password such as "-hP]op0B" only looks like an option. */
    private static final Pattern STARTS_WITH_SIGN =
            Pattern.compile("(?=.*[A-Z])(?=.*[a-z])(?:[=:,]|[-.](?![-./]))[!-~]{7,}+");

    /** A document may quote source code, in which "user.pw", "read()" and "given)" are no literals. */
    private static final Pattern SOURCE_CODE = Pattern.compile("[\\w$]++(?:[.(\\[].*[\\w)\\](\\[{]|[)}\\].(]++)");

    /** Returns a match whose first group is a secret, if the word is its label. */
    Optional<MatchResult> find() {
        boolean isSure = isSure();
        if (!isSure
                && !(namesSetting()
                        && ABOUT_SECRETS.matcher(label().lowerCase()).matches())) {
            return Optional.empty();
        } else if (Sign.IN_PATH.end(text, label().start()) >= 0
                || Sign.NO_LABEL.stream().anyMatch(sign -> sign.end(text, label().start()) >= 0)) {
            return Optional.empty();
        }
        for (Form form : Form.values()) {
            Matcher value = form.pattern.matcher(text).region(label().end(), text.length());
            if (value.lookingAt() && fitsHere(form, value.group(1)) && isSecret(value.group(1), isSure)) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }

    private boolean isSure() {
        Label label = line.labelAt(labelAt);
        // In JSON, "token" may name a script.
        boolean isToken = label == Label.TOKEN
                && namesSetting()
                && !label().opensQuote()
                && NAME_OF_TOKEN.matcher(label().lowerCase()).matches();
        return isToken || (label.isSure() && !label().is(Vocabulary.ALSO_A_COMMAND));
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

    private static boolean isSecret(String value, boolean isSure) {
        boolean isLiteral =
                Values.isLiteral(value) || STARTS_WITH_SIGN.matcher(value).matches();
        boolean isGenerated = Shape.UNBROKEN.fits(value) && Values.isGenerated(value);
        return isLiteral && !Shape.ID_OF_KEY.fits(value) && (isSure || isGenerated);
    }

    private boolean namesSetting() {
        return kind == FileKind.SETTINGS && labelAt == 0;
    }

    private Word label() {
        return line.get(labelAt);
    }
}
