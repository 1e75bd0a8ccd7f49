package io.github.approvalfsm.feishu;

import io.github.approvalfsm.feishu.card.Bilingual;
import io.github.approvalfsm.feishu.card.Phrasebook;
import io.github.approvalfsm.feishu.common.Inputs;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The words of cards, toasts and replies. Immutable. Viewers whose language is not Chinese see the English. */
public final class Wording {
    /** Feishu's limit for a button or a placeholder. */
    private static final int LONGEST_CONTROL = 100;

    private static final int LONGEST = 300;
    private static final Wording STANDARD = new Wording(Map.of());

    private final Map<Phrase, Bilingual> changed;

    private Wording(Map<Phrase, Bilingual> changed) {
        this.changed = changed;
    }

    /** Returns the built-in words. */
    public static Wording standard() {
        return STANDARD;
    }

    /**
     * Returns these words with one phrase changed. It is shown as plain text.
     *
     * @throws IllegalArgumentException if a text is blank or over 300 characters; 100 for a button or the input
     */
    public Wording with(Phrase phrase, String chinese, String english) {
        String name = Objects.requireNonNull(phrase, "phrase is null").name();
        Bilingual text = new Bilingual(Inputs.setting(chinese, "chinese"), Inputs.setting(english, "english"));
        int limit = name.startsWith("BUTTON_") || phrase == Phrase.INPUT_REASON ? LONGEST_CONTROL : LONGEST;
        if (Math.max(text.chinese().length(), text.english().length()) > limit) {
            throw new IllegalArgumentException(name + " may have at most " + limit + " characters");
        }
        Map<Phrase, Bilingual> copy = new HashMap<>(changed);
        copy.put(phrase, text);
        return new Wording(copy);
    }

    Phrasebook phrasebook() {
        return new Phrasebook(phrase -> changed.getOrDefault(phrase, new Bilingual(phrase.chinese, phrase.english)));
    }
}
