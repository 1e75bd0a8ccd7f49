package io.github.approvalfsm.examples.opsbot;

import static io.github.approvalfsm.examples.opsbot.Releases.Environment.PRODUCTION;
import static io.github.approvalfsm.examples.opsbot.Releases.Environment.STAGING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Team;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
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

/** The whole bot over HTTP: signed events in, cards and replies out. Only Feishu and the model are stand-ins. */
class OpsBotTest {
    private static FakeFeishu feishu;
    private static ConfigurableApplicationContext bot;
    private static Releases releases;

    @BeforeAll
    static void start() {
        Duration slowMachine = Duration.ofSeconds(30);
        feishu = FakeFeishu.builder()
                .encryptKey("key")
                .callbackTimeout(slowMachine)
                .patience(slowMachine)
                .start();
        bot = SpringApplication.run(new Class<?>[] {OpsBot.class, OnCallModel.class}, new String[] {
            "--approval-fsm.feishu.base-url=" + feishu.baseUrl(),
            "--approval-fsm.feishu.app-id=" + feishu.appId(),
            "--approval-fsm.feishu.app-secret=" + feishu.appSecret(),
            "--approval-fsm.feishu.verification-token=" + feishu.verificationToken(),
            "--approval-fsm.feishu.encrypt-key=key",
            "--spring.ai.model.chat=none",
            "--ops.team=ou_alice,ou_bob,ou_dave",
            "--server.address=127.0.0.1",
            "--server.port=0"
        });
        String port = bot.getEnvironment().getProperty("local.server.port");
        feishu.sendCallbacksTo(URI.create("http://127.0.0.1:" + port + "/feishu/callback"));
        releases = bot.getBean(Releases.class);
    }

    @AfterAll
    static void stop() {
        bot.close();
        feishu.close();
    }

    @Test
    void aReadRunsUnasked() {
        FeishuChat chat = feishu.chat("oc_read");
        chat.say("ou_dave", "@_user_1 version STAGING");

        assertThat(chat.awaitText(text -> true)).contains(releases.version(STAGING));
        assertThat(chat.cards()).isEmpty();
    }

    @Test
    void aWriteWaitsForOnePerson() {
        FeishuChat chat = feishu.chat("oc_write");
        chat.say("ou_dave", "@_user_1 deploy STAGING 1.1");
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
        assertThat(releases.version(STAGING)).isNotEqualTo("1.1");

        card.click("ou_alice", "Allow");

        assertThat(chat.awaitText(text -> true)).contains("STAGING now runs 1.1");
    }

    @Test
    void productionNeedsTwoPeopleOtherThanTheRequester() {
        FeishuChat chat = feishu.chat("oc_production");
        chat.say("ou_dave", "@_user_1 deploy PRODUCTION 2.0");
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

        card.click("ou_dave", "Allow");
        card.click("ou_stranger", "Allow");
        card.click("ou_alice", "Allow");
        card.click("ou_alice", "Allow");
        assertThat(releases.version(PRODUCTION)).isEqualTo("1.0");
        assertThat(card.click("ou_bob", "Allow").toast("en_us")).isEqualTo("Allowed.");

        assertThat(chat.awaitText(text -> true)).contains("PRODUCTION now runs 2.0");
        assertThat(feishu.refusals()).isEmpty();
    }

    @Test
    void aRejectionReachesTheModelWithItsReason() {
        FeishuChat chat = feishu.chat("oc_rejected");
        chat.say("ou_dave", "@_user_1 deploy PRODUCTION 3.0");
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

        card.submit("ou_bob", "Reject with reason", Map.of(card.inputs().get(0), "周五不发版"));

        assertThat(chat.awaitText(text -> true)).contains("周五不发版");
        assertThat(releases.version(PRODUCTION)).isNotEqualTo("3.0");
    }

    @Test
    void peopleWhoHaveLeftTheTeamCannotApproveWhatWaits() {
        FeishuChat chat = feishu.chat("oc_changed");
        chat.say("ou_dave", "@_user_1 deploy PRODUCTION 4.0");
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
        card.click("ou_alice", "Allow");
        Team team = bot.getBean(OpsBot.class).team;
        Set<String> before = team.members();

        team.replace(List.of("ou_carol", "ou_erin"));
        try {
            assertThat(card.click("ou_bob", "Allow").toast("en_us")).contains("not an approver");
            assertThat(card.click("ou_carol", "Allow").toast("en_us")).contains("needs more");
            assertThat(card.click("ou_erin", "Reject").toast("en_us")).isEqualTo("Rejected.");
        } finally {
            team.replace(before);
        }
    }

    @Test
    void theRequesterStopsItAndTheCardSaysSo() {
        FeishuChat chat = feishu.chat("oc_stopped");
        chat.say("ou_dave", "@_user_1 deploy PRODUCTION 5.0");
        chat.awaitCard(FeishuCard::hasButtons);

        chat.say("ou_dave", "@_user_1 停止");

        FeishuCard card = chat.awaitCard(shown -> !shown.hasButtons());
        assertThat(card.title("en_us")).contains("Stopped");
        assertThat(card.json()).contains("Stopped by", "ou_dave");
        assertThat(chat.awaitText(text -> true)).contains("Stopped.");
        assertThat(releases.version(PRODUCTION)).isNotEqualTo("5.0");
    }

    @Test
    void twentyFiveRestartsTakeTwoClicksAndAfterAStopTheNextIsAsked() {
        FeishuChat chat = feishu.chat("oc_incident");
        String thread = chat.addTopic();
        Function<FeishuCard, Incident.Card> read =
                card -> new Incident.Card(card.text("en_us"), card.buttons("en_us"), card::click);

        new Incident(
                        releases,
                        text -> chat.replyInThread(thread, "ou_dave", "@_user_1 " + text),
                        () -> chat.cards().stream().map(read),
                        () -> chat.taskCards().stream().map(read),
                        chat::texts,
                        chat::notified)
                .play("ou_alice", "ou_bob");

        assertThat(feishu.refusals()).isEmpty();
    }
}
