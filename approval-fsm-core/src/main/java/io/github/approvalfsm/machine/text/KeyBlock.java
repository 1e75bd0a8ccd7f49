package io.github.approvalfsm.machine.text;

import static io.github.approvalfsm.machine.text.Shapes.skip;
import static io.github.approvalfsm.machine.text.Shapes.skipBreak;

import java.util.function.IntBinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the body of a PEM private key. Anyone can write the header, so each line has to look like a key by itself. */
final class KeyBlock {
    private static final Pattern HEADER = Pattern.compile(" (?:[A-Z]{2,9} )?PRIVATE KEY(?: BLOCK)?-----");
    private static final int FULL_LINE = 40;

    private KeyBlock() {}

    /**
     * Gives {@code hide} the start and end of each line of the key, up to the first line that is not base64, and
     * returns where it stopped. {@code afterBegin} is the end of the header's first word.
     */
    static int hideBody(String text, int afterBegin, IntBinaryOperator hide) {
        Matcher header = HEADER.matcher(text).region(afterBegin, text.length());
        if (!header.lookingAt()) {
            return afterBegin;
        }
        int done = header.end();
        boolean inBody = false;
        while (skipBreak(text, done) > done) {
            int start = skip(text, skipBreak(text, skipBreak(text, done)), " ");
            int end = skip(text, Shapes.runEnd(text, start, "+/"), "=");
            String line = text.substring(start, end);
            if (skipBreak(text, end) == end) {
                break;
            }
            inBody |= line.length() >= FULL_LINE;
            done = inBody && isKeyLine(line) ? hide.applyAsInt(start, end) : end;
        }
        return done;
    }

    private static boolean isKeyLine(String line) {
        if (line.indexOf('/') >= 0) {
            return line.length() >= Shapes.LONG && Shapes.isBase64(line);
        }
        // A padded last line is no command, but one in capitals could clear a variable that matters.
        boolean padded = line.endsWith("=") && line.chars().anyMatch(Character::isLowerCase);
        return padded || line.length() >= FULL_LINE || (line.length() >= Shapes.LONG && Shapes.isBase64(line));
    }
}
