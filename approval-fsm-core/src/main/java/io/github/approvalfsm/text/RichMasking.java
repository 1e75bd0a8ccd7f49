package io.github.approvalfsm.text;

import io.github.approvalfsm.model.RichText;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Masks rich text with a masker that knows only strings. It reads the text as a person will, so that emphasis within a
 * secret does not hide it from the masker. It also reads the markup, where a secret still has its own asterisks.
 */
public final class RichMasking {
    private static final Pattern SPACE = Pattern.compile("\\s+");
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}\\s]+");

    private static final Pattern REST_AFTER_MARK = Pattern.compile("(?<=›)[^\\s|]++");

    private RichMasking() {}

    /** Returns the text with its secrets masked, and without its source. */
    public static RichText mask(RichText text, UnaryOperator<String> masker) {
        if (text.blocks().isEmpty()) {
            return new RichText(List.of());
        }
        FlatText shown = FlatText.of(text);
        String masked = masker.apply(shown.text());
        if (text.source().isPresent()) {
            RichText.Source source = text.source().get();
            String markup = withoutOtherSecrets(source.text(), masker, hiddenWords(shown.text(), masked));
            if (!markup.equals(source.text())) {
                return mask(new RichText(source.parser().apply(markup).blocks()), masker);
            }
        }
        FlatText result = shown.rewritten(masked);
        return result.slice(0, result.text().length());
    }

    /**
     * Masks only those lines of the markup that have a secret which is not found in the shown text. Elsewhere a mark over
     * the half of a token that comes before an asterisk would keep the other half from being recognised.
     */
    private static String withoutOtherSecrets(String markup, UnaryOperator<String> masker, Set<String> found) {
        String masked = masker.apply(markup);
        String[] before = markup.split("\n", -1);
        String[] after = masked.split("\n", -1);
        if (before.length != after.length) {
            return masked;
        }
        for (int i = 0; i < before.length; i++) {
            Set<String> hidden = hiddenWords(before[i], after[i]);
            if (!hidden.isEmpty() && found.containsAll(hidden)) {
                after[i] = before[i];
            } else if (!Collections.disjoint(found, hidden)) {
                // This line has secrets of both kinds, so what follows a mark may be the later half of one.
                after[i] = REST_AFTER_MARK.matcher(after[i]).replaceAll("");
            }
        }
        return String.join("\n", after);
    }

    /** Returns the words that masking has taken out of a text, each without its punctuation and so without its markup. */
    private static Set<String> hiddenWords(String text, String masked) {
        if (text.equals(masked)) {
            return Set.of();
        }
        Set<String> hidden = new HashSet<>(words(text));
        hidden.removeAll(words(masked));
        return hidden;
    }

    private static Set<String> words(String text) {
        return Arrays.stream(SPACE.split(PUNCTUATION.matcher(text).replaceAll("")))
                .collect(Collectors.toSet());
    }
}
