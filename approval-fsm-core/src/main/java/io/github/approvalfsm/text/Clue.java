package io.github.approvalfsm.text;

import io.github.approvalfsm.text.Values.Shape;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What speaks for or against a word of a document being a password. People write down an account in more ways than any
 * list of forms can hold, so the clues' points are added up. A test checks each clue on the word in «» of its example.
 */
enum Clue {
    // How the word looks.
    WELL_KNOWN(5, "«Admin@123»", looks(Looks.TELLING)),
    NOTHING_ELSE(
            12,
            "«Hd7!m2Rw5»",
            word -> word.looks() == Looks.TELLING
                    && !Character.isDigit(word.text().charAt(0))),
    USUAL_PASSWORD(4, "«changeme»", looks(Looks.USUAL)),
    USUAL_USER(2, "«guest»", looks(Looks.ROLE)),
    DIGIT_OR_SIGN(3, "«sunshine7»", looks(Looks.MIXED)),
    GENERATED(7, "«Xk29fjq0Lm7zXk29»", word -> Values.isGenerated(word.text())),
    BOTH_CASES_AND_DIGIT(5, "«SunShine72»", spelled("(?=.*\\d)" + Shape.BOTH_CASES.pattern)),
    COUNTS(8, "«sun123»", spelled(".*123.*")),
    LONG_NUMBER(1, "«654321»", spelled("\\d{6,}+")),
    SAYS_SO(3, "«topSecret»", spelled("(?i)(?!admin$|pass\\w{0,5}$).*(?:pass|pwd|secret|admin).*")),
    ENDS_IN_PASS(5, "«clerkpwd»", word -> Shape.ENDS_IN_PASS.fits(word.text())),
    PORT_OR_VERSION(-3, "«8080»", spelled("(?!123)(?:[\\d.-]{1,5}|v?\\d++(?:[.-]\\d++){1,9}|#\\d++)")),
    CAPITALISED(-4, "«Roles»", spelled("[A-Z][A-Za-z]++")),
    ADJECTIVE(-4, "«provided»", word -> word.word().mayBeAdjective()),
    HIDDEN_ELSEWHERE(5, "password: sunshine\n«sunshine»", word -> word.secrets().contains(word.text())),

    // What else its line says.
    JUST_AFTER_PASSWORD(5, "password «sunshine»", word -> word.openLabelWithin(1) == Label.PASSWORD),
    SOON_AFTER_LABEL(4, "the token is «sunshine»", word -> word.openLabelWithin(3) != Label.NONE),
    IN_LABELS_CLAUSE(
            2, "the password of all users is «sunshine»", word -> word.openLabelWithin(Line.CLAUSE) != Label.NONE),
    APART_NEAR_PASSWORD(
            5,
            "`«sunshine»` as password",
            word -> word.isSetApart() && word.topic().isPasswordsInThisLine()),
    INTRODUCED_PAIR(4, "log in as bob:«sunshine»", DocumentWord::endsIntroducedPair),
    AFTER_KNOWN_USER(4, "admin and «sunshine»", DocumentWord::followsKnownUser),
    AFTER_EMAIL(5, "bob@example.com «sunshine»", word -> word.before().isEmail()),
    AFTER_P(3, "-p «sunshine»", DocumentWord::followsP),
    AFTER_USERS_OPTION(14, "start -u bob -p «sunshine»", DocumentWord::followsUsersOption),
    REPEATS_USER(5, "bob «bob7»", DocumentWord::repeatsWordBefore),
    IS_USER(-4, "user: «bob»", DocumentWord::followsUsersLabel),
    OF_OTHER_SETTING(-5, "image: «postgres»", DocumentWord::isValueOfOtherSetting),
    BEFORE_SECRET(-6, "«admin» / admin123", DocumentWord::precedesSecret),

    // What the lines above it say.
    NEAR_LOGINS(3, "Credentials\n«sunshine»", word -> word.topic().isLogins()),
    UNDER_LABEL(3, "Password\n«sunshine»", DocumentWord::standsUnderLabel),
    UNDER_USER(6, "admin\n«sunshine»", DocumentWord::standsUnderUser),
    UNDER_SECRET(3, "admin / admin123\nbob / «sunshine»", DocumentWord::standsUnderSecret),

    // Where it stands.
    JOINED(2, "bob/«sunshine»", DocumentWord::isJoined),
    ASSIGNED(2, "a = «sunshine»", DocumentWord::isAssigned),
    IN_CELL(2, "| «sunshine» |", word -> word.word().signs().contains("|")),
    SECOND_SET_APART(3, "`bob` and `«sunshine»`", DocumentWord::isSecondSetApart),
    ENDS_CLAUSE(3, "«sunshine», and", word -> word.line().endsClause(word.at())),
    IN_SHORT_LINE(1, "«sunshine»", word -> word.line().size() <= 4),
    IN_RUNNING_TEXT(-1, "the «sunshine» there", DocumentWord::isInRunningText),
    ORDINARY_WORD(-4, "the password «reset»", DocumentWord::isOrdinaryWord),
    IN_SOURCE_CODE(-2, "login(«sunshine»);", word -> word.line().isInCode(word.at())),
    IN_HEADING(-2, "## «sunshine»", word -> word.line().get(0).signs().startsWith("#")),
    BEFORE_COLON(-4, "«sunshine»: a", DocumentWord::isName);

    /** A word with this many points is hidden. */
    private static final int ENOUGH = 11;

    final String example;
    private final int points;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a function without state.
    final Predicate<DocumentWord> holds;

    Clue(int points, String example, Predicate<DocumentWord> holds) {
        this.points = points;
        this.example = example;
        this.holds = holds;
    }

    static boolean areEnoughFor(DocumentWord word) {
        return Arrays.stream(values())
                        .filter(clue -> clue.holds.test(word))
                        .mapToInt(clue -> clue.points)
                        .sum()
                >= ENOUGH;
    }

    private static Predicate<DocumentWord> looks(Looks looks) {
        return word -> word.looks() == looks;
    }

    private static Predicate<DocumentWord> spelled(String pattern) {
        Predicate<String> fits = Pattern.compile(pattern).asMatchPredicate();
        return word -> fits.test(word.text());
    }
}
