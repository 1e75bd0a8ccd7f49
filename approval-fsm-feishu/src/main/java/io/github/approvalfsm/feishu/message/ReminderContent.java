package io.github.approvalfsm.feishu.message;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.Phrase;
import io.github.approvalfsm.feishu.api.ApiReply;
import io.github.approvalfsm.feishu.api.MessageContent;
import io.github.approvalfsm.feishu.card.Bilingual;
import io.github.approvalfsm.feishu.card.People;
import io.github.approvalfsm.feishu.card.Phrasebook;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Mentions;
import io.github.approvalfsm.spi.Reminder;
import java.util.Optional;

/** A reminder, in each viewer's language. It gives the typed commands, in case the card's buttons do not work. */
public record ReminderContent(Bilingual text, Mentions mentions) implements MessageContent {
    public static ReminderContent of(Reminder reminder, Phrasebook phrases) {
        Bilingual waits = phrases.text(Phrase.REMINDER, reminder.requestId());
        Bilingual command = phrases.text(Phrase.REMINDER_COMMAND, reminder.requestId());
        return new ReminderContent(
                new Bilingual(waits.chinese() + "\n" + command.chinese(), waits.english() + "\n" + command.english()),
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
        text.byLocale().forEach((locale, words) -> post.set(locale, RichText.of(mentions.kept(), words)));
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
