package io.github.approvalfsm.feishu;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The words of cards, toasts and replies. Immutable. Viewers whose language is not Chinese see the English. */
public final class Wording {
    /** Feishu's limit for a button or a placeholder. */
    private static final int LONGEST_CONTROL = 100;

    private static final int LONGEST = 300;
    private static final Wording STANDARD = new Wording(Map.of());

    private final Map<Phrase, Text> changed;

    private Wording(Map<Phrase, Text> changed) {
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
        Text text = new Text(Arguments.setting(chinese, "chinese"), Arguments.setting(english, "english"));
        int limit = name.startsWith("BUTTON_") || phrase == Phrase.INPUT_REASON ? LONGEST_CONTROL : LONGEST;
        if (Math.max(text.chinese().length(), text.english().length()) > limit) {
            throw new IllegalArgumentException(name + " may have at most " + limit + " characters");
        }
        Map<Phrase, Text> copy = new HashMap<>(changed);
        copy.put(phrase, text);
        return new Wording(copy);
    }

    Text text(Phrase phrase, Object... values) {
        Text text = changed.getOrDefault(phrase, new Text(phrase.chinese, phrase.english));
        for (int i = 0; i < values.length; i++) {
            String slot = "{" + i + "}";
            String value = values[i].toString();
            text = new Text(text.chinese().replace(slot, value), text.english().replace(slot, value));
        }
        return text;
    }

    record Text(String chinese, String english) {
        Text plus(String suffix) {
            return new Text(chinese + suffix, english + suffix);
        }

        Map<String, String> byLocale() {
            return Map.of("zh_cn", chinese, "en_us", english);
        }
    }
}
