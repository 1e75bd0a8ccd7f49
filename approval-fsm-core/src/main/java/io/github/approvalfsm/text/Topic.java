package io.github.approvalfsm.text;

/** What the last few lines with words were about. A line such as "Default accounts" says so for those that follow it. */
final class Topic {
    private static final int REACH = 5;

    private int linesSincePassword = REACH;
    private int linesSinceAccount = REACH;
    private int linesSinceUrl = REACH;
    private int linesSinceLogins = REACH;

    void follow(Line line) {
        boolean hasPassword = line.has(word -> word.is(Vocabulary.PASSWORD)
                ? !word.is(Vocabulary.ALSO_A_COMMAND)
                : Label.of(word.asWritten(), word.lowerCase()) == Label.PASSWORD);
        boolean hasAccount = line.has(word -> word.is(Vocabulary.LOGIN) || word.is(Vocabulary.USER) || word.isEmail());
        linesSincePassword = hasPassword ? 0 : linesSincePassword + 1;
        linesSinceAccount = hasPassword || hasAccount ? 0 : linesSinceAccount + 1;
        boolean isTitle = line.get(line.size()).signs().matches("\\)?:\\|?")
                || line.get(0).signs().startsWith("#")
                || line.size() == 1;
        linesSinceLogins = isTitle
                        && line.has(word -> word.is(Vocabulary.PASSWORD)
                                || word.is(Vocabulary.LOGIN)
                                || word.lowerCase().matches("accounts|账号"))
                ? 0
                : linesSinceLogins + 1;
        linesSinceUrl = line.has(Word::isUrl) ? 0 : linesSinceUrl + 1;
    }

    /** A list of accounts can be of any length, so each one keeps the topic alive. */
    void accountFound() {
        linesSinceAccount = 0;
        linesSinceLogins = linesSinceLogins < REACH ? 0 : linesSinceLogins;
    }

    boolean isLogins() {
        return linesSinceLogins < REACH;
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
