package io.github.approvalfsm.feishu.card;

import io.github.approvalfsm.feishu.Phrase;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks up a phrase in the host's wording, and fills its numbered slots. */
public record Phrasebook(Function<Phrase, Bilingual> templates) {
    private static final Pattern SLOT = Pattern.compile("\\{(\\d)}");

    /** A value that is itself {@link Bilingual} gives each language its own text. */
    public Bilingual text(Phrase phrase, Object... values) {
        Bilingual template = templates.apply(phrase);
        return values.length == 0
                ? template
                : new Bilingual(fill(template, values, Bilingual::chinese), fill(template, values, Bilingual::english));
    }

    private static String fill(Bilingual template, Object[] values, Function<Bilingual, String> language) {
        return SLOT.matcher(language.apply(template)).replaceAll(slot -> {
            int index = Integer.parseInt(slot.group(1));
            Object value = index < values.length ? values[index] : slot.group();
            return Matcher.quoteReplacement(value instanceof Bilingual both ? language.apply(both) : value.toString());
        });
    }
}
