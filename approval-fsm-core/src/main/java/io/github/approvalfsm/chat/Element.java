package io.github.approvalfsm.chat;

import io.github.approvalfsm.model.Excerpt;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One part of a {@link CardLayout}'s body. Every text is literal, never markup, and none is empty. A {@code String} is
 * text from outside: draw it whole, and set it apart so that none of its lines can pass for a label or a note.
 */
public sealed interface Element {
    /**
     * A short text beside or under its label. It may have several lines.
     *
     * @param label the card's own word for the text
     * @param text text from outside
     */
    record Row(Words label, String text) implements Element {
        @Override
        public String toString() {
            return "Row[]";
        }
    }

    /**
     * A row of people.
     *
     * @param label the card's own word for them
     * @param role why they are on the card
     * @param ids from 1 to 10 ids. They are the host's, unchecked, so build markup only from one whose shape you know
     * @param more says how many others are not listed, if any
     */
    record People(Words label, Role role, List<String> ids, Optional<Words> more) implements Element {
        private static final int LONGEST_ID_AS_TEXT = 40;

        /** Why people are on a card. */
        public enum Role {
            /** They are asked to decide. They alone are mentioned so that it notifies them. */
            ASKED,
            /** They started the run. If the platform does not know them, they may be left out. */
            REQUESTER,
            /** They decided or voted. */
            DECIDED
        }

        /** Copies the list. */
        public People {
            ids = List.copyOf(ids);
        }

        /** Returns as one short text the ids that the platform cannot draw as people; empty if there are none. */
        public Optional<String> textOfOthers(Predicate<String> isPlatformId) {
            List<String> others = ids.stream()
                    .filter(isPlatformId.negate())
                    .map(id -> Excerpt.of(id).shortenedTo(LONGEST_ID_AS_TEXT).marked())
                    .toList();
            return others.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", others));
        }

        @Override
        public String toString() {
            return "People[" + role + "]";
        }
    }

    /**
     * A sentence of the card's own, in a style that text from outside never has.
     *
     * @param text the sentence
     * @param isWarning whether it must stand out
     */
    record Note(Words text, boolean isWarning) implements Element {}

    /**
     * A long text under its title, at the card's full width and inside a frame.
     *
     * @param title its name and size, which stay in sight when it is folded. It may hold an argument's name
     * @param text text from outside, with real line breaks and tabs
     * @param style how it reads best
     * @param isOpen whether it starts unfolded. A platform that cannot fold shows every block open
     */
    record Block(Words title, String text, Block.Style style, boolean isOpen) implements Element {
        /** How a block reads best. */
        public enum Style {
            /** It must wrap, or some of it could hide to the right. */
            WRAPPED,
            /** It may be drawn in a fixed width, even where that scrolls sideways. */
            CODE,
            /** It is code in the form of a unified diff, whose lines may be coloured. */
            DIFF
        }

        @Override
        public String toString() {
            return "Block[" + style + (isOpen ? ", open]" : ", folded]");
        }
    }

    /**
     * Buttons, side by side as far as they fit.
     *
     * @param buttons at least one, each with another value
     */
    record Buttons(List<Button> buttons) implements Element {
        /** Copies the list. */
        public Buttons {
            buttons = List.copyOf(buttons);
        }
    }

    /**
     * Tick boxes, then a box for words, and the button that sends them. A card has at most one.
     *
     * @param placeholder what the empty box says
     * @param longest how many characters the box takes; 0 if there is no box
     * @param submit its click carries the words; its value may be that of another button on the card
     * @param choices the tick boxes, which only a question has
     */
    record Form(Words placeholder, int longest, Button submit, List<Choice> choices) implements Element {
        /** Copies the list. */
        public Form {
            choices = List.copyOf(choices);
        }
    }

    /**
     * A tick box.
     *
     * @param label what it says, which is text from outside
     * @param value what its form's click must bring back if it is ticked: at most 20 of {@code [a-z0-9_]}
     */
    record Choice(Words label, String value) {
        @Override
        public String toString() {
            return "Choice[]";
        }
    }

    /**
     * A button, in a row of them or in a form.
     *
     * @param label what it says. For an option of a question, that is text from outside
     * @param style how it stands out
     * @param value what its click must bring back
     */
    record Button(Words label, Button.Style style, ButtonValue value) {
        /** How a button stands out. */
        public enum Style {
            /** It is the usual way to go on. */
            PRIMARY,
            /** It does not stand out. */
            PLAIN,
            /** It refuses. */
            DANGER
        }
    }
}
