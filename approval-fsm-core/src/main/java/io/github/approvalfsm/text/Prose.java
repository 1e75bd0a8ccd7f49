package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Vocabulary.DEFAULT;
import static io.github.approvalfsm.text.Vocabulary.LOGIN;
import static io.github.approvalfsm.text.Vocabulary.PASSWORD;
import static io.github.approvalfsm.text.Vocabulary.USER;
import static io.github.approvalfsm.text.Vocabulary.USUAL_USER;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the secrets in what is written for people, such as a README's sentences, lists and tables. */
final class Prose {
    /**
     * A secret's first word, and how sure its place makes it.
     *
     * @param name the word that labels it, or ""
     * @param goesOn whether more of it follows without a space, as in {@code x/Y9+z}
     */
    record Found(Label label, String name, Word word, boolean goesOn) {
        static Found at(Line line, int index, Label label, String name) {
            String after = line.get(index + 1).gap();
            boolean hasTail = after.startsWith("=")
                    || (!line.get(index).gap().endsWith("*") && after.matches("[*?](?:[ `|].*)?"));
            return new Found(label, name, line.get(index), (line.goesOn(index) || hasTail) && line.fillsSpan(index));
        }
    }

    private static final Set<String> OTHER_HINTS = Set.of("key", "log", "sign", "p", "123456");

    private final List<Found> found = new ArrayList<>();
    private final Topic topic = new Topic();
    private final CharSequence text;

    private Prose(CharSequence text) {
        this.text = text;
    }

    /** Returns whether a text with this word, which is in lower case, can have a secret in prose. Most commands have none. */
    static boolean mayConcern(String word) {
        return PASSWORD.has(word)
                || USER.has(word)
                || LOGIN.has(word)
                || USUAL_USER.has(word)
                || OTHER_HINTS.contains(word)
                || word.startsWith("http")
                || word.contains("passw")
                || word.charAt(0) == '@'
                || word.charAt(0) > '~';
    }

    static List<Found> secretsIn(CharSequence text, List<Line> lines, boolean isDocument) {
        Prose prose = new Prose(text);
        Table table = new Table(isDocument);
        Line above = null;
        for (Line line : lines) {
            prose.found.addAll(table.secretsIn(line));
            if (line.size() > 0) {
                prose.topic.follow(line);
                prose.read(line);
                if (above != null && (isDefaultOf(above, line) || prose.isAnswerTo(above, line))) {
                    prose.take(line, line.size() - 1);
                }
                above = line;
            }
        }
        return prose.found;
    }

    private void read(Line line) {
        for (int at = 0; at < line.size(); at++) {
            Label label = line.labelAt(at);
            if (label != Label.NONE && !isOfCommand(line, at) && !isVerb(line, at)) {
                String name = line.get(at).lowerCase();
                new Sentence(line, at).value().ifPresent(value -> found.add(Found.at(line, value, label, name)));
            }
            if (new Account(line, at).isLikely(topic) || new LoneWord(line, at).isLikely(topic)) {
                take(line, at);
            }
        }
    }

    private void take(Line line, int at) {
        found.add(new Found(Label.PASSWORD, "", line.get(at), false));
        topic.accountFound();
    }

    /** An option, its argument, a host and a part of a path label nothing. Backticks in a command run what they hold. */
    private boolean isOfCommand(Line line, int at) {
        Word word = line.get(at);
        Word next = line.get(at + 1);
        boolean isInPath = word.gap().endsWith("/")
                && !line.is(at - 1, USER)
                && !next.gap().contains(": ");
        boolean isBeforeSubstitution =
                word.asWritten().equals("token") && next.gap().equals(": `") && !line.isItem();
        return word.isOption()
                || (line.get(at - 1).isOption() && !next.gap().startsWith("="))
                || isInPath
                || isBeforeSubstitution
                || Sign.isNoLabel(text, word.start());
    }

    /** As in "pass `true` to it" and "tests pass: 42", unlike "admin pass: sunshine" and "user bob pass sunshine". */
    private boolean isVerb(Line line, int at) {
        if (!line.get(at).lowerCase().equals("pass")) {
            return false;
        } else if (at == 0) {
            return !(topic.isAccounts() || line.isItem())
                    || (line.size() > 2 && line.get(1).signs().isEmpty());
        }
        if (line.is(at - 1, DEFAULT) || (at == 1 && line.isItem() && line.isInMarkup(at + 1))) {
            return false;
        }
        int reach = line.get(at + 1).signs().isEmpty() ? 2 : Line.CLAUSE;
        return !line.hasBefore(at, reach, word -> word.is(USER) || word.is(USUAL_USER) || word.isEmail());
    }

    /** As in "DB_PASSWORD - the first user's", and below it "Default: sunshine". */
    private static boolean isDefaultOf(Line above, Line line) {
        return line.size() == 2
                && line.is(0, DEFAULT)
                && line.get(1).signs().equals(":")
                && above.labelAt(0) == Label.PASSWORD
                && Looks.of(line, 1) != Looks.UNLIKE;
    }

    /** A word on a line of its own could be a command or a heading, so it has to be in markup or no program's name. */
    private boolean isAnswerTo(Line above, Line line) {
        int last = above.size() - 1;
        String afterLast = above.get(last + 1).signs();
        Word word = line.get(0);
        boolean isAlone = line.size() == 1
                && line.get(1).signs().matches(line.isInMarkup(0) ? "\\.?" : "")
                && !word.signs().startsWith("#")
                && (line.isSetApart(0) || !word.gap().endsWith("```")); // The language of a code block.
        if (!isAlone
                || above.isInCode(last)
                || !afterLast.matches("[:)]?")
                || word.asWritten().matches("pass|[A-Z][a-z]++")) {
            return false;
        }
        Looks looks = Looks.of(line, 0);
        boolean isPassword = looks == Looks.USUAL || looks == Looks.TELLING;
        boolean hasLabel = above.has(other -> other.is(PASSWORD));
        if ((above.has(Word::isEmail) && !hasLabel) || (last == 0 && above.is(0, USUAL_USER))) {
            boolean repeatsUser =
                    looks == Looks.ROLE && above.get(last).lowerCase().equals(word.lowerCase());
            return isPassword || repeatsUser;
        }
        boolean announces = above.is(0, PASSWORD) || above.is(last, PASSWORD) || (afterLast.equals(":") && hasLabel);
        boolean isUnderCaption = above.size() == 1
                && (line.isInMarkup(0)
                        || above.isInMarkup(0)
                        || (looks == Looks.MIXED && word.gap().matches(" {4}|\\s*[>*-] ?")));
        boolean isLongAnswer = afterLast.equals(":") && Values.isGenerated(word.asWritten());
        return announces
                && !above.has(other -> other.is(Vocabulary.ALSO_A_COMMAND))
                && (isPassword
                        || isLongAnswer
                        || looks == Looks.ROLE
                        || word.lowerCase().matches("\\d{3,}+")
                        || (isUnderCaption && looks != Looks.UNLIKE));
    }
}
