package io.github.approvalfsm.markdown;

import java.util.regex.Pattern;

/**
 * CommonMark sees no emphasis in {@code **注意：**先备份}, because it wants a space where asterisks stand between
 * punctuation and a letter. Chinese has no spaces, and models write that all the time. So such punctuation is padded with
 * a character that the parser takes for a letter, and that is removed again from whatever is shown.
 */
final class ChineseEmphasis {
    /** Unicode keeps this for a program's own use. */
    private static final String PAD = "\uFDD0";

    private static final String PUNCTUATION = "[：，。！？；、“”「」《》（）【】]";
    private static final String LETTER = "[\\p{L}\\p{N}]";
    private static final Pattern BEFORE_ASTERISKS = Pattern.compile(PUNCTUATION + "(?=\\*{1,3}" + LETTER + ")");
    private static final Pattern AFTER_ASTERISKS = Pattern.compile(LETTER + "\\*{1,3}(?=" + PUNCTUATION + ")");

    private ChineseEmphasis() {}

    static String padded(String markdown) {
        return AFTER_ASTERISKS
                .matcher(BEFORE_ASTERISKS.matcher(markdown).replaceAll("$0" + PAD))
                .replaceAll("$0" + PAD);
    }

    static String unpadded(String text) {
        return text.replace(PAD, "");
    }
}
