package io.github.approvalfsm.feishu.card;

import io.github.approvalfsm.feishu.Phrase;
import java.util.function.Function;

/** Looks up a phrase in the host's wording, and fills its numbered slots. */
public record Phrasebook(Function<Phrase, Bilingual> templates) {
    public Bilingual text(Phrase phrase, Object... values) {
        Bilingual text = templates.apply(phrase);
        for (int i = 0; i < values.length; i++) {
            String slot = "{" + i + "}";
            String value = values[i].toString();
            text = new Bilingual(
                    text.chinese().replace(slot, value), text.english().replace(slot, value));
        }
        return text;
    }
}
