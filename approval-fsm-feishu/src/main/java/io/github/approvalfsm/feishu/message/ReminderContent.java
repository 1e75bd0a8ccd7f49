package io.github.approvalfsm.feishu.message;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.feishu.api.ApiReply;
import io.github.approvalfsm.feishu.api.MessageContent;
import io.github.approvalfsm.feishu.card.People;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Languages;
import io.github.approvalfsm.feishu.common.Mentions;
import io.github.approvalfsm.spi.Reminder;
import java.util.Optional;

/** A reminder, in each viewer's language. */
public record ReminderContent(Words text, Mentions mentions) implements MessageContent {
    public static ReminderContent of(Reminder reminder, Wording wording) {
        return new ReminderContent(
                wording.reminder(reminder),
                Mentions.toNotify(
                        reminder.mentions().stream().filter(People::isPersonId).toList()));
    }

    @Override
    public String type() {
        return RichText.TYPE;
    }

    @Override
    public String json() {
        ObjectNode post = Json.object();
        Languages.byName(text).forEach((locale, words) -> post.set(locale, RichText.of(mentions.kept(), words)));
        // It is not confirmed that the platform takes a post with neither Chinese nor English.
        if (!post.has("zh_cn") && !post.has("en_us")) {
            post.set("en_us", RichText.of(mentions.kept(), text.fallback()));
        }
        return post.toString();
    }

    /** No code is documented for a mention that is refused, so any refusal that will not pass may be one. */
    @Override
    public Optional<MessageContent> after(ApiReply reply) {
        return mentions.kept().isEmpty() || reply.mayPass()
                ? Optional.empty()
                : Optional.of(new ReminderContent(text, mentions.fewer()));
    }

    @Override
    public boolean leavesOutMentions() {
        return !mentions.leftOut().isEmpty();
    }
}
