package io.github.approvalfsm.text;

/** What the last few lines with words were about. A line such as "Default accounts" says so for those that follow it. */
final class Topic {
    private static final int REACH = 5;

    private int linesSincePassword = REACH;
    private int linesSinceAccount = REACH;
    private int linesSinceUrl = REACH;
    private int linesSinceTitle = REACH;

    void follow(Line line) {
        boolean hasPassword = line.has(word -> word.is(Vocabulary.PASSWORD) && !word.is(Vocabulary.ALSO_A_COMMAND));
        boolean hasAccount = line.has(word -> word.is(Vocabulary.LOGIN) || word.is(Vocabulary.USER) || word.isEmail());
        linesSincePassword = hasPassword ? 0 : linesSincePassword + 1;
        linesSinceAccount = hasPassword || hasAccount ? 0 : linesSinceAccount + 1;
        boolean titlesList = (hasPassword || line.get(0).lowerCase().equals("chpasswd")) && isTitle(line);
        linesSinceTitle = titlesList ? 0 : linesSinceTitle + 1;
        linesSinceUrl = line.has(Word::isUrl) ? 0 : linesSinceUrl + 1;
    }

    private static boolean isTitle(Line line) {
        return line.get(line.size()).signs().matches("\\)?:\\|?")
                || line.get(0).signs().startsWith("#");
    }

    /** A list of accounts can be of any length, so each one keeps the topic alive. */
    void accountFound() {
        linesSinceAccount = 0;
        linesSinceTitle = isUnderTitle() ? 0 : linesSinceTitle;
    }

    /** Returns whether a title such as "Users and passwords:" came shortly before. */
    boolean isUnderTitle() {
        return linesSinceTitle < REACH;
    }

    boolean isPasswords() {
        return linesSincePassword < REACH;
    }

    boolean isPasswordsInThisLine() {
        return linesSincePassword == 0;
    }

    boolean isAccounts() {
        return linesSinceAccount < REACH;
    }

    boolean hasUrl() {
        return linesSinceUrl < REACH;
    }
}
