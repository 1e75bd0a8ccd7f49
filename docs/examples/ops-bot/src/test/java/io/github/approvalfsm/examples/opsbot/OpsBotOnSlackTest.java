package io.github.approvalfsm.examples.opsbot;

import static io.github.approvalfsm.examples.opsbot.Releases.Environment.PRODUCTION;
import static io.github.approvalfsm.examples.opsbot.Releases.Environment.STAGING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Team;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The same bot with the profile {@code slack}. Only Slack and the model are stand-ins. */
class OpsBotOnSlackTest {
    private static FakeSlack slack;
    private static ConfigurableApplicationContext bot;
    private static Releases releases;

    @BeforeAll
    static void start() {
        Duration slowMachine = Duration.ofSeconds(30);
        slack = FakeSlack.builder()
                .callbackTimeout(slowMachine)
                .patience(slowMachine)
                .start();
        bot = SpringApplication.run(new Class<?>[] {OpsBot.class, OnCallModel.class}, new String[] {
            "--spring.profiles.active=slack",
            "--approval-fsm.slack.base-url=" + slack.baseUrl(),
            "--SLACK_BOT_TOKEN=" + slack.botToken(),
            "--SLACK_SIGNING_SECRET=" + slack.signingSecret(),
            "--spring.ai.model.chat=none",
            "--ops.team=UALICE,UBOB,UDAVE",
            "--server.address=127.0.0.1",
            "--server.port=0"
        });
        String port = bot.getEnvironment().getProperty("local.server.port");
        slack.sendCallbacksTo(URI.create("http://127.0.0.1:" + port + "/slack/callback"));
        releases = bot.getBean(Releases.class);
    }

    @AfterAll
    static void stop() {
        bot.close();
        slack.close();
    }

    @Test
    void aReadInADirectChatRunsUnasked() {
        SlackChat chat = slack.chat("UDAVE");
        chat.say("UDAVE", "version STAGING");

        assertThat(chat.awaitText(text -> true)).contains("1.0");
        assertThat(chat.cards()).isEmpty();
    }

    @Test
    void productionNeedsTwoPeopleOtherThanTheRequester() {
        SlackChat chat = slack.chat("CPRODUCTION");
        chat.say("UDAVE", "<@UBOT> deploy PRODUCTION 2.0");
        SlackCard card = chat.awaitCard(SlackCard::hasButtons);

        card.click("UDAVE", "Allow");
        card.click("USTRANGER", "Allow");
        card.click("UALICE", "Allow");
        card.click("UALICE", "Allow");
        assertThat(chat.awaitEphemeral("USTRANGER")).startsWith("Ignored");
        assertThat(releases.version(PRODUCTION)).isEqualTo("1.0");
        card.click("UBOB", "Allow");

        assertThat(chat.awaitText(text -> true)).contains("PRODUCTION now runs 2.0");
        assertThat(chat.cards()).hasSize(1);
        assertThat(slack.refusals()).isEmpty();
    }

    @Test
    void aRejectionInAThreadReachesTheModelWithItsReason() {
        SlackChat chat = slack.chat("CREJECTED");
        String root = chat.addMessage();
        chat.replyInThread(root, "UDAVE", "<@UBOT> deploy PRODUCTION 3.0");
        SlackCard card = chat.awaitCard(SlackCard::hasButtons);
        assertThat(card.threadTs()).contains(root);

        card.submit("UBOB", "Reject with reason", Map.of(card.inputs().get(0), "Not on a Friday"));

        assertThat(chat.awaitText(text -> true)).contains("Not on a Friday");
        assertThat(releases.version(PRODUCTION)).isNotEqualTo("3.0");
    }

    @Test
    void aNewMemberOfTheTeamStopsItFromTheCardsThread() {
        SlackChat chat = slack.chat("CSTOPPED");
        chat.say("UDAVE", "<@UBOT> deploy PRODUCTION 5.0");
        SlackCard card = chat.awaitCard(SlackCard::hasButtons);
        Team team = bot.getBean(OpsBot.class).team;
        Set<String> before = team.members();

        team.replace(List.of("UCAROL", "UERIN"));
        try {
            chat.replyInThread(card.ts(), "UALICE", "<@UBOT> stop");
            chat.awaitText(text -> text.contains("only the requester or an approver"));
            chat.replyInThread(card.ts(), "UCAROL", "<@UBOT> Stop!");
            chat.awaitText(text -> text.startsWith("Stopped."));
        } finally {
            team.replace(before);
        }

        assertThat(chat.awaitCard(shown -> shown.title().contains("Stopped")).json())
                .contains("Stopped by", "UCAROL");
        assertThat(releases.version(PRODUCTION)).isNotEqualTo("5.0");
    }

    @Test
    void theRequesterStopsItInADirectChat() {
        SlackChat chat = slack.chat("UBOB");
        chat.say("UBOB", "deploy STAGING 6.0");
        chat.awaitCard(SlackCard::hasButtons);

        chat.say("UBOB", "stop");

        assertThat(chat.awaitText(text -> true)).startsWith("Stopped.");
        assertThat(releases.version(STAGING)).isNotEqualTo("6.0");
    }

    @Test
    void twentyFiveRestartsTakeTwoClicksAndAfterAStopTheNextIsAsked() {
        SlackChat chat = slack.chat("CINCIDENT");
        String thread = chat.addMessage();
        Function<SlackCard, Incident.Card> read = card -> new Incident.Card(card.text(), card.buttons(), card::click);

        new Incident(
                        releases,
                        text -> chat.replyInThread(thread, "UDAVE", "<@UBOT> " + text),
                        () -> chat.cards().stream().map(read),
                        () -> chat.taskCards().stream().map(read),
                        chat::texts,
                        chat::notified)
                .play("UALICE", "UBOB");

        assertThat(slack.refusals()).isEmpty();
    }
}
