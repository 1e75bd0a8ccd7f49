package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Pattern;

/** Draws a block as fenced code where no character of it could become markup or slip out of sight. */
final class CodeBlock {
    /** The platform does not say that a fence disarms tags, entities or images, so none goes into one. */
    private static final Pattern LIKE_MARKUP = Pattern.compile(
            "```|~~~|<[/!?]?\\p{L}|<!|<\\s{1,99}/?(?i:at|a|person|font)\\s[^\\n=]{0,20}=|&#|&\\w{2,32};|&(?:lt|gt|amp|copy|reg)|!\\[");

    /**
     * Code may scroll sideways, and a phone shows about 40 columns. There a wide gap would look like the end of its line,
     * and deep indentation like an empty line. Plain text wraps.
     */
    private static final Pattern WIDE_GAP = Pattern.compile("\\S {17,}+\\S| {33}");

    /** A longer line is prose or data, which reads better wrapped. */
    private static final int LONGEST_LINE = 160;

    private static final Pattern DIFF = Pattern.compile("diff -|--- \\S|@@ -\\d");

    private CodeBlock() {}

    static ObjectNode orPlain(String text) {
        boolean isOneLongLine = text.indexOf('\n') < 0 && !Character.isWhitespace(text.charAt(0));
        if (isOneLongLine
                || text.lines().anyMatch(line -> line.length() > LONGEST_LINE)
                || LIKE_MARKUP.matcher(text).find()
                || WIDE_GAP.matcher(text.replace("\t", "    ")).find()) {
            return CardElements.literal(text);
        }
        String language = DIFF.matcher(text).lookingAt() ? "diff" : "";
        return CardElements.tag("markdown").put("content", "```" + language + "\n" + text + "\n```");
    }
}
