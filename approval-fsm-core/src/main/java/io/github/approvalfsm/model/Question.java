package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an agent wants to know from a person. Its text is untrusted, so a card masks it and shows it literally. An answer
 * approves nothing.
 */
public final class Question implements Prompt {
    /** The most options of one question. */
    public static final int MOST_OPTIONS = 10;

    private static final int TEXT_LENGTH = 4000;
    private static final int LABEL_LENGTH = 200;
    private static final int DESCRIPTION_LENGTH = 1000;

    /**
     * Something that a person can choose.
     *
     * @param label what {@link Answer#choices()} gives for it
     * @param description more about it, or an empty string
     */
    public record Option(String label, String description) {
        @Override
        public String toString() {
            return "Option[]";
        }
    }

    private final String id;
    private final String text;
    private final List<Option> options;
    private final boolean takesSeveral;
    private final boolean takesWords;
    private final @Nullable Duration timeout;
    private final @Nullable Approvers askedOf;

    private Question(Builder builder) {
        id = builder.id != null ? builder.id : ShortIds.next();
        text = builder.text;
        options = List.copyOf(builder.options);
        takesSeveral = builder.takesSeveral;
        takesWords = builder.takesWords;
        timeout = builder.timeout;
        askedOf = builder.askedOf;
    }

    /**
     * Starts a question. By default it takes one option, or words in a box, and it can always be declined.
     *
     * @throws IllegalArgumentException if the text is blank or over 4,000 characters
     */
    public static Builder builder(String text) {
        return new Builder(text);
    }

    /** Returns the id, which a run takes only once among its requests and questions. */
    @Override
    public String id() {
        return id;
    }

    /** Returns what is asked. */
    public String text() {
        return text;
    }

    /** Returns the options, in the order in which they were added. */
    public List<Option> options() {
        return options;
    }

    /** Returns whether an answer may choose more than one option. */
    public boolean takesSeveral() {
        return takesSeveral;
    }

    /** Returns whether the card has a box for words. */
    public boolean takesWords() {
        return takesWords;
    }

    @Override
    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }

    /** Returns those whom {@link Builder#askedOf} named; empty if the question goes to the run's requester or approvers. */
    @Override
    public Optional<Approvers> approvers() {
        return Optional.ofNullable(askedOf);
    }

    @Override
    public String toString() {
        return "Question[" + id() + "]";
    }

    /** Collects a question's parts. Not thread-safe. Each method refuses a bad value at once, by name. */
    public static final class Builder {
        private final String text;
        private final List<Option> options = new ArrayList<>();
        private boolean takesSeveral;
        private boolean takesWords = true;
        private @Nullable String id;
        private @Nullable Duration timeout;
        private @Nullable Approvers askedOf;

        private Builder(String text) {
            this.text = Checks.text(TEXT_LENGTH, text, "question");
        }

        /** Adds an option that needs no description. */
        public Builder option(String label) {
            return option(label, "");
        }

        /**
         * Adds an option.
         *
         * @throws IllegalArgumentException if the label is blank, repeated or over 200 characters, if the description is
         *     over 1,000, or past {@link #MOST_OPTIONS}
         */
        public Builder option(String label, String description) {
            Checks.text(LABEL_LENGTH, label, "option label");
            Checks.atMost(DESCRIPTION_LENGTH, description, "option description");
            if (options.size() == MOST_OPTIONS) {
                throw new IllegalArgumentException("a question takes at most " + MOST_OPTIONS + " options");
            }
            if (options.stream().anyMatch(earlier -> earlier.label().strip().equals(label.strip()))) {
                throw new IllegalArgumentException("option label is repeated");
            }
            options.add(new Option(label, description));

            return this;
        }

        /** Lets an answer choose several options, which the card then shows as tick boxes. */
        public Builder severalChoices() {
            takesSeveral = true;
            return this;
        }

        /** Leaves out the box for words, so that an answer is always among the options. */
        public Builder withoutWords() {
            takesWords = false;
            return this;
        }

        /** Sets the id, as {@link ApprovalRequest.Builder#id} does. */
        public Builder id(String id) {
            this.id = Limits.checkId(id, "question id");
            return this;
        }

        /** Sets a hard limit on the wait, as {@link ApprovalRequest.Builder#timeout} does. */
        public Builder timeout(Duration timeout) {
            this.timeout = Checks.between(Duration.ofMillis(1), timeout, "timeout");
            return this;
        }

        /**
         * Names who may answer. The first answer settles the question, so a count and {@code exceptRequester} do not
         * apply. By default it goes to the run's requester, or to the run's approvers if no requester is known.
         */
        public Builder askedOf(Approvers people) {
            askedOf = Objects.requireNonNull(people, "people is null");
            return this;
        }

        /**
         * Returns the question.
         *
         * @throws IllegalArgumentException if it has neither an option nor a box for words
         */
        public Question build() {
            if (options.isEmpty() && !takesWords) {
                throw new IllegalArgumentException("a question withoutWords needs at least one option");
            }
            return new Question(this);
        }
    }
}
