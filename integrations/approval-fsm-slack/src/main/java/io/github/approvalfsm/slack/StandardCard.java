package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Blocks.frame;
import static io.github.approvalfsm.slack.Blocks.holding;
import static io.github.approvalfsm.slack.Blocks.line;
import static io.github.approvalfsm.slack.Blocks.plain;
import static io.github.approvalfsm.slack.Blocks.richText;
import static io.github.approvalfsm.slack.Blocks.span;
import static io.github.approvalfsm.slack.Blocks.typed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.CardLayout;
import io.github.approvalfsm.chat.Element;
import io.github.approvalfsm.chat.Tone;
import io.github.approvalfsm.chat.Words;
import java.util.ArrayList;
import java.util.List;

/** Draws core's layout in Block Kit. Slack shows everyone the same message, so two languages stand side by side. */
final class StandardCard {
    /** Starts the id of each control that Slack reports when it is used. */
    static final String PREFIX = "approval_";

    /** The id of the form's block for words, and the start of the id of its block of tick boxes. */
    static final String FORM = PREFIX + "form";

    private static final String WORDS = "words";
    private static final String CHOICES = PREFIX + "choices";
    private static final String CHOICES_BLOCK = FORM + "_choices";

    private static final int LONGEST_HEADER = 150;

    private static final int LONGEST_BUTTON = 75;

    private final List<ObjectNode> blocks = new ArrayList<>();

    private StandardCard() {}

    static String json(CardLayout layout) {
        StandardCard card = new StandardCard();
        String heading = signOf(layout.tone()) + " " + both(layout.heading());
        card.blocks.add(typed("header").set("text", label(heading, LONGEST_HEADER)));
        layout.elements().forEach(card::draw);
        // Slack may refuse an update that takes all rich text out of a message, and a bare card has no other.
        if (card.blocks.stream().noneMatch(block -> Json.text(block, "/type").equals("rich_text"))) {
            card.blocks.add(richText(line(span(both(layout.heading()), "italic"))));
        }
        return Json.array(card.blocks).toString();
    }

    /** Returns what was typed into the form of a click's card. */
    static String typedIn(JsonNode click) {
        return Json.text(click.at("/state/values").path(FORM).path(WORDS), "/value");
    }

    /** Returns the values of the boxes that were ticked on a click's card. */
    static List<String> tickedIn(JsonNode click) {
        return click.at("/state/values")
                .path(CHOICES_BLOCK)
                .path(CHOICES)
                .path("selected_options")
                .findValuesAsText("value");
    }

    private static String signOf(Tone tone) {
        return switch (tone) {
            case WAITING -> "🟠";
            case CONFIRMING -> "🔵";
            case ALLOWED -> "✅";
            case FAILED -> "❗";
            case REJECTED -> "⛔";
            case UNKNOWN -> "❓";
            case NEUTRAL -> "⚪";
        };
    }

    private void draw(Element element) {
        if (element instanceof Element.Row row) {
            blocks.add(
                    row.text().contains("\n")
                            ? framed(row.label(), row.text())
                            : richText(line(bold(row.label()), span("  "), span(row.text(), "code"))));
        } else if (element instanceof Element.People people) {
            people(people);
        } else if (element instanceof Element.Note note) {
            blocks.add(
                    note.isWarning()
                            ? richText(line(span("⚠️ " + note.text().joined("\n"), "bold")))
                            : holding("context", List.of(plain(note.text().joined("\n")))));
        } else if (element instanceof Element.Block block) {
            blocks.add(framed(block.title(), block.text()));
        } else if (element instanceof Element.Buttons row) {
            blocks.add(holding(
                    "actions",
                    row.buttons().stream()
                            .map(button -> button(button, button.value().choice()))
                            .toList()));
        } else {
            form((Element.Form) element);
        }
    }

    /** Those who are asked get a mention in markup, which is the kind that Slack documents as notifying. */
    private void people(Element.People people) {
        List<String> known = people.ids().stream().filter(Address::isPerson).toList();
        boolean areAsked = people.role() == Element.People.Role.ASKED;
        List<ObjectNode> spans = new ArrayList<>(List.of(bold(people.label())));
        for (String id : areAsked ? List.<String>of() : known) {
            spans.addAll(List.of(span(" "), typed("user").put("user_id", id)));
        }
        people.textOfOthers(Address::isPerson).ifPresent(ids -> spans.addAll(List.of(span("  "), span(ids, "code"))));
        blocks.add(richText(holding("rich_text_section", spans)));
        if (areAsked && !known.isEmpty()) {
            blocks.add(Blocks.mentions(known));
        }
        people.more().ifPresent(more -> draw(new Element.Note(more, false)));
    }

    private void form(Element.Form form) {
        if (!form.choices().isEmpty()) {
            ObjectNode tickBoxes = typed("checkboxes").put("action_id", CHOICES);
            ArrayNode options = tickBoxes.putArray("options");
            form.choices()
                    .forEach(choice -> options.addObject()
                            .put("value", choice.value())
                            .set("text", label(both(choice.label()), LONGEST_BUTTON)));
            input(CHOICES_BLOCK, "☑", tickBoxes);
        }
        if (form.longest() > 0) {
            ObjectNode box = typed("plain_text_input").put("action_id", WORDS).put("max_length", form.longest());
            input(FORM, both(form.placeholder()), box);
        }
        blocks.add(holding("actions", List.of(button(form.submit(), "submit"))));
    }

    /** An input keeps its id from one update to the next, so that what someone is typing may outlast a vote. */
    private void input(String id, String label, ObjectNode control) {
        ObjectNode input = typed("input").put("block_id", id).put("optional", true);
        input.set("label", plain(label));
        blocks.add(input.set("element", control));
    }

    private static ObjectNode button(Element.Button button, String name) {
        ObjectNode drawn = typed("button")
                .put("action_id", PREFIX + name)
                .put("value", button.value().asText())
                .set("text", label(both(button.label()), LONGEST_BUTTON));
        return switch (button.style()) {
            case PRIMARY -> drawn.put("style", "primary");
            case DANGER -> drawn.put("style", "danger");
            case PLAIN -> drawn;
        };
    }

    private static ObjectNode framed(Words title, String text) {
        return richText(line(bold(title)), frame(text));
    }

    private static ObjectNode bold(Words words) {
        return span(both(words), "bold");
    }

    /** A host's own wording may be longer than Slack takes here, which must not cost the card. */
    private static ObjectNode label(String text, int longest) {
        if (text.length() <= longest) {
            return plain(text);
        }
        int end = Character.isLowSurrogate(text.charAt(longest - 1)) ? longest - 2 : longest - 1;
        return plain(text.substring(0, end) + "…");
    }

    private static String both(Words words) {
        return words.joined(" / ");
    }
}
