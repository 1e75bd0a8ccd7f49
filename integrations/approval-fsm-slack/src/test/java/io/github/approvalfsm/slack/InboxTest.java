package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Support.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.Hold;
import io.github.approvalfsm.testkit.PostedText;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import io.github.approvalfsm.testkit.SlackFault;
import io.github.approvalfsm.testkit.slack.WorkspaceSettings;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InboxTest {
    static final String OURS = WorkspaceSettings.TEAM;

    @AutoClose
    final Bot bot = new Bot();

    final SlackChat chat = bot.chat;

    private static ObjectNode event(String text) {
        ObjectNode payload = Json.object().put("type", "event_callback").put("team_id", OURS);
        payload.putArray("authorizations")
                .addObject()
                .put("team_id", OURS)
                .put("user_id", "UBOT")
                .put("is_bot", true);
        payload.putObject("event")
                .put("type", "message")
                .put("channel", "CTEAM")
                .put("user", "UALICE")
                .put("ts", Instant.now().getEpochSecond() + ".000100")
                .put("text", text);
        return payload;
    }

    private static SlackMessage read(ObjectNode payload) {
        return SlackMessage.in(payload, "UBOT", Operator.of("UALICE")).orElseThrow();
    }

    @Test
    void aMentionThatArrivesTwiceAndIsRetriedCountsOnce() {
        chat.say("UALICE", "<@UBOT> deploy & tell <@UBOB>");
        chat.deliverAgain();
        chat.say("UALICE", "later");

        assertThat(bot.heard).extracting(SlackMessage::text).containsExactly("deploy & tell @UBOB", "later");
        assertThat(bot.heard).extracting(SlackMessage::addressesBot).containsExactly(true, false);
        assertThat(bot.heard.get(0).mentions()).containsExactly(Operator.of("UBOB"));
    }

    @Test
    void aReplyGoesIntoTheMessagesThread() {
        chat.say("UALICE", "<@UBOT> hello");

        assertThat(resultOf(bot.inbox.reply(bot.heard.get(0), "<!channel> *done*")))
                .isTrue();

        assertThat(chat.textMessages())
                .containsExactly(new PostedText(Optional.of(chat.lastSaidId()), "<!channel> *done*", List.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"approve CODE", "<@UBOT> approve CODE", "<@UBOT>\u00a0Approve\u00a0`CODE`", "*approve CODE*"})
    void aReplyToTheCardDecidesOnce(String typed) {
        var outcome = bot.open("CTEAM").ask(Bot.request().build());

        SlackCard card = bot.awaitButtons();
        card.reply("UALICE", typed.replace("CODE", card.requestCode()));
        chat.deliverAgain();

        assertThat(resultOf(outcome).isApproved()).isTrue();
        chat.awaitText(text -> true);
        bot.approvals.close();
        assertThat(chat.texts()).hasSize(1);
        assertThat(bot.heard).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "~approve CODE~",
                "approve ~CODE~",
                "> approve CODE",
                "```approve CODE```",
                "yes",
                "_~approve CODE~_",
                "*~approve~* CODE",
                "approve",
                "<@UBOT>~approve~ CODE"
            })
    void whatIsStruckQuotedOrVagueDecidesNothing(String typed) {
        var outcome = bot.open("CTEAM").ask(Bot.request().build());
        SlackCard card = bot.awaitButtons();

        card.reply("UALICE", typed.replace("CODE", card.requestCode()));
        card.reply("UALICE", "reject " + card.requestCode());

        assertThat(resultOf(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
    }

    @Test
    void inATasksThreadABareVerbDecidesNothingAndACodeDoes() {
        chat.say("UALICE", "<@UBOT> deploy");
        String root = chat.lastSaidId();
        var outcome = bot.open(bot.heard.get(0).id()).ask(Bot.request().build());
        bot.awaitButtons();

        chat.replyInThread(root, "UBOB", "<@UBOT> approve");
        chat.replyInThread(root, "UBOB", "<@UBOT> reject " + chat.card().requestCode() + " not today");

        assertThat(resultOf(outcome).messageForModel()).contains("not today");
    }

    @Test
    void aRunInAThreadIsInItsChannelBeforeItHasACard() {
        chat.say("UALICE", "<@UBOT> deploy");
        SlackMessage task = bot.heard.get(0);

        var run = bot.open(task.id());

        assertThat(run.chat()).isEqualTo(task.chatId());
        assertThat(bot.approvals.runsIn(task.chatId())).containsExactly(run);
    }

    @Test
    void stopInATasksThreadEndsItsRun() {
        chat.say("UALICE", "<@UBOT> deploy");
        SlackMessage task = bot.heard.get(0);
        var outcome = bot.approvals
                .open(
                        "run",
                        task.id(),
                        Approvers.of("UBOB"),
                        Origin.of("deploy").requestedBy(task.sender()))
                .ask(Bot.request().build());
        assertThat(bot.awaitButtons().text()).contains("UALICE");
        assertThat(chat.notified()).containsExactly("UBOB");

        chat.replyInThread(chat.lastSaidId(), "UALICE", "<@UBOT> stop");

        assertThat(resultOf(outcome).cause()).isEqualTo(Cause.STOPPED);
    }

    @Test
    void outsidersAndTheBotsOwnEchoStartNothing() {
        chat.say("UGUEST", "<@UBOT> deploy");
        chat.sayAsBot(FakeSlack.BOT, "<@UBOT> deploy");
        chat.sayAsBot("UOTHERBOT", "<@UBOT> from a bot");

        assertThat(bot.heard).extracting(SlackMessage::text).containsExactly("from a bot");
        assertThat(bot.heard.get(0).addressesBot()).isFalse();
    }

    /** What Slack sends if the same app is also installed in another workspace. */
    private static String eventOfAnotherInstallation(String text, String user, String team) {
        ObjectNode payload = event(text).put("team_id", "TTHEIRS").put("is_ext_shared_channel", true);
        payload.withObject("/authorizations/0").put("team_id", "TTHEIRS").put("user_id", "UTHEIRBOT");
        payload.withObject("/event").put("user", user).put("user_team", team);
        return payload.put("event_id", "Ev1").toString();
    }

    @Test
    void anotherWorkspaceThatHasTheAppNeitherStartsATaskNorCountsAsAnyone() {
        var outcome = bot.approvals
                .open("run", "CTEAM", Approvers.anyone())
                .ask(Bot.request().build());
        String card = bot.awaitButtons().ts();
        String code = chat.card().requestCode();
        ObjectNode approval =
                (ObjectNode) Json.read(eventOfAnotherInstallation("approve " + code, "USTRANGER", "TTHEIRS"));
        approval.withObject("/event")
                .put("thread_ts", card)
                .put("ts", Instant.now().getEpochSecond() + ".000200");

        bot.inbox.accept(eventOfAnotherInstallation("<@UTHEIRBOT> deploy", "USTRANGER", "TTHEIRS"));
        bot.inbox.accept(approval.toString());
        chat.replyInThread(card, "UALICE", "reject " + code);

        assertThat(resultOf(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
        assertThat(bot.heard).isEmpty();
    }

    @Test
    void ourOwnPersonIsHeardWhenSlackNamesTheOtherInstallation() {
        bot.inbox.accept(eventOfAnotherInstallation("<@UBOT> deploy", "UALICE", OURS));

        assertThat(bot.heard).extracting(SlackMessage::text).containsExactly("deploy");
    }

    @Test
    void messagesWaitInOrderForTheBotToLookItselfUp() {
        SlackInbox fresh =
                SlackInbox.of(bot.approvals, Support.messengerOf(bot.slack).build(), bot.heard::add, Runnable::run);
        List<String> texts = List.of("1", "2", "3", "4");

        try (Hold lookUp = bot.slack.holdNext(SlackCall.AUTH_TEST)) {
            for (String text : texts) {
                ObjectNode payload = event(text).without("authorizations");
                payload.withObject("/event").put("ts", Instant.now().getEpochSecond() + ".00000" + text);
                fresh.accept(payload.toString());
            }
            lookUp.awaitEntered();
        }

        await().until(() -> bot.heard.size() == texts.size());
        assertThat(bot.heard).extracting(SlackMessage::text).isEqualTo(texts);
    }

    @Test
    void aMentionIsNotLostIfTheBotCannotLookItselfUp() {
        bot.slack.failNext(SlackCall.AUTH_TEST, SlackFault.raw(503, "down"));

        SlackInbox.of(bot.approvals, Support.messengerOf(bot.slack).build(), bot.heard::add)
                .accept(event("<@UBOT> hi").toString());

        await().until(() -> !bot.heard.isEmpty());
        assertThat(bot.heard.get(0).addressesBot()).isTrue();
    }

    @Test
    void aMessengerThatNeverSawAMessageStillFindsItsThread() {
        String root = chat.addMessage();
        chat.replyInThread(root, "UALICE", "<@UBOT> go on");
        String id = bot.heard.get(0).id();
        SlackMessenger replica = Support.messengerOf(bot.slack).build();

        resultOf(replica.reply(id, "key", "Stopped."));

        assertThat(Json.text(Json.read(bot.slack.lastRequest(SlackCall.POST)), "/thread_ts"))
                .isEqualTo(root);
        assertThat(replica.placeOf(id).orElseThrow().thread()).contains("CTEAM:" + root);
    }

    @Test
    void aConversationIsAThreadOrADirectChat() {
        chat.say("UALICE", "first");
        chat.replyInThread(chat.lastSaidId(), "UALICE", "second");
        SlackChat direct = bot.slack.chat("UALICE");
        direct.say("UALICE", "direct");
        direct.replyInThread(direct.lastSaidId(), "UALICE", "direct, in a thread");

        String first = bot.heard.get(0).id();
        assertThat(bot.heard)
                .extracting(SlackMessage::conversation)
                .containsExactly(first, first, direct.id(), direct.id());
    }

    @ParameterizedTest
    @CsvSource({
        "file_share, 1",
        "me_message, 1",
        "thread_broadcast, 1",
        "message_changed, 0",
        "message_deleted, 0",
        "channel_join, 0"
    })
    void onlyWhatAPersonWroteIsAMessage(String subtype, int heard) {
        ObjectNode payload = event("hi");
        payload.withObject("/event").put("subtype", subtype);

        bot.inbox.accept(payload.toString());

        assertThat(bot.heard).hasSize(heard);
    }

    @ParameterizedTest
    @CsvSource({
        "delete the pods in, image/png, delete the pods in [image]",
        "run this, text/plain, run this [file]",
        "'', image/png, ''"
    })
    void aFileBesideWordsLeavesAMark(String words, String type, String text) {
        ObjectNode payload = event(words);
        payload.withObject("/event").putArray("files").addObject().put("mimetype", type);

        assertThat(read(payload).text()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " -> ",
            value = {
                "&amp;lt; &lt;@UBOT&gt; a &amp;&amp; b -> &lt; <@UBOT> a && b",
                "see <https://a.example/?x=1&amp;y=2|the docs> -> see [the docs](https://a.example/?x=1&y=2)",
                "run <http://deploy.sh|deploy.sh> for <mailto:a@b.example|a@b.example> -> run deploy.sh for a@b.example",
                "<https://a.example> in <#C01|ops> <!here> <!subteam^S1|@sre> -> https://a.example in #ops @here @sre",
                "drop ~prod~ staging -> drop ~~prod~~ staging",
                "<@UBOT> restart\u00a0~prod~\u00a0staging -> restart\u00a0~~prod~~\u00a0staging",
                "(~prod~) ~a~; _~b~_ 重启，~生产~，好 -> (~~prod~~) ~~a~~; _~~b~~_ 重启，~~生产~~，好",
                "~<https://a.example/~x>~ <https://a.example/?a=~b~> -> ~~https://a.example/~x~~ https://a.example/?a=~b~",
                "git diff HEAD~1..HEAD~ PATH=~/a:~/b -> git diff HEAD~1..HEAD~ PATH=~/a:~/b",
                "cp ~/a ~/b and `x ~y~ z` -> cp ~/a ~/b and `x ~y~ z`",
                "rm *a* and *b* -> rm *a* and *b*"
            })
    void markupReadsAsItWasTyped(String delivered, String text) {
        assertThat(read(event(delivered)).text()).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "[]", "{\"event\":7}", "{\"event\":{\"type\":\"message\",\"ts\":\"soon\"}}", "command=x"})
    void whatIsNoMessageIsIgnored(String body) {
        bot.inbox.accept(body);

        assertThat(bot.heard).isEmpty();
    }
}
