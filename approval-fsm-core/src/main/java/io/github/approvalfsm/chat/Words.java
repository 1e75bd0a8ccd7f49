package io.github.approvalfsm.chat;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Something that the bot says, in each language of its {@link Wording}. It is plain text, never markup.
 *
 * @param byLanguage the text in each language, in the wording's order
 */
public record Words(Map<Locale, String> byLanguage) {
    /** Copies the map, which may not be empty. */
    public Words {
        if (byLanguage.isEmpty()) {
            throw new IllegalArgumentException("byLanguage is empty");
        }
        byLanguage = Collections.unmodifiableMap(new LinkedHashMap<>(byLanguage));
    }

    static Words of(Iterable<Locale> languages, Function<Locale, String> text) {
        Map<Locale, String> byLanguage = new LinkedHashMap<>();
        languages.forEach(language -> byLanguage.put(language, text.apply(language)));
        return new Words(byLanguage);
    }

    /** Returns the text for that locale, or else for its language in any country, or else the {@link #fallback}. */
    public String in(Locale language) {
        String text = byLanguage.get(language);
        if (text != null) {
            return text;
        }
        return byLanguage.keySet().stream()
                .filter(own -> own.getLanguage().equals(language.getLanguage()))
                .findFirst()
                .map(byLanguage::get)
                .orElseGet(this::fallback);
    }

    /** Returns the text in the last language, which is for viewers who have none of them. */
    public String fallback() {
        return List.copyOf(byLanguage.values()).get(byLanguage.size() - 1);
    }

    /** Returns every language's text at once, for a place that cannot show each viewer their own. Equal texts appear once. */
    public String joined(String separator) {
        return String.join(separator, byLanguage.values().stream().distinct().toList());
    }

    /** Returns these words with the same text added in every language. */
    public Words plus(String suffix) {
        return of(byLanguage.keySet(), language -> in(language) + suffix);
    }

    /** Returns these words followed by others, language by language. */
    public Words plus(Words more) {
        return of(byLanguage.keySet(), language -> in(language) + more.in(language));
    }

    /** Leaves the text out, since it may name a request. */
    @Override
    public String toString() {
        return "Words" + byLanguage.keySet();
    }
}
