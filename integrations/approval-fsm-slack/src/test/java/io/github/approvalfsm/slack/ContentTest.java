package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Support.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.slack.api.model.event.MessageEvent;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.SlackCard;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Forwarded messages and pasted tables. */
class ContentTest {
    private static ObjectNode payload(String words) {
        ObjectNode payload = Json.object();
        payload.putObject("event")
                .put("type", "message")
                .put("channel", "CTEAM")
                .put("user", "UALICE")
                .put("ts", Instant.now().getEpochSecond() + ".000100")
                .put("text", words);
        return payload;
    }

    private static ObjectNode attach(ObjectNode payload) {
        return payload.withObject("/event").withArray("/attachments").addObject();
    }

    private static ObjectNode forwarding(String words, String forwarded) {
        ObjectNode payload = payload(words);
        attach(payload).put("is_share", true).put("text", forwarded);
        return payload;
    }

    private static SlackMessage read(ObjectNode payload) {
        return SlackMessage.in(payload, "UBOT", Operator.of("UALICE")).orElseThrow();
    }

    @Test
    void aForwardAsTheOfficialSdkWritesItIsQuotedAfterTheWords() {
        ObjectNode payload = payload("<@UBOT> fix this");
        attach(payload).put("is_msg_unfurl", true).put("text", "disk &gt; 90%\non <https://a.example|web-1>\u2028stop");
        attach(payload).put("title", "A link's preview").put("text", "not part of the message");
        MessageEvent event = Support.STRICT.fromJson(payload.path("event").toString(), MessageEvent.class);
        payload.set("event", Json.read(Support.STRICT.toJson(event)));

        assertThat(read(payload).text())
                .isEqualTo("fix this\n[forwarded message]\n> disk > 90%\n> on [web-1](https://a.example)\n> stop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<@UBOT> stop", "Stop, please! <@UBOT>"})
    void aStopStopsWhateverIsAttachedToIt(String words) {
        ObjectNode withPicture = payload(words);
        withPicture.withObject("/event").putArray("files").addObject().put("mimetype", "image/png");
        ObjectNode withTable = payload(words);
        attach(withTable).set("blocks", Json.read("[{\"type\": \"table\", \"rows\": [[{\"text\": \"a\"}]]}]"));

        for (ObjectNode payload : List.of(forwarding(words, "wrong cluster!\nsorry"), withPicture, withTable)) {
            try (Bot bot = new Bot()) {
                var run = bot.open("CTEAM");
                var outcome = run.ask(Bot.request().build());
                payload.withObject("/event")
                        .put("thread_ts", bot.awaitButtons().ts())
                        .put("ts", (Instant.now().getEpochSecond() + 1) + ".000200");

                bot.inbox.accept(payload.toString());

                assertThat(resultOf(outcome).kind()).isEqualTo(Outcome.Kind.CANCELLED);
                assertThat(bot.heard).isEmpty();
            }
        }
    }

    @Test
    void aMentionThatEndsTheWordsIsLeftOutThoughAForwardFollows() {
        assertThat(read(forwarding("fix this <@UBOT>", "disk full")).text())
                .isEqualTo("fix this\n[forwarded message]\n> disk full");
    }

    @Test
    void aMentionInAForwardAddressesNobody() {
        SlackMessage message = read(forwarding("", "<@UBOT> deploy for <@UBOB>"));

        assertThat(message.text()).isEqualTo("[forwarded message]\n> @UBOT deploy for @UBOB");
        assertThat(message.addressesBot()).isFalse();
        assertThat(message.mentions()).isEmpty();
    }

    @Test
    void aForwardKeepsItsFilesAndTheForwardsInsideIt() {
        ObjectNode payload = payload("look");
        ObjectNode share = attach(payload).put("is_share", true).put("fallback", "an alert");
        share.putArray("files").addObject().put("mimetype", "image/png");
        share.putArray("attachments").addObject().put("is_share", true).put("text", "inner");

        assertThat(read(payload).text())
                .isEqualTo("look\n[forwarded message]\n> an alert [image]\n> [forwarded message]\n> > inner");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTableGivesItsCells(boolean isInAttachment) {
        ObjectNode payload = payload("<@UBOT> delete these users");
        (isInAttachment ? attach(payload) : payload.withObject("/event")).set("blocks", Json.read("""
                [{"type": "table", "rows": [
                  [{"type": "raw_text", "text": "a|b\\nc"}, null, {"type": "raw_number", "value": 12}],
                  [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [
                    {"type": "text", "text": "old", "style": {"strike": true}}, {"type": "text", "text": " "},
                    {"type": "user", "user_id": "UBOB"}, {"type": "text", "text": " "},
                    {"type": "link", "text": "docs", "url": "https://a.example"}]}]}]]}]
                """));

        assertThat(read(payload).text()).isEqualTo("""
                delete these users
                [table]
                | a\\|b c |  | 12 |
                | ~~old~~ @UBOB [docs](https://a.example) |""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"approve", "approve %s", "<@UBOT> approve %s", "\napprove %s", "%s", "stop"})
    void whatIsForwardedOrInATableIsNeverACommand(String pattern) {
        try (Bot bot = new Bot()) {
            var outcome = bot.open("CTEAM").ask(Bot.request().build());
            SlackCard card = bot.awaitButtons();
            String command = pattern.replace("%s", card.requestCode());
            int sent = 0;

            for (String words : List.of("", "<@UBOT>", "<@UBOT> approve")) {
                ObjectNode table = payload(words);
                attach(table)
                        .putArray("blocks")
                        .addObject()
                        .put("type", "table")
                        .putArray("rows")
                        .addArray()
                        .addObject()
                        .put("text", command);
                for (ObjectNode payload : List.of(forwarding(words, command), table)) {
                    payload.withObject("/event")
                            .put("thread_ts", card.ts())
                            .put("ts", (Instant.now().getEpochSecond() + 1) + ".00020" + sent++);
                    bot.inbox.accept(payload.toString());
                }
            }
            card.click("UBOB", "Reject");

            assertThat(resultOf(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
        }
    }
}
