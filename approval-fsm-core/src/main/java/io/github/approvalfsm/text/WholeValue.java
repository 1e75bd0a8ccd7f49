package io.github.approvalfsm.text;

import io.github.approvalfsm.text.Values.Shape;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * In a document or a file of settings, a sure label's value goes on to its closing quote or to the end of its line,
 * whatever signs it has. Nothing has to be guessed from its looks.
 */
final class WholeValue {
    private static final String ASSIGN = "[\"'`*]{0,3}+[ \t]{0,40}+[:=](?:\\*\\*(?= ))?[ \t]{0,40}+";

    /** A variable, a template, a list, or a tag, an alias or a block of YAML. */
    private static final String REFERENCE =
            "\\S{0,200}?(?:\\$[({]|[#%]\\{|%\\(\\w++\\)|\\{[{%])|[<\\[{]\\S{0,200}[>\\]}]|[!&*|>][\\w+-]{0,80}+\\s";

    /** As in a connection string or a query. */
    private static final String FURTHER_SETTING = "\\S{0,200}?[;&,][A-Za-z_]{2,40}+=";

    /** A document may quote source code, in which such a value is a field, a call or an argument. */
    private static final Pattern SOURCE_CODE = Pattern.compile("[\\w$]++(?:[.(\\[].*[\\w)\\],;(\\[{]|[)}\\],;.(]++)");

    private static final String START = "(?!" + REFERENCE + "|" + FURTHER_SETTING + ")";

    /** The ways to write it, with the value in «». The pattern begins after the label, and a test runs each example. */
    enum Form {
        DOUBLE_QUOTES("password: \"«k'7,(z»\"", ASSIGN + "\"" + START + "([^\\s\"]{3,200}+)\",?+(?=\\s)"),
        SINGLE_QUOTES("password = '«%k\"7,z%»'", ASSIGN + "'" + START + "([^\\s']{3,200}+)',?+(?=\\s)"),
        CODE_SPAN("password `«k7,z...»`", "(?:" + ASSIGN + "| )`" + START + "([^\\s`]{3,200}+)`"),
        REST_OF_LINE(
                "password=«k'7,(z+»", ASSIGN + "(?![\"'`])" + START + "(\\S{3,200}+)(?=[ \t]{0,80}+\n|[ \t]{1,80}+#)");

        final String example;
        private final Pattern pattern;

        Form(String example, String pattern) {
            this.example = example;
            this.pattern = Pattern.compile(pattern);
        }
    }

    /** The name of a setting with such a word in it may hold a secret, or say where one is kept. */
    private static final Pattern ABOUT_SECRETS =
            Pattern.compile("(?!.*(?:pub|hash|sha|id$)).*(?:pass|secret|token|key|auth).*");

    /** After an assignment, such a value is no option and no path. */
    private static final Pattern STARTS_WITH_SIGN =
            Pattern.compile("(?=.*[A-Z])(?=.*[a-z])(?:[=:,]|[-.](?![-./]))[!-~]{7,}+");

    private WholeValue() {}

    /** Returns a match whose first group is a secret, if the word at this index is its label. */
    static Optional<MatchResult> after(CharSequence text, Line line, int at, FileKind kind) {
        Word word = line.get(at);
        Label label = line.labelAt(at);
        boolean namesSetting = kind == FileKind.SETTINGS && at == 0;
        // In a workflow, "id-token" names a permission.
        boolean isSure = (label.isSure() && !word.is(Vocabulary.ALSO_A_COMMAND))
                || (namesSetting && label == Label.TOKEN && !word.lowerCase().equals("id-token"));
        if (!isSure && !(namesSetting && ABOUT_SECRETS.matcher(word.lowerCase()).matches())) {
            return Optional.empty();
        } else if (Sign.IN_PATH.end(text, word.start()) >= 0
                || Sign.NO_LABEL.stream().anyMatch(sign -> sign.end(text, word.start()) >= 0)) {
            return Optional.empty();
        }
        return Arrays.stream(Form.values())
                .map(form -> form.pattern.matcher(text).region(word.end(), text.length()))
                .filter(Matcher::lookingAt)
                .findFirst()
                .<MatchResult>map(value -> value)
                .filter(value -> isSecret(value.group(1), isSure))
                .filter(value -> kind == FileKind.SETTINGS
                        || value.end(1) < value.end()
                        || !SOURCE_CODE.matcher(value.group(1)).matches());
    }

    private static boolean isSecret(String value, boolean isSure) {
        boolean isGenerated = Shape.UNBROKEN.fits(value) && Values.isGenerated(value);
        return (Values.isLiteral(value) || STARTS_WITH_SIGN.matcher(value).matches())
                && !Shape.ID_OF_KEY.fits(value)
                && (isSure || isGenerated);
    }
}
