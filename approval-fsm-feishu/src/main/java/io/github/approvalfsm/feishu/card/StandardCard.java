package io.github.approvalfsm.feishu.card;

import static io.github.approvalfsm.feishu.card.CardElements.literal;
import static io.github.approvalfsm.feishu.card.CardElements.plain;
import static io.github.approvalfsm.feishu.card.CardElements.tag;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.ButtonValue;
import io.github.approvalfsm.chat.CardLayout;
import io.github.approvalfsm.chat.Element;
import io.github.approvalfsm.chat.Tone;
import io.github.approvalfsm.feishu.common.Json;
import java.util.List;
import java.util.regex.Pattern;

/** Draws core's layout in Feishu's card JSON 2.0. */
public final class StandardCard {
    /** The name of the form's input, under which its click brings the typed words. */
    public static final String INPUT = "reason";

    /** A form's submit may arrive without its value, so its name holds the choice and the ticket too. */
    public static final Pattern SUBMIT_NAME = Pattern.compile("approval_(reject|answer|decline|option_\\d{1,2})_(.*)");

    /** The name of the form's list of options, under which its click brings the values of those that were ticked. */
    public static final String CHOICES = "choices";

    /** The platform does not say that a fence disarms tags, entities or images, so none goes into one. */
    private static final Pattern LIKE_MARKUP = Pattern.compile(
            "```|~~~|<[/!?]?\\p{L}|<!|<\\s{1,99}/?(?i:at|a|person|font)\\s[^\\n=]{0,20}=|&#|&\\w{2,32};|&(?:lt|gt|amp|copy|reg)|!\\[");

    private static final Pattern LOOSE_SPACE = Pattern.compile("(?m)(?<=^|[ \\t]) ");

    private StandardCard() {}

    public static String json(CardLayout layout) {
        ObjectNode card = Json.object().put("schema", "2.0");
        card.putObject("config").set("summary", CardElements.localised(Json.object(), layout.preview()));
        card.putObject("header").put("template", colourOf(layout.tone())).set("title", plain(layout.heading()));
        ArrayNode body = card.putObject("body").putArray("elements");
        // Only a button inside the form sends what was typed, and the words may go with any of a question's buttons.
        List<Element> inOneForm = layout.elements().stream().anyMatch(StandardCard::isBoxForAnAnswer)
                ? layout.elements().stream().filter(StandardCard::isControl).toList()
                : List.of();
        for (Element element : layout.elements()) {
            if (!inOneForm.contains(element)) {
                body.add(draw(element));
            } else if (element.equals(inOneForm.get(0))) {
                body.add(form(inOneForm));
            }
        }
        return card.toString();
    }

    private static boolean isBoxForAnAnswer(Element element) {
        return element instanceof Element.Form form
                && form.longest() > 0
                && form.submit()
                        .value()
                        .equals(ButtonValue.ofAnswer(form.submit().value().ticket()));
    }

    private static boolean isControl(Element element) {
        return element instanceof Element.Buttons || element instanceof Element.Form;
    }

    private static String colourOf(Tone tone) {
        return switch (tone) {
            case WAITING -> "orange";
            case CONFIRMING -> "blue";
            case ALLOWED -> "green";
            case FAILED -> "carmine";
            case REJECTED -> "red";
            case UNKNOWN -> "yellow";
            case NEUTRAL -> "grey";
        };
    }

    private static ObjectNode draw(Element element) {
        if (element instanceof Element.Row row) {
            return CardElements.row(row.label(), List.of(literal(row.text())));
        } else if (element instanceof Element.People people) {
            return CardElements.row(people.label(), People.draw(people));
        } else if (element instanceof Element.Note note) {
            return CardElements.note(note.text(), note.isWarning() ? "red" : "grey");
        } else if (element instanceof Element.Block block) {
            return CardElements.panel(block.title(), contentOf(block), block.isOpen());
        } else if (element instanceof Element.Buttons row && row.buttons().size() == 1) {
            return button(row.buttons().get(0)).put("width", "fill");
        } else if (element instanceof Element.Buttons row) {
            return CardElements.sideBySide(
                    row.buttons().stream().map(StandardCard::button).toList());
        }
        return form(List.of(element));
    }

    private static ObjectNode contentOf(Element.Block block) {
        if (block.style() == Element.Block.Style.WRAPPED
                || LIKE_MARKUP.matcher(block.text()).find()) {
            return literal(withFirmSpaces(block.text()));
        }
        String language = block.style() == Element.Block.Style.DIFF ? "diff" : "";
        return tag("markdown").put("content", "```" + language + "\n" + block.text() + "\n```");
    }

    /**
     * Clients are reported to drop a line's leading spaces in plain text and to collapse runs, but to keep no-break
     * spaces. Core marks any that the request itself holds. A tab is padded, so that it is four wide even as one space.
     */
    private static String withFirmSpaces(String text) {
        return LOOSE_SPACE.matcher(text).replaceAll("\u00A0").replace("\t", "\u00A0\u00A0\u00A0\t");
    }

    private static ObjectNode button(Element.Button button) {
        String type = switch (button.style()) {
            case PRIMARY -> "primary";
            case PLAIN -> "default";
            case DANGER -> "danger";
        };
        ObjectNode drawn = tag("button").put("type", type).set("text", plain(button.label()));
        drawn.putArray("behaviors")
                .addObject()
                .put("type", "callback")
                .set("value", Json.tree(button.value().asMap()));
        return drawn;
    }

    private static ObjectNode form(List<Element> elements) {
        ObjectNode drawn = tag("form").put("name", "approval_form");
        ArrayNode controls = drawn.putArray("elements");
        for (Element element : elements) {
            if (element instanceof Element.Buttons row) {
                row.buttons().forEach(button -> controls.add(submit(button).put("width", "fill")));
            } else {
                addFields((Element.Form) element, controls);
            }
        }
        return drawn;
    }

    private static void addFields(Element.Form form, ArrayNode controls) {
        if (!form.choices().isEmpty()) {
            controls.add(multiSelect(form.choices()));
        }
        if (form.longest() > 0) {
            controls.add(tag("input")
                    .put("name", INPUT)
                    .put("max_length", form.longest())
                    .set("placeholder", plain(form.placeholder())));
        }
        controls.add(submit(form.submit()));
    }

    private static ObjectNode submit(Element.Button button) {
        String name =
                "approval_" + button.value().choice() + "_" + button.value().ticket();
        return button(button).put("name", name).put("form_action_type", "submit");
    }

    /** The platform documents what a form sends for this list, and not what it sends for single tick boxes. */
    private static ObjectNode multiSelect(List<Element.Choice> choices) {
        ObjectNode list = tag("multi_select_static").put("name", CHOICES).put("width", "fill");
        ArrayNode options = list.putArray("options");
        choices.forEach(
                choice -> options.addObject().put("value", choice.value()).set("text", plain(choice.label())));
        return list;
    }
}
