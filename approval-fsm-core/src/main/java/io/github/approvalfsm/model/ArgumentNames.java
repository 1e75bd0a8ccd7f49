package io.github.approvalfsm.model;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Tells which names a reader would take for the same. */
final class ArgumentNames {
    private static final Pattern UNSEEN =
            Pattern.compile("[\\p{Z}\\p{C}\\x{34F}\\x{1160}\\x{2800}\\x{FE00}-\\x{FE0F}]+");

    // Cyrillic and Greek letters, above the Latin ones that they look like.
    private static final String TWINS = "асԁеһіјорԛѕԝхуАВСЕНІЈКМОРЅТХУονΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
    private static final String LATIN = "acdehijopqswxyABCEHIJKMOPSTXYovABEZHIKMNOPTYX";

    private ArgumentNames() {}

    /** Returns a text that is equal for names that look alike, and empty for a name that shows nothing. */
    static String looksOf(String name) {
        if (name.chars().allMatch(c -> c > ' ' && c <= '~')) {
            return name;
        }
        char[] seen = UNSEEN.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD))
                .replaceAll("")
                .toCharArray();
        for (int i = 0; i < seen.length; i++) {
            int twin = TWINS.indexOf(seen[i]);
            seen[i] = twin < 0 ? seen[i] : LATIN.charAt(twin);
        }
        return new String(seen);
    }
}
