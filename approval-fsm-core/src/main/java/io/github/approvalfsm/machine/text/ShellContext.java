package io.github.approvalfsm.machine.text;

/**
 * What a shell might make of the next word, given the words and signs so far. The text may as well be prose or JSON, so
 * this is no parser: it only collects reasons to show a value.
 */
final class ShellContext {
    private boolean commandExpected = true;
    private boolean argumentStarted;
    private boolean assigning;
    private boolean afterAssignment;
    private boolean inPath;
    private boolean redirected;
    private boolean touchesFiles;
    private boolean launches;
    private boolean usesCurl;
    private boolean passwordAfterP;
    private char openQuote;
    private char lastSign;
    private String lastWord = "";

    /** Takes in a word in lower case, and the character after it. */
    void word(String word, char next) {
        boolean whole = next == ' ' || next == '\t' || Shapes.isQuote(next) || next == '\\';
        if (whole) {
            boolean amidProse = !mayBeCommand() && !launches && lastSign == 0;
            touchesFiles |=
                    Vocabulary.FILE_COMMANDS.contains(word) && !(amidProse && Vocabulary.ENGLISH.contains(word));
            launches |= Vocabulary.LAUNCHERS.contains(word);
            usesCurl |= word.equals("curl");
            passwordAfterP |= Vocabulary.PASSWORD_AFTER_P.contains(word);
        }
        assigning |= !argumentStarted && next == '=' && !word.startsWith("-");
        argumentStarted |= !(commandExpected && whole && Vocabulary.KEYWORDS.contains(word));
        lastWord = word;
        lastSign = 0;
    }

    /** Takes in a character that is not part of a word. */
    void sign(char c) {
        switch (c) {
            case ' ', '\t', '\r' -> endArgument();
            case '\n', ';', '|' -> startCommand();
            case '&' -> {
                if (lastSign != '>' && lastSign != '<') {
                    startCommand();
                }
            }
            case '(', '`' -> mayStartCommand();
            case '"', '\'' -> quote(c);
            case '\\' -> {}
            default -> {
                redirected |= c == '<' || c == '>';
                inPath = c == '/' || (inPath && c != '?' && c != ':' && c != ',');
                argumentStarted |= c == '[' || c > '~';
                lastSign = c;
            }
        }
    }

    /** A command may start here, or the one before may go on. Both readings stay in force. */
    void mayStartCommand() {
        openQuote = 0;
        endArgument();
        commandExpected = true;
    }

    private void quote(char c) {
        if (c == openQuote) {
            openQuote = 0;
        } else if (assigning && openQuote == 0) {
            openQuote = c;
        }
    }

    private void endArgument() {
        inPath = false;
        if (openQuote == 0 && argumentStarted) {
            commandExpected &= assigning;
            afterAssignment = assigning;
            argumentStarted = false;
            assigning = false;
            redirected = false;
        }
    }

    private void startCommand() {
        mayStartCommand();
        lastSign = 0;
        lastWord = "";
        afterAssignment = false;
        touchesFiles = false;
        launches = false;
        usesCurl = false;
        passwordAfterP = false;
    }

    boolean mayBeCommand() {
        return !argumentStarted && (commandExpected || afterAssignment);
    }

    boolean mayBeCommandOrFile() {
        return mayBeCommand() || redirected || touchesFiles;
    }

    boolean mayBePath() {
        return inPath || redirected || touchesFiles;
    }

    /** Whether a word that nothing labels as a credential may say where to go or what to run. */
    boolean mayBeOperand() {
        boolean assigned = lastSign == '=' || lastSign == ':';
        return mayBeCommand() || mayBePath() || Vocabulary.namesAPlace(lastWord) || (launches && !assigned);
    }

    boolean startsJsonMember() {
        return lastSign == '{' || lastSign == ',';
    }

    boolean launches() {
        return launches;
    }

    boolean usesCurl() {
        return usesCurl;
    }

    boolean passwordAfterP() {
        return passwordAfterP;
    }

    String lastWord() {
        return lastWord;
    }
}
