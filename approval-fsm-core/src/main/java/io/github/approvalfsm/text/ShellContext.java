package io.github.approvalfsm.text;

import java.util.Set;

/** What a shell might make of the next word. The text may as well be prose or JSON, so this only guesses. */
final class ShellContext {
    private static final Set<String> FILE_COMMANDS = words("rm rmdir mv cp ln dd cat tee shred unlink truncate chmod"
            + " chown chgrp mkdir umount tar unzip rsync scp cd ls rd remove-item");
    private static final Set<String> ENGLISH_FILE_COMMANDS = words("find touch head tail source zip del");
    private static final Set<String> RUN_FIRST = words("sudo doas env exec nohup nice watch setsid busybox -exec");
    private static final Set<String> RUN_SECOND = words("ssh su chroot timeout");
    private static final Set<String> RUN_INPUT =
            words("sh bash zsh dash pwsh powershell iex python python3 node perl ruby eval xargs");
    private static final Set<String> CONNECT = words("curl wget ping dig nslookup nc ncat socat telnet ftp sftp");
    private static final Set<String> KEYWORDS = words("if then elif else while until do time command builtin");

    /** The last program in this command whose options are known. */
    String program = "";
    /** How many operands may still be the command or the host of the last launcher, such as {@code sudo}. */
    int operandsToGo;
    /** The variable that this argument assigns to. */
    String assigned = "";

    boolean argumentStarted;
    boolean printing;
    boolean assigning;
    boolean afterJsonName;
    private String launcher = "";
    private boolean commandExpected = true;
    private boolean afterOperator;
    private boolean afterAssignment;
    private boolean substituting;
    private boolean piped;
    private boolean touchesFiles;
    private boolean optionsEnded;
    private boolean isOperand = true;
    private boolean optionTakesValue;
    private boolean redirected;
    private boolean inPath;
    private int slashesToUrlPath = Integer.MAX_VALUE;
    private char openQuote;

    /** Takes in a word in lower case, with its neighbours. Returns whether it runs text that is not in sight. */
    boolean word(char before, String word, char next) {
        if (word.charAt(0) == '-' && !argumentStarted) {
            isOperand = false;
            optionsEnded |= word.equals("--");
            boolean wrapper = RUN_FIRST.contains(launcher) || RUN_SECOND.contains(launcher);
            optionTakesValue = wrapper && word.length() == 2 && "augpilon".indexOf(word.charAt(1)) >= 0;
        }
        assigning |= !argumentStarted && next == '=' && isOperand;
        assigned = argumentStarted ? assigned : word;
        slashesToUrlPath = next == ':' && word.startsWith("http") ? 3 : slashesToUrlPath;
        boolean whole = before != '.' && (next <= ' ' || "\"';)`".indexOf(next) >= 0);
        if (whole) {
            boolean onFiles = FILE_COMMANDS.contains(word) || (ENGLISH_FILE_COMMANDS.contains(word) && mayBeCommand());
            boolean second = RUN_SECOND.contains(word);
            if (second || RUN_INPUT.contains(word) || RUN_FIRST.contains(word) || CONNECT.contains(word)) {
                launcher = word;
                operandsToGo = second ? 2 : 1;
                isOperand = false;
            }
            boolean known = Places.BY_PROGRAM.containsKey(word) && (!touchesFiles || (before == '"' && next == ' '));
            program = known ? word : onFiles || second ? "-" : program;
            touchesFiles |= onFiles;
            printing |= word.equals("echo") || word.equals("printf");
        }
        argumentStarted |= !(commandExpected && next == ' ' && KEYWORDS.contains(word));
        boolean evaluates = word.equals("eval") || (word.equals("alias") && commandExpected);
        return whole && (evaluates || (piped && RUN_INPUT.contains(word)));
    }

    /** Takes in a character that is not part of a word, with its neighbours. */
    void sign(char before, char c, char next) {
        boolean isSubshellEdge = (c == '(' && !Values.isWordPart(before)) || (c == ')' && !substituting);
        if (c == ' ' || c == '\t') {
            endArgument();
        } else if (c == '\n' || c == ';' || c == '|' || (c == '&' && before != '>' && before != '<')) {
            piped = c == '|' ? before != '|' && next != '|' : piped && !argumentStarted && commandExpected;
            startCommand();
            afterOperator = c != '\n';
        } else if (c == '`' || c == Unescaped.SOFT_BREAK || isSubshellEdge) {
            mayStartCommand();
            afterOperator = before == '$';
            substituting |= afterOperator;
        } else if (c == ':' && before == '"') {
            boolean isName = !assigning && (operandsToGo == 0 || mayBeHost());
            startCommand(); // Each string of a JSON object stands by itself.
            afterJsonName = isName;
        } else if (c == '/' || c == '\\') {
            inPath = --slashesToUrlPath > 0;
        } else if (c == '<' || c == '>') {
            redirected = c == '>' || (next == ' ' && before != '<');
            inPath &= before != '>'; // The slash was a closing tag's.
        } else if (Values.isQuote(c)) {
            openQuote = c == openQuote ? 0 : openQuote == 0 && assigning && next != ',' ? c : openQuote;
        } else {
            substituting &= c != ')';
            inPath &= c != '?' && c != ':' && c != ',';
            touchesFiles &= c != ',' || before != '"';
            argumentStarted |= c == '[' || c == '#' || c > '~';
        }
    }

    /** A command may start here, or the one before may go on. Both readings stay in force. */
    private void mayStartCommand() {
        openQuote = 0;
        endArgument();
        commandExpected = true;
    }

    private void startCommand() {
        mayStartCommand();
        afterOperator = afterAssignment = afterJsonName = touchesFiles = optionsEnded = redirected = printing = false;
        program = launcher = "";
        operandsToGo = 0;
    }

    private void endArgument() {
        inPath = false;
        slashesToUrlPath = Integer.MAX_VALUE;
        if (openQuote == 0 && argumentStarted) {
            boolean counts = isOperand && !assigning && !redirected;
            operandsToGo -= counts && !optionTakesValue && operandsToGo > 0 ? 1 : 0;
            optionTakesValue &= !counts;
            commandExpected &= assigning || redirected;
            afterAssignment = assigning;
            argumentStarted = assigning = redirected = afterJsonName = false;
            isOperand = true;
        }
    }

    /** Whether a word here is run or connected to, if the text is a script. */
    boolean mayBeCommand() {
        return !argumentStarted && (commandExpected || operandsToGo > 0);
    }

    /** Whether it is so in any likely reading. At the start of a line, prose is as likely as a command. */
    boolean isCommand() {
        return mayBeCommand() && (afterOperator || operandsToGo > 0);
    }

    /** Whether a word that stands apart from its label may be a command instead of its value. */
    boolean mayBeDisguise() {
        return !afterJsonName && (mayBeCommand() || (!argumentStarted && afterAssignment));
    }

    boolean mayBeHost() {
        return operandsToGo > 1 || (operandsToGo > 0 && CONNECT.contains(launcher));
    }

    boolean mayBeFile(boolean isOption) {
        return inPath || redirected || (touchesFiles && (optionsEnded || !isOption));
    }

    private static Set<String> words(String words) {
        return Set.of(words.split(" ", -1));
    }
}
