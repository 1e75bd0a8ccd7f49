package io.github.approvalfsm.spi;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/**
 * Hides credentials in the text of a card, and in the bot's replies. Listeners, snapshots' requests and the gateway get the original.
 *
 * <p>A person approves what the card shows, so hide only a credential's own characters and leave a visible mark.
 */
@FunctionalInterface
public interface Masker {
    /**
     * Returns {@code text} with its credentials replaced by marks. It is given a request's tool, operation, target,
     * scope, reason and details, comments and replies, before hidden characters are made visible and before any shortening.
     *
     * <p>Runs on the thread that opens a run, asks or reports, and for a comment or a reply on the engine's executor. So
     * it runs on several threads at once, and must not block. If it throws or returns null, a request ends
     * {@code UNDELIVERABLE}, a reply is given up, and a comment is left off its card.
     */
    String mask(String text);

    /**
     * Masks all parts of one request together, and returns one text for each part, in the same order. By default it
     * calls {@link #mask} on each text and ignores the labels. It runs on the thread that asks.
     */
    default List<String> maskAll(List<Part> parts) {
        return parts.stream().map(part -> mask(part.text())).toList();
    }

    /**
     * One text of a request.
     *
     * @param label the name of the argument whose value this is, or empty for any other text
     * @param text the text to mask
     * @param isEarlier whether it is what a file holds before a change, which the request neither writes nor runs
     * @param path the file whose content this is, or empty for any other text
     */
    record Part(String label, String text, boolean isEarlier, String path) {
        /** Makes a part that is no file's content. */
        public Part(String label, String text) {
            this(label, text, false);
        }

        /** Makes a part that has no path. */
        public Part(String label, String text, boolean isEarlier) {
            this(label, text, isEarlier, "");
        }

        /** Refuses nulls. */
        public Part {
            Objects.requireNonNull(label, "label");
            Objects.requireNonNull(text, "text");
            Objects.requireNonNull(path, "path");
        }

        /** Returns this part with another text. Use it to pass parts on to a second masker with their labels and paths. */
        public Part withText(String text) {
            return new Part(label, text, isEarlier, path);
        }

        @Override
        public String toString() {
            return "Part[" + text.length() + " characters]";
        }
    }

    /**
     * Returns a masker that masks each of {@code secrets} wherever it stands, even in a path or a command, and then
     * does what this one does. White space around a secret is ignored. This masker is left as it is.
     *
     * @throws IllegalArgumentException if a secret is null, blank or shorter than six characters, which would mask
     *     ordinary text; the message gives its position and never its value
     */
    default Masker withSecrets(Collection<String> secrets) {
        return CredentialsMasker.naming(secrets, this);
    }

    /** Does the same as {@link #withSecrets(Collection)}. */
    default Masker withSecrets(String... secrets) {
        return withSecrets(Arrays.asList(secrets));
    }

    /**
     * Returns the default masker. It replaces a literal in a secret's place, and a token of a known shape, with a mark
     * that counts the hidden characters, such as {@code ‹masked 32›}. Different secrets of one length in one request are
     * numbered, as in {@code ‹masked 10 #2›}. It shows shell syntax, paths and names, and a value that could be a name
     * or a command if its own part reads its variable other than as a secret. An argument's name counts as its value's label.
     * In a document, which is a file named README or one in Markdown, reStructuredText or AsciiDoc, nothing runs, and so
     * it hides more, and some ordinary words too. In a file of settings, such as {@code .env}, a password's value goes on
     * to its closing quote or the end of its line. It keeps every line break, and takes linear time.
     */
    static Masker credentials() {
        return CredentialsMasker.DEFAULT;
    }
}
