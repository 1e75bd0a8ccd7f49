package io.github.approvalfsm.chat;

import io.github.approvalfsm.spi.Reminder;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The words of cards, toasts and replies, in one or two languages. Immutable. Where a platform shows each viewer one
 * language, a viewer who has neither sees the last.
 *
 * <pre>{@code
 * Wording.standard().with(Phrase.BUTTON_ALLOW, "批准", "Approve");
 * Wording.in(Locale.FRENCH).with(Phrase.BUTTON_ALLOW, "Autoriser");
 * }</pre>
 */
public final class Wording {
    /** Feishu's limit for a button or a placeholder. */
    private static final int LONGEST_CONTROL = 100;

    private static final int LONGEST = 300;
    private static final Pattern SLOT = Pattern.compile("\\{(\\d)}");
    private static final Wording STANDARD = in(Locale.CHINESE, Locale.ENGLISH);

    private final List<Locale> languages;
    private final Map<Phrase, Words> templates;

    private Wording(List<Locale> languages, Map<Phrase, Words> templates) {
        this.languages = languages;
        this.templates = templates;
    }

    /** Returns the built-in words, in Chinese and English. */
    public static Wording standard() {
        return STANDARD;
    }

    /**
     * Returns a wording in one language. Chinese and English are built in; in any other language a phrase is English
     * until {@link #with} translates it.
     */
    public static Wording in(Locale language) {
        return builtIn(List.of(Objects.requireNonNull(language, "language is null")));
    }

    /**
     * Returns a wording in two languages, each as {@link #in(Locale)} describes.
     *
     * @throws IllegalArgumentException if they are the same
     */
    public static Wording in(Locale first, Locale second) {
        if (Objects.requireNonNull(first, "first is null").equals(Objects.requireNonNull(second, "second is null"))) {
            throw new IllegalArgumentException("both languages are " + first.toLanguageTag());
        }
        return builtIn(List.of(first, second));
    }

    private static Wording builtIn(List<Locale> languages) {
        Map<Phrase, Words> templates = new EnumMap<>(Phrase.class);
        for (Phrase phrase : Phrase.values()) {
            templates.put(
                    phrase,
                    Words.of(
                            languages,
                            language -> language.getLanguage().equals("zh") ? phrase.chinese : phrase.english));
        }
        return new Wording(languages, templates);
    }

    /**
     * Returns these words with one phrase changed. It is shown as plain text.
     *
     * @param texts one for each of the {@link #languages()}, in their order
     * @throws IllegalArgumentException for another number of texts, or if one is blank or over 300 characters; 100 for
     *     a button or an input
     */
    public Wording with(Phrase phrase, String... texts) {
        String name = Objects.requireNonNull(phrase, "phrase is null").name();
        if (texts.length != languages.size()) {
            throw new IllegalArgumentException(
                    name + " needs one text for each of " + languages + ", but got " + texts.length);
        }
        int limit = name.startsWith("BUTTON_") || name.startsWith("INPUT_") ? LONGEST_CONTROL : LONGEST;
        for (String text : texts) {
            if (Objects.requireNonNull(text, "a text of " + name + " is null").isBlank()) {
                throw new IllegalArgumentException("a text of " + name + " is blank");
            }
            if (text.strip().length() > limit) {
                throw new IllegalArgumentException(name + " may have at most " + limit + " characters");
            }
        }
        Map<Phrase, Words> changed = new EnumMap<>(templates);
        changed.put(phrase, Words.of(languages, language -> texts[languages.indexOf(language)].strip()));
        return new Wording(languages, changed);
    }

    /** Returns its one or two languages. */
    public List<Locale> languages() {
        return languages;
    }

    /**
     * Returns a phrase with its numbered slots filled. A value that is itself {@link Words} gives each language its own
     * text. No value is searched for further slots.
     */
    public Words text(Phrase phrase, Object... values) {
        Words template = Objects.requireNonNull(templates.get(phrase), "phrase is null");
        return values.length == 0 ? template : Words.of(languages, language -> fill(template, language, values));
    }

    /** Returns the text of a reminder. It gives the typed commands, in case the card's buttons do not work. */
    public Words reminder(Reminder reminder) {
        if (reminder.isQuestion()) {
            return text(Phrase.QUESTION_REMINDER);
        }
        String code = reminder.code();
        return text(Phrase.REMINDER, code).plus("\n").plus(text(Phrase.REMINDER_COMMAND, code));
    }

    private static String fill(Words template, Locale language, Object[] values) {
        return SLOT.matcher(template.in(language)).replaceAll(slot -> {
            int index = Integer.parseInt(slot.group(1));
            Object value = index < values.length ? values[index] : slot.group();
            return Matcher.quoteReplacement(value instanceof Words words ? words.in(language) : value.toString());
        });
    }
}
