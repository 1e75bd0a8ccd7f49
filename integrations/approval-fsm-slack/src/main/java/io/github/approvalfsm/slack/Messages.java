package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.spi.Reminder;
import java.util.ArrayList;
import java.util.List;

/** The content of messages: a card, a reminder or plain words. */
final class Messages {
    /** Slack makes several messages of a longer text. */
    private static final int LONGEST_MESSAGE = 4_000;

    /** Slack cuts a longer text without saying so. */
    private static final int LONGEST_TEXT = 40_000;

    private Messages() {}

    /** Makes a message without blocks. Its text can hold no mention and no labelled link. */
    static ObjectNode plain(String text) {
        return Json.object().put("text", escaped(text)).put("parse", "none").put("link_names", false);
    }

    /** Makes a message whose blocks are shown, and whose {@code notification} is what a phone or screen reader says. */
    static ObjectNode of(Words notification, JsonNode blocks) {
        return of(notification.joined(" / "), blocks);
    }

    static ObjectNode of(String notification, JsonNode blocks) {
        return plain(notification).set("blocks", blocks);
    }

    /** Slack may refuse an update that takes all rich text out of a message, so this keeps some. */
    static ObjectNode inPlaceOfCard(Words words) {
        return of(words, Json.array(List.of(Blocks.richText(Blocks.line(Blocks.span(words.joined("\n"), "italic"))))));
    }

    static ObjectNode reminder(Reminder reminder, Wording wording) {
        List<String> people =
                reminder.mentions().stream().filter(Address::isPerson).toList();
        List<ObjectNode> blocks = new ArrayList<>();
        if (!people.isEmpty()) {
            blocks.add(Blocks.mentions(people));
        }
        blocks.add(Blocks.richText(
                Blocks.line(Blocks.span(wording.reminder(reminder).joined("\n")))));
        return of(
                wording.text(reminder.isQuestion() ? Phrase.TITLE_QUESTION : Phrase.TITLE_PENDING), Json.array(blocks));
    }

    static boolean fits(String text) {
        return escaped(text).length() <= LONGEST_MESSAGE;
    }

    static boolean wouldBeCut(ObjectNode message) {
        return Json.text(message, "/text").length() > LONGEST_TEXT;
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
