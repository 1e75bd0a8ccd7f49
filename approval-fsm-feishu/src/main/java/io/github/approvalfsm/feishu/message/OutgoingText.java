package io.github.approvalfsm.feishu.message;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.feishu.api.ApiReply;
import io.github.approvalfsm.feishu.api.MessageContent;
import io.github.approvalfsm.feishu.card.ContactMask;
import io.github.approvalfsm.feishu.card.People;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Languages;
import io.github.approvalfsm.feishu.common.Mentions;
import io.github.approvalfsm.spi.Reminder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes reminders and replies as rich text. Its mentions are nodes of their own, so its text is never markup. */
public final class OutgoingText {
    private static final String RICH_TEXT = "post";
    private static final Pattern TAG = Pattern.compile("<(?=\\s*+/?\\s*+[A-Za-z])");

    private OutgoingText() {}

    /** Returns a reminder in each viewer's language. */
    public static MessageContent reminder(Reminder reminder, Wording wording) {
        List<String> people =
                reminder.mentions().stream().filter(People::isPersonId).toList();
        return reminder(wording.reminder(reminder), Mentions.toNotify(people));
    }

    private static MessageContent reminder(Words text, Mentions mentions) {
        ObjectNode post = Json.object();
        Languages.byName(text).forEach((locale, words) -> post.set(locale, richText(mentions.kept(), words)));
        // It is not confirmed that the platform takes a post with neither Chinese nor English.
        if (!post.has("zh_cn") && !post.has("en_us")) {
            post.set("en_us", richText(mentions.kept(), text.fallback()));
        }
        // No code is documented for a mention that is refused, so any refusal that will not pass may be one.
        return new MessageContent(
                RICH_TEXT,
                post.toString(),
                !mentions.leftOut().isEmpty(),
                refusal -> mentions.kept().isEmpty() || refusal.mayPass()
                        ? Optional.empty()
                        : Optional.of(reminder(text, mentions.fewer())));
    }

    /** Returns plain text that mentions nobody. Unless it is too long for rich text, it keeps every character. */
    public static MessageContent reply(String text) {
        if (!fitsAPost(text)) {
            return longReply(text);
        }
        return new MessageContent(
                RICH_TEXT,
                postOf(text),
                false,
                refusal -> refusal.isTooLarge() ? Optional.of(longReply(text)) : maskedAfter(refusal, text));
    }

    public static boolean fitsAPost(String text) {
        return MessageContent.bytesOf(postOf(text)) <= MessageContent.MOST_BYTES;
    }

    private static String postOf(String text) {
        return Json.object().set("zh_cn", richText(List.of(), text)).toString();
    }

    /** Only a text message may be over 30 KB. It interprets tags and links, so what starts one becomes full-width. */
    private static MessageContent longReply(String text) {
        String inert = TAG.matcher(text).replaceAll("＜").replace("](", "]（").replace("@_all", "＠_all");
        String json = Json.object().put("text", inert).toString();
        return new MessageContent("text", json, false, refusal -> maskedAfter(refusal, text));
    }

    private static Optional<MessageContent> maskedAfter(ApiReply refusal, String text) {
        String masked = refusal.failedAudit() ? ContactMask.apply(text) : text;
        return masked.equals(text) ? Optional.empty() : Optional.of(reply(masked));
    }

    private static ObjectNode richText(List<String> mentions, String text) {
        ObjectNode post = Json.object();
        ArrayNode paragraphs = post.putArray("content");
        if (!mentions.isEmpty()) {
            ArrayNode people = paragraphs.addArray();
            mentions.forEach(id -> people.addObject().put("tag", "at").put("user_id", id));
        }
        for (String line : text.lines().toList()) {
            paragraphs.addArray().addObject().put("tag", "text").put("text", line);
        }
        return post;
    }
}
