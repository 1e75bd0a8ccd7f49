package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Looks.MIXED;
import static io.github.approvalfsm.text.Looks.PLAIN;
import static io.github.approvalfsm.text.Looks.ROLE;
import static io.github.approvalfsm.text.Looks.TELLING;
import static io.github.approvalfsm.text.Looks.UNLIKE;
import static io.github.approvalfsm.text.Looks.USUAL;
import static io.github.approvalfsm.text.Vocabulary.AND;
import static io.github.approvalfsm.text.Vocabulary.ARTICLE;
import static io.github.approvalfsm.text.Vocabulary.DEFAULT;
import static io.github.approvalfsm.text.Vocabulary.FILLER;
import static io.github.approvalfsm.text.Vocabulary.IS;
import static io.github.approvalfsm.text.Vocabulary.LINK;
import static io.github.approvalfsm.text.Vocabulary.LOGIN;
import static io.github.approvalfsm.text.Vocabulary.NO_PASSWORD;
import static io.github.approvalfsm.text.Vocabulary.PASSWORD;
import static io.github.approvalfsm.text.Vocabulary.SET_OR_TYPE;
import static io.github.approvalfsm.text.Vocabulary.USER;
import static io.github.approvalfsm.text.Vocabulary.WHOSE;

import io.github.approvalfsm.text.Values.Shape;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the word that a label such as "password" stands for in a sentence. Words are known by their index in the line.
 * Each place says how much its word must at least look like a password.
 */
final class Sentence {
    private static final Set<String> COLONS = Set.of(":", "-", ":-", "–", "—", "→", "):", "）:", ":(", ":[");
    private static final Pattern ARROW = Pattern.compile("[-=]++>");
    private static final Set<String> BRACKETS = Set.of("", "(", ")", "（");
    private static final Set<String> BETWEEN_USER_AND_PASSWORD = Set.of("", "/", ":", ",", "-", "&", "、", "，");

    private final Line line;
    private final int labelAt;
    private final Word label;

    /** Whether a user has been named, as in "user bob, password sunshine". */
    private final boolean followsUser;

    Sentence(Line line, int labelAt) {
        this.line = line;
        this.labelAt = labelAt;
        label = line.get(labelAt);
        followsUser = line.hasBefore(labelAt, Line.CLAUSE, word -> word.is(USER) || word.isEmail());
    }

    Optional<Integer> value() {
        return announced().or(this::besideLabel).or(this::documentedDefault).or(this::beforeLabel);
    }

    /** As in "Password: sunshine" and "the password for bob is simply sunshine". */
    private Optional<Integer> announced() {
        Word next = line.get(labelAt + 1);
        boolean saysWhose = next.is(WHOSE)
                || next.is(FILLER)
                || line.get(labelAt + 2).lowerCase().equals("it")
                || next.gap().equals("（")
                || next.isUnspaced()
                || next.gap().endsWith(" (");
        for (int at = labelAt + 1; at < line.size() && at <= labelAt + Line.CLAUSE; at++) {
            if (isAnnounced(at)) {
                boolean isDirect = at == labelAt + 1 || (at == labelAt + 2 && line.is(at - 1, IS));
                int value = afterFillers(at);
                return secondOfPair(value).or(() -> ifLooks(value, leastIfAnnounced(value, isDirect)));
            } else if (!BRACKETS.contains(line.get(at).signs()) || !(saysWhose || line.is(at, IS))) {
                break;
            }
        }
        return Optional.empty();
    }

    private boolean isAnnounced(int at) {
        Word word = line.get(at);
        if (word.signs().equals("=")) {
            return isGivenByEqualsSign(at);
        } else if (word.gap().equals(":")) {
            // A colon without a space also joins the parts of a name, as in "vault-token:latest".
            return label.is(PASSWORD) && !label.gap().equals(":");
        } else if (ARROW.matcher(word.signs()).matches()) {
            // In a command an arrow writes to a file.
            return labelAt == 0 || followsUser || line.get(0).asWritten().matches("[A-Z][a-z]++");
        }
        return (COLONS.contains(word.signs()) && !Shape.GAP_THAT_ENDS_PROMPT.fits(word.gap()))
                || (line.is(at - 1, IS) && word.signs().isEmpty());
    }

    /** Mostly this is an assignment in code, which the places of settings have judged. */
    private boolean isGivenByEqualsSign(int at) {
        String gap = line.get(at).gap();
        if (label.gap().equals("/")) {
            return followsUser; // login/pass=bob/sunshine
        } else if (!gap.contains(" =")) {
            return gap.equals("= ") && Looks.of(line, at) == ROLE && at + 1 == line.size(); // password= admin
        }
        boolean isLikeUser = followsUser
                && line.hasBefore(labelAt, Line.CLAUSE, other -> other.signs().equals("="));
        boolean isForeign = label.is(PASSWORD) && !label.lowerCase().startsWith("p");
        return line.isItem() || isLikeUser || (isForeign && Looks.of(line, at) == USUAL);
    }

    private int afterFillers(int from) {
        int at = from;
        while (line.is(at, FILLER)
                && at + 1 < line.size()
                && line.get(at + 1).signs().matches(":?")) {
            at++;
        }
        return at;
    }

    private Looks leastIfAnnounced(int at, boolean isDirect) {
        Word word = line.get(at);
        Word next = line.get(at + 1);
        if (isDirect && line.fillsSpan(at) && !line.isInCode(at) && (word.gap().endsWith("`") || isCaption(at))) {
            return word.is(NO_PASSWORD) || word.isUnspaced() ? PLAIN : UNLIKE; // **Password:** x/Y9+z=
        } else if (line.isInCode(at)
                || next.is(IS)
                || (next.signs().equals(":") && !(line.is(at - 1, IS) && line.isSetApart(at)))) {
            return MIXED; // login(password: given)
        } else if (isDirect && labelAt == 0 && word.gap().equals(": ") && !isCaption(at)) {
            return MIXED; // The places of settings have judged this, and they also see the next line.
        } else if (!isDirect && !isSubject()) {
            boolean namesUser = line.hasBefore(at, at - labelAt, other -> other.is(USER));
            boolean standsOut = line.isInMarkup(at) || (!namesUser && (line.isSetApart(at) || label.isUnspaced()));
            return line.is(at - 1, IS) && standsOut ? PLAIN : USUAL; // Reset the password for user: bob
        } else if (line.isSetApart(at)
                || ((next.is(USER) || followsUser) && line.get(at + 2).signs().equals(":"))) {
            return PLAIN; // The password is "sunshine" unless you change it.
        } else if (line.endsClause(at)
                || (line.is(at + 2, DEFAULT) && next.lowerCase().equals("by"))
                || next.lowerCase().equals("but")) {
            boolean mayDescribe = (word.mayBeAdjective() || !label.is(PASSWORD))
                    && word.signs().isEmpty();
            return mayDescribe || (word.mayBeAdjective() && !followsUser) ? ROLE : PLAIN; // The password is encrypted.
        }
        boolean mayDescribe = next.is(PASSWORD) || word.is(PASSWORD) || !label.is(PASSWORD);
        return mayDescribe && !followsUser ? MIXED : ROLE; // DB_PASS: admin password of the database
    }

    /** As in "Password:", "- password:" and "the default password is", unlike a field's name in code. */
    private boolean isCaption(int value) {
        if (value > labelAt + 1) {
            return line.is(labelAt - 1, DEFAULT);
        }
        return line.isSetApart(labelAt)
                || label.gap().endsWith("**")
                || (line.isItem() && label.is(PASSWORD))
                || !isFieldName();
    }

    private boolean isFieldName() {
        return (!label.is(PASSWORD) && label.asWritten().length() > 1)
                || label.asWritten().matches("pass(?:word|wd)?|pwd?");
    }

    /** As in "Password for bob" and "the default password of bob", unlike "reset the password for bob". */
    private boolean isSubject() {
        int start = labelAt;
        while (start > 0 && line.get(start).signs().isEmpty() && isBeforeNoun(line.get(start - 1))) {
            start--;
        }
        return !label.isUnspaced() && (start == 0 || !line.get(start).signs().isEmpty());
    }

    private static boolean isBeforeNoun(Word word) {
        return word.is(ARTICLE) || word.is(USER) || word.is(AND) || word.is(Vocabulary.USUAL_USER);
    }

    /** As in "log in with password `sunshine`". With no colon or "is", the word itself has to stand out. */
    private Optional<Integer> besideLabel() {
        int at = isLinked() ? labelAt + 2 : labelAt + 1;
        Word word = line.get(at);
        boolean isBeside = BRACKETS.contains(word.signs()) && !word.gap().startsWith("(");
        boolean isMixedAfterCode =
                line.isInMarkup(labelAt) && Looks.of(line, at).isAtLeast(MIXED);
        boolean mayBeOperand =
                line.isInCommand(labelAt) || (label.is(Vocabulary.ALSO_A_COMMAND) && !followsName() && !line.isItem());
        if (!isBeside || mayBeOperand || !(label.is(PASSWORD) || word.opensQuote() || isMixedAfterCode)) {
            return Optional.empty();
        }
        return secondOfPair(at).or(() -> ifLooks(at, leastIfBeside(at)));
    }

    /** As in "set the password to", "with a password of" and "asked for a password, enter". */
    private boolean isLinked() {
        return switch (line.get(labelAt + 1).lowerCase()) {
            case "to", "as" ->
                line.hasBefore(labelAt, Line.CLAUSE, word -> word.is(SET_OR_TYPE))
                        || (followsLogin() && line.isInMarkup(labelAt + 2));
            case "of" -> line.get(labelAt - 1).lowerCase().matches("a|default");
            default -> line.is(labelAt + 1, SET_OR_TYPE);
        };
    }

    private Looks leastIfBeside(int at) {
        boolean isLinked = at > labelAt + 1;
        boolean isAboutLogin = followsUser || followsLogin();
        boolean isInSentence = line.is(labelAt - 1, AND) || line.is(labelAt - 1, LINK) || line.is(labelAt - 1, ARTICLE);
        if (line.isInCode(at)) {
            return TELLING;
        } else if (line.get(at).gap().endsWith("`") && line.fillsSpan(at) && (isAboutLogin || isInSentence)) {
            return UNLIKE; // Log in with password `x/Y9+z=`.
        } else if (line.isSetApart(at)) {
            return PLAIN; // Set the password to "sunshine".
        } else if (followsKnownName() && line.is(at + 1, LINK) && !line.get(at).mayBeAdjective()) {
            return PLAIN; // Use bob@example.com with password sunshine for the shop.
        } else if (isLinked || !line.endsClause(at)) {
            boolean isGiven = isAboutLogin || isLinked || line.is(labelAt - 1, SET_OR_TYPE);
            Looks least = followsName() ? ROLE : USUAL;
            boolean isNextLabel = line.is(at, PASSWORD) && !line.endsClause(at);
            return isGiven && !isNextLabel ? least : TELLING; // Use password sunshine1 to log in.
        } else if (line.get(at).mayBeAdjective() && !followsName()) {
            return USUAL; // password required
        }
        boolean isSetting = line.size() == 2
                && label.signs().isEmpty()
                && label.asWritten().equals(label.lowerCase())
                && line.get(2).signs().isEmpty();
        boolean usersUseIt = followsUser && line.is(labelAt - 1, ARTICLE) && line.is(labelAt - 2, SET_OR_TYPE);
        boolean isRemark =
                label.signs().endsWith("(") && line.get(at + 1).signs().startsWith(")");
        boolean endsLogin = usersUseIt || isRemark || (isInSentence && followsLogin());
        if (line.get(at).signs().isEmpty() && (isSetting || endsLogin || followsName())) {
            return PLAIN; // Log in as bob with the password sunshine.
        }
        return isAboutLogin || label.isUnspaced() ? ROLE : USUAL; // rg password test
    }

    private boolean followsLogin() {
        return line.hasBefore(labelAt, Line.CLAUSE, word -> word.is(LOGIN));
    }

    /** As in "username bob and password sunshine". */
    private boolean followsName() {
        int name = nameAt();
        Word word = line.get(name);
        return (line.is(name - 1, USER) || word.isEmail())
                && !word.is(NO_PASSWORD)
                && !word.gap().equals(":");
    }

    private boolean followsKnownName() {
        Word name = line.get(nameAt());
        return followsName() && (name.isEmail() || name.is(Vocabulary.USUAL_USER));
    }

    private int nameAt() {
        return line.is(labelAt - 1, AND) || line.is(labelAt - 1, LINK) ? labelAt - 2 : labelAt - 1;
    }

    /** As in "user/password: bob/sunshine" and "账号密码：bob sunshine". */
    private Optional<Integer> secondOfPair(int first) {
        int user = line.is(labelAt - 1, AND) ? labelAt - 2 : labelAt - 1;
        boolean labelsBoth = (line.is(user, USER) || line.get(user).lowerCase().equals("name"))
                && !line.get(user + 1).signs().contains(":");
        int second = line.is(first + 1, AND) ? first + 2 : first + 1;
        Word password = line.get(second);
        if (!labelsBoth
                || line.is(first, NO_PASSWORD)
                || line.get(first).mayBeAdjective()
                || !BETWEEN_USER_AND_PASSWORD.contains(password.signs())) {
            return Optional.empty();
        } else if (line.isInCode(second)
                || (password.gap().equals(" ") && line.get(first).gap().equals(" "))) {
            return ifLooks(second, MIXED); // the user and password auth handshake
        } else if (password.signs().equals("/") && isAnnounced(first) && line.fillsSpan(second)) {
            return ifLooks(second, UNLIKE); // user/password: bob/x.Y9=z
        }
        return ifLooks(second, line.isSetApart(second) || line.endsClause(second) ? PLAIN : ROLE);
    }

    /** As in "DB_PASS: the database's password. Default: `sunshine`". */
    private Optional<Integer> documentedDefault() {
        for (int at = labelAt + 1; at < line.size() && at <= labelAt + 2 * Line.CLAUSE; at++) {
            if (line.is(at, DEFAULT)) {
                int value = line.is(at + 1, IS) || line.is(at + 1, LINK) ? at + 2 : at + 1;
                Word word = line.get(value);
                if (word.opensQuote() && line.fillsSpan(value) && !line.isInCode(value)) {
                    return ifLooks(value, label.is(PASSWORD) ? PLAIN : UNLIKE);
                } else if (line.isSetApart(value) || (word.signs().equals(":") && line.endsClause(value))) {
                    return ifLooks(value, line.isInCode(value) ? MIXED : PLAIN);
                } else if (line.is(at + 1, USER)) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    /** As in "use `sunshine` as the username and password". */
    private Optional<Integer> beforeLabel() {
        int link = labelAt - 1;
        while (link > labelAt - Line.CLAUSE && (line.is(link, USER) || line.is(link, AND) || line.is(link, ARTICLE))) {
            link--;
        }
        int at = link - 1;
        boolean isLinked = line.get(link).lowerCase().matches("as|for|is|in|into")
                && line.get(link).signs().isEmpty();
        boolean endsPhrase = line.endsClause(labelAt)
                || line.get(labelAt + 1).lowerCase().matches("box|field|when")
                || (line.isSetApart(at) && line.get(link).lowerCase().equals("as") && line.is(labelAt + 1, LINK));
        if (!isLinked || !label.is(PASSWORD) || !endsPhrase || line.isInMarkup(labelAt)) {
            return Optional.empty();
        } else if (line.isInCode(at) || line.is(at, USER) || (line.is(at, PASSWORD) && !line.isSetApart(at))) {
            return ifLooks(at, TELLING); // Ask the user for the password.
        }
        return ifLooks(at, line.isSetApart(at) ? PLAIN : ROLE);
    }

    private Optional<Integer> ifLooks(int at, Looks least) {
        return Looks.of(line, at).isAtLeast(least) ? Optional.of(at) : Optional.empty();
    }
}
