package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Vocabulary.USER;
import static io.github.approvalfsm.text.Vocabulary.USUAL_USER;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Reads a document once more, for passwords in no known place. In a command such a word could be an operand that the
 * approver has to see. Nothing in a document runs, so it is better to hide a few other words than to show a password.
 */
final class Document {
    private static final Line NO_LINE = Line.allIn("\n").get(0);
    private static final Pattern TAG = Pattern.compile("latest|v?\\d\\d?(?:[.-].*)?");
    private static final Pattern HOST_AND_PORT = Pattern.compile("(?:[\\d.]++|localhost):\\d{2,5}");
    private static final Pattern COMMIT = Pattern.compile("#\\d++|[\\da-f]{7,40}+");
    private static final Pattern MENTION_OR_ANCHOR = Pattern.compile("[@#]\\D*+");

    private Document() {}

    /**
     * Returns the words that pass the test, of those that may be a password and are not {@code hidden} yet. Of a file that
     * is no document, it reads only the remarks.
     */
    static List<Word> find(
            List<Line> lines, FileKind kind, BitSet hidden, Set<String> secrets, Predicate<DocumentWord> test) {
        List<Word> found = new ArrayList<>();
        Topic topic = new Topic();
        Line above = NO_LINE;
        for (Line line : lines) {
            if (line.size() == 0) {
                continue;
            }
            topic.follow(line);
            boolean runsNothing = kind == FileKind.DOCUMENT || line.isRemark();
            for (int at = 0; runsNothing && at < line.size(); at++) {
                DocumentWord word = new DocumentWord(line, at, Looks.of(line, at), above, topic, hidden, secrets);
                if (!word.word().isAmong(hidden) && mayBePassword(word) && test.test(word)) {
                    found.add(word.word());
                }
            }
            if (line.has(word -> word.isAmong(hidden))) {
                topic.accountFound();
            }
            above = line;
        }
        return found;
    }

    /** What fails this stays in sight, whatever speaks for it. */
    private static boolean mayBePassword(DocumentWord word) {
        return word.looks() != Looks.UNLIKE
                && !(word.word().isEmail() || word.word().isOption() || isInPath(word) || isInLink(word))
                && !(isPortOrTag(word) || isProgram(word) || isLabel(word))
                && Values.isLiteral(word.text());
    }

    /** Two words with one slash between them may be an account. */
    private static boolean isInPath(DocumentWord word) {
        String gap = word.word().gap();
        Word before = word.before();
        boolean isThirdPart =
                gap.equals("/") && (before.gap().endsWith("/") || before.gap().endsWith(".") || before.isUrl());
        return isThirdPart || gap.endsWith(")/") || word.after().gap().startsWith("/");
    }

    private static boolean isInLink(DocumentWord word) {
        String gap = word.word().gap();
        boolean isTarget = gap.endsWith("](")
                || gap.endsWith("][")
                || (word.isJoined() && word.before().gap().endsWith("]("));
        boolean isCommit =
                word.after().gap().contains("](") && COMMIT.matcher(word.text()).matches();
        return isTarget || isCommit || MENTION_OR_ANCHOR.matcher(word.text()).matches();
    }

    private static boolean isPortOrTag(DocumentWord word) {
        return word.word().gap().equals(":")
                && (TAG.matcher(word.text()).matches()
                        || HOST_AND_PORT
                                .matcher(word.before().lowerCase() + ":" + word.text())
                                .matches());
    }

    /** It begins a command that has an option, or names the language of a code block. */
    private static boolean isProgram(DocumentWord word) {
        boolean isLanguage = word.line().size() == 1
                && word.word().gap().endsWith("```")
                && word.after().gap().isBlank();
        return isLanguage
                || (word.after().isOption()
                        && !word.before().isOption()
                        && (word.at() == 0 || word.word().opensQuote()));
    }

    /** As in "password: …" and "`username` and `password`", unlike "`user` and `password`", which may be an account. */
    private static boolean isLabel(DocumentWord word) {
        boolean isSecondField = word.before().is(Vocabulary.AND)
                && word.line().get(word.firstOfPair()).lowerCase().equals("username");
        return (word.word().is(USER)
                        && (!word.word().is(USUAL_USER) || word.word().gap().equals(" ")))
                || ((word.isName() || isSecondField) && word.line().labelAt(word.at()) != Label.NONE);
    }
}
