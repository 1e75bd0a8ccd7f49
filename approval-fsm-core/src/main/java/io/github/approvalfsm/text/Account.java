package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Looks.MIXED;
import static io.github.approvalfsm.text.Looks.PLAIN;
import static io.github.approvalfsm.text.Looks.ROLE;
import static io.github.approvalfsm.text.Looks.TELLING;
import static io.github.approvalfsm.text.Looks.USUAL;
import static io.github.approvalfsm.text.Vocabulary.AND;
import static io.github.approvalfsm.text.Vocabulary.DEFAULT;
import static io.github.approvalfsm.text.Vocabulary.IS;
import static io.github.approvalfsm.text.Vocabulary.LINK;
import static io.github.approvalfsm.text.Vocabulary.LOGIN;
import static io.github.approvalfsm.text.Vocabulary.PASSWORD;
import static io.github.approvalfsm.text.Vocabulary.USER;
import static io.github.approvalfsm.text.Vocabulary.USUAL_USER;

import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Two words that may be a user and a password with no label, as in "admin / admin123". They could also be a path, an
 * image with its tag or two items of a list, so the less they look like an account, the more their setting has to say.
 */
final class Account {
    /** What stands between the two. */
    enum Joint {
        SPACED_SLASH,
        SLASH,
        COLON,
        /** A comma, a dash, "and" or the like. */
        SIGN,
        SPACE,
        /** They are two strings among a call's arguments. */
        ARGUMENTS,
        NONE
    }

    /** What the first word is. */
    enum Name {
        ANY,
        /** A usual user's name, or an e-mail address. */
        KNOWN,
        EMAIL,
        /** The password repeats it, perhaps with 123 added. */
        REPEATED
    }

    /** What the surroundings say, from the least to the most. */
    enum Setting {
        ANYWHERE,
        /** This line, or one shortly before it, is about accounts or has a web address. */
        ON_TOPIC,
        /** Besides, the two fill a line, a cell, brackets or quotes. */
        SET_OFF,
        /** A word such as "account" or "default" comes shortly before them. */
        INTRODUCED,
        /** That word is one such as "credentials" or "login". */
        AS_LOGIN,
        /** It comes just before them with a colon, and they end the line. Or they fill a line under a title about passwords. */
        CAPTIONED
    }

    /** The accounts that are recognised. The last two columns give the least that will do, and a test runs each example. */
    enum Form {
        SPACED("admin / «sunshine1»", Joint.SPACED_SLASH, Name.KNOWN, ROLE, Setting.ANYWHERE),
        SPACED_WITH_ANY_USER("Accounts\nbob / «secret»", Joint.SPACED_SLASH, Name.ANY, ROLE, Setting.ON_TOPIC),
        SPACED_AND_REPEATED("Accounts\nbob / «bob»", Joint.SPACED_SLASH, Name.REPEATED, PLAIN, Setting.ON_TOPIC),
        SPACED_EMAIL("bob@example.com / «sunshine»", Joint.SPACED_SLASH, Name.EMAIL, PLAIN, Setting.ON_TOPIC),

        SPACED_LOGIN("Login: admin / «sunshine»", Joint.SPACED_SLASH, Name.KNOWN, PLAIN, Setting.AS_LOGIN),
        SPACED_AND_WELL_KNOWN("bob / «123456»", Joint.SPACED_SLASH, Name.ANY, TELLING, Setting.ANYWHERE),
        BY_ITSELF("admin/«admin123»", Joint.SLASH, Name.KNOWN, TELLING, Setting.ANYWHERE),
        BESIDE_ADDRESS("http://localhost (guest/«guest»)", Joint.SLASH, Name.KNOWN, ROLE, Setting.ON_TOPIC),
        EMAIL("bob@example.com/«sunshine»", Joint.SLASH, Name.EMAIL, PLAIN, Setting.ON_TOPIC),
        WELL_KNOWN("Accounts\nbob/«123456»", Joint.SLASH, Name.ANY, TELLING, Setting.ON_TOPIC),
        REPEATED("Accounts\nnagios/«nagios»", Joint.SLASH, Name.REPEATED, PLAIN, Setting.SET_OFF),
        INTRODUCED("Account: bob/«sunshine1»", Joint.SLASH, Name.ANY, ROLE, Setting.INTRODUCED),

        LOGIN("Log in with admin/«sunshine»", Joint.SLASH, Name.KNOWN, PLAIN, Setting.AS_LOGIN),
        COLON("Accounts\n`admin:«secret»`", Joint.COLON, Name.KNOWN, ROLE, Setting.SET_OFF),
        COLON_WELL_KNOWN("Accounts\nbob:«secret»", Joint.COLON, Name.ANY, TELLING, Setting.SET_OFF),
        COLON_LOGIN("Log in as admin:«sun»", Joint.COLON, Name.KNOWN, PLAIN, Setting.AS_LOGIN),
        COLON_WITH_ANY_USER("Credentials: bob:«sunshine1»", Joint.COLON, Name.ANY, ROLE, Setting.AS_LOGIN),
        COLON_REPEATED("Credentials: bob:«bob»", Joint.COLON, Name.REPEATED, PLAIN, Setting.AS_LOGIN),
        SPACED_CAPTION("Credentials: bob / «sunshine»", Joint.SPACED_SLASH, Name.ANY, PLAIN, Setting.CAPTIONED),
        SLASH_CAPTION("Credentials: bob/«sunshine»", Joint.SLASH, Name.ANY, PLAIN, Setting.CAPTIONED),
        COLON_CAPTION("Credentials: bob:«sunshine»", Joint.COLON, Name.ANY, PLAIN, Setting.CAPTIONED),

        ARGUMENTS("connect('root', '«123456»')", Joint.ARGUMENTS, Name.KNOWN, TELLING, Setting.ANYWHERE),
        ARGUMENTS_REPEATED(
                "connect('localhost', 'guest', '«guest»')", Joint.ARGUMENTS, Name.REPEATED, ROLE, Setting.ON_TOPIC),
        LISTED("Accounts\n* admin : «secret»", Joint.SIGN, Name.KNOWN, USUAL, Setting.SET_OFF),
        LISTED_AND_REPEATED("Accounts\n* bob : «bob123»", Joint.SIGN, Name.REPEATED, MIXED, Setting.SET_OFF),
        LISTED_UNDER_TITLE("Passwords:\n* bob - «sunshine1»", Joint.SIGN, Name.ANY, MIXED, Setting.CAPTIONED),
        LISTED_LOGIN("Log in with `admin` and `«admin»`", Joint.SIGN, Name.KNOWN, ROLE, Setting.AS_LOGIN),
        UNJOINED_EMAIL("Accounts\nbob@example.com «sunshine1»", Joint.SPACE, Name.EMAIL, MIXED, Setting.SET_OFF),
        UNJOINED_WITH_ANY_USER("Accounts\n* bob «123456»", Joint.SPACE, Name.ANY, TELLING, Setting.SET_OFF),
        UNJOINED("Log in with admin «admin123»", Joint.SPACE, Name.KNOWN, TELLING, Setting.SET_OFF),
        UNJOINED_AND_REPEATED("Use admin «admin» as user", Joint.SPACE, Name.REPEATED, ROLE, Setting.INTRODUCED);

        final String example;
        private final Joint joint;
        private final Name name;
        private final Looks looks;
        private final Setting setting;

        Form(String example, Joint joint, Name name, Looks looks, Setting setting) {
            this.example = example;
            this.joint = joint;
            this.name = name;
            this.looks = looks;
            this.setting = setting;
        }
    }

    private static final Set<String> SIGNS = Set.of(":", ",", "-", "–", "(", "|", "->", "-->", "=>", "、", "，");
    private static final Set<String> OPENERS =
            Set.of("(", "[", "（", "|", ":", "-", "–", ",", "--", ":(", "):", ")-", ")(");
    private static final Pattern OPENS_ARGUMENTS = Pattern.compile("(?: = )?\\(.*|.*\\[\\W");
    private static final int REACH_OF_INTRODUCTION = 8;

    private final Line line;
    private final int first;
    private final int second;
    private final Word user;
    private final Word password;

    Account(Line line, int second) {
        this.line = line;
        this.second = second;
        boolean isEmailWith = line.get(second - 1).lowerCase().equals("with")
                && line.get(second - 2).isEmail();
        first = line.is(second - 1, AND) || isEmailWith ? second - 2 : second - 1;
        user = line.get(first);
        password = line.get(second);
    }

    boolean isLikely(Topic topic) {
        Joint joint = joint();
        // A program and its operand also have one space between them.
        boolean isEntry = first == 0 && (line.isItem() || password.gap().length() > 1);
        boolean isMereText = joint == Joint.SPACE && !isEntry && !is(Name.KNOWN);
        if (first < 0
                || joint == Joint.NONE
                || isMereText
                || isOperand()
                || isPartOfAddress()
                || isMadeOfLabels(joint)) {
            return false;
        }
        Looks alone = Looks.of(line, second);
        if (alone != TELLING && joint != Joint.ARGUMENTS && line.isInCode(second)) {
            return false;
        }
        Looks looks = looksBesideName(alone, joint);
        Setting setting = setting(topic, joint);
        return Arrays.stream(Form.values())
                .anyMatch(form -> form.joint == joint
                        && is(form.name)
                        && looks.isAtLeast(form.looks)
                        && setting.compareTo(form.setting) >= 0);
    }

    /** A setting such as "port: 8080" or a heading such as "# Redis:latest" would fill a line too. */
    private boolean fillsLine() {
        boolean isSetting = password.gap().equals(": ") || password.lowerCase().matches("(?!123)[\\d.]++");
        return first == 0
                && second + 1 == line.size()
                && line.get(second + 1).signs().matches(password.signs().equals("(") ? "\\)" : "")
                && !user.signs().startsWith("#")
                && (!isSetting || Looks.of(line, second) == TELLING);
    }

    /** Beside a name, "secret" or "minio123" tells as much as "admin123" does. But a path or a call's arguments may hold such a word too. */
    private Looks looksBesideName(Looks alone, Joint joint) {
        if (joint == Joint.ARGUMENTS) {
            return password.lowerCase().equals("password") && alone == USUAL ? TELLING : alone;
        }
        boolean isCounted = alone == MIXED && joint != Joint.SLASH && Values.Shape.COUNTED.fits(password.asWritten());
        return alone == USUAL || isCounted ? TELLING : alone;
    }

    private Joint joint() {
        if (password.followsString() && line.follows(second, "in")) {
            return Joint.NONE; // WHERE name IN ('admin', 'admin123')
        } else if (password.followsString() && first > 0 && isInCall() && !line.follows(second, "values")) {
            return Joint.ARGUMENTS;
        } else if (password.signs().equals("/")) {
            return password.gap().contains(" ") ? Joint.SPACED_SLASH : Joint.SLASH;
        } else if (password.gap().equals(":") || password.gap().equals("`:`")) {
            return Joint.COLON;
        } else if (password.signs().isEmpty()) {
            return second == first + 1 ? Joint.SPACE : Joint.SIGN;
        }
        return SIGNS.contains(password.signs()) ? Joint.SIGN : Joint.NONE;
    }

    private boolean isInCall() {
        return line.hasBefore(
                second, Line.CLAUSE, word -> OPENS_ARGUMENTS.matcher(word.gap()).matches());
    }

    private boolean is(Name name) {
        return switch (name) {
            case ANY -> true;
            case KNOWN -> user.isKnownUser();
            case EMAIL -> user.isEmail();
            case REPEATED -> {
                String own = user.lowerCase().replaceFirst("@.*", "");
                yield password.lowerCase().equals(own) || password.lowerCase().startsWith(own + "123");
            }
        };
    }

    private Setting setting(Topic topic, Joint joint) {
        if (joint == Joint.ARGUMENTS) {
            // Source code is full of words about users, so only an address says that a call connects.
            return topic.hasUrl() ? Setting.ON_TOPIC : Setting.ANYWHERE;
        }
        boolean isCaption = line.is(first - 1, LOGIN) || (line.is(first - 1, USER) && joint == Joint.SPACED_SLASH);
        boolean hasColon =
                user.signs().equals(":") || line.get(first - 1).lowerCase().equals("credentials");
        if ((isCaption && hasColon && second + 1 == line.size())
                || (topic.isUnderTitle() && joint != Joint.SLASH && fillsLine())) {
            return Setting.CAPTIONED;
        } else if (follows(LOGIN) || line.get(second + 1).lowerCase().equals("credentials") || isRemarkOnAddress()) {
            return Setting.AS_LOGIN;
        }
        // "user: root:root" gives a user and a group, and "users: admin, guest" a list.
        boolean followsUser = follows(USER) && joint != Joint.COLON && (joint != Joint.SIGN || user.isEmail());
        boolean isExplainedAfter = line.is(second + 1, LINK) && line.is(second + 2, USER);
        if (followsUser || follows(PASSWORD) || (topic.isAccounts() && follows(DEFAULT)) || isExplainedAfter) {
            return Setting.INTRODUCED;
        } else if ((topic.isAccounts() || (topic.hasUrl() && is(Name.KNOWN))) && isSetOff()) {
            return Setting.SET_OFF;
        }
        return topic.isAccounts() || topic.hasUrl() ? Setting.ON_TOPIC : Setting.ANYWHERE;
    }

    /** As in "http://localhost:3000 (admin/sunshine)". */
    private boolean isRemarkOnAddress() {
        return user.signs().endsWith("(")
                && line.get(second + 1).signs().startsWith(")")
                && line.hasBefore(first, Line.CLAUSE, Word::isUrl);
    }

    private boolean follows(Vocabulary kind) {
        return line.hasBefore(first, REACH_OF_INTRODUCTION, word -> word.is(kind));
    }

    /** After a setting's name, as in "image: grafana/grafana", the two are its value. */
    private boolean isSetOff() {
        Word before = line.get(0);
        boolean isValue =
                first == 1 && user.gap().equals(": ") && before.asWritten().equals(before.lowerCase());
        boolean isNumbered = first == 1 && before.lowerCase().matches("\\d\\d?");
        boolean begins = first == 0 || isNumbered || (OPENERS.contains(user.signs()) && !isValue);
        boolean ends = second + 1 == line.size() || line.get(second + 1).signs().matches("[)）\\]|(,].*");
        return (begins && ends) || (line.isSetApart(first, second) && line.isInMarkup(second));
    }

    /** Only a space divides it from a word such as a program's name, as in "cat admin/notes1". */
    private boolean isOperand() {
        Word before = line.get(first - 1);
        boolean followsLabel = before.is(LOGIN)
                || before.is(USER)
                || before.is(DEFAULT)
                || before.lowerCase().equals("of");
        return line.mayBeOperand(first) && (line.isInCommand(first) || !followsLabel);
    }

    /** As in "db:5432", "host:8080/admin", "srv/admin/data" and "root@db.example.com:backup". */
    private boolean isPartOfAddress() {
        boolean isColon = password.gap().equals(":");
        boolean isNumber = password.lowerCase().matches("\\d{1,5}(?:[-.].*)?");
        boolean isPortOrVersion = isColon && isNumber && !(is(Name.KNOWN) && follows(LOGIN));
        boolean beginsEarlier = user.gap().matches("(?s).*(?:[/\\\\.};<]|=[\"']?)|:")
                && !line.get(first - 1).isUnspaced();
        boolean isRemotePath = isColon && user.isEmail() && first > 0 && !follows(LOGIN) && !isSetOff();
        return isPortOrVersion
                || beginsEarlier
                || isRemotePath
                || user.isUrl()
                || !user.lowerCase().matches("\\w\\S++");
    }

    /** As in "user: root", "user/password", "the admin user" and "bob@example.com, password: …". */
    private boolean isMadeOfLabels(Joint joint) {
        Word next = line.get(second + 1);
        boolean isJoined = joint != Joint.SIGN && joint != Joint.SPACE;
        boolean isName = next.signs().matches("[:=].*") && !(line.isSetApart(first, second) && line.isInMarkup(second));
        if (isName || next.is(IS) || user.is(PASSWORD) || user.is(LOGIN)) {
            return true;
        } else if (user.is(USER)) {
            boolean isPlaceholder = password.is(PASSWORD) && !follows(LOGIN);
            return !user.is(USUAL_USER) || isPlaceholder || !(isJoined || is(Name.REPEATED));
        }
        boolean isLabel = password.is(USER) || password.is(PASSWORD);
        boolean isNextField = joint == Joint.SPACED_SLASH
                && Character.isUpperCase(password.asWritten().charAt(0));
        boolean hasOwnValue = !line.endsClause(second) || (second + 1 < line.size() && next.opensQuote());
        return isLabel && (joint == Joint.SPACE || ((!isJoined || isNextField) && hasOwnValue));
    }
}
