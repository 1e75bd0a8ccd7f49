package io.github.approvalfsm.examples.feishubot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.io.BufferedReader;
import java.io.StringReader;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FeishuBotTest {
    @AutoClose
    final FakeFeishu feishu = FakeFeishu.builder().encryptKey("the-key").start();

    final FeishuChat chat = feishu.chat("oc_team");

    @Test
    void asksOverTheWebhookAndTakesAClickAndATypedDecision() throws Exception {
        Settings settings = new Settings(Map.of(
                "FEISHU_BASE_URL",
                feishu.baseUrl().toString(),
                "FEISHU_APP_ID",
                feishu.appId(),
                "FEISHU_APP_SECRET",
                feishu.appSecret(),
                "FEISHU_VERIFICATION_TOKEN",
                feishu.verificationToken(),
                "FEISHU_ENCRYPT_KEY",
                "the-key",
                "FEISHU_CHAT",
                "oc_team",
                "FEISHU_APPROVERS",
                "ou_alice, ou_bob",
                "PORT",
                "0"));
        List<String> output = new CopyOnWriteArrayList<>();
        var bot = new FutureTask<Void>(() -> {
            FeishuBot.run(settings, new BufferedReader(new StringReader("make clean\nmake deploy\n")), output::add);
            return null;
        });
        new Thread(bot).start();

        FeishuCard first = chat.awaitCard(FeishuCard::hasButtons);
        feishu.sendCallbacksTo(URI.create(output.get(0).replace("Callbacks: ", "")));
        assertThat(feishu.verifyUrl("hello").body()).contains("hello");
        assertThat(first.click("ou_alice", "Allow").toast("en_us")).isEqualTo("Allowed.");

        chat.say("ou_dave", "@_user_1 make docs");
        chat.awaitCard(card -> card.hasButtons() && card.shows("make docs")).click("ou_bob", "Allow");
        chat.awaitText("The outcome is APPROVED."::equals);
        assertThat(chat.awaitCard(card -> card.shows("executes nothing")).text("en_us"))
                .contains("Requested by @ou_dave");

        chat.say("ou_dave", "@_user_1 make dist");
        chat.awaitCard(card -> card.hasButtons() && card.shows("make dist"));
        chat.awaitTaskCard(card -> card.shows("Waiting for a person")).click("ou_dave", "Stop");
        chat.awaitTaskCard(card -> card.shows("Task stopped"));

        FeishuCard second = chat.awaitCard(card -> card.hasButtons() && card.shows("make deploy"));
        chat.say("ou_bob", "@_user_2 approve " + second.requestCode());
        chat.say("ou_bob", "@_user_1 reject " + second.requestCode() + " not today");

        bot.get(30, TimeUnit.SECONDS);
        assertThat(output)
                .anyMatch(line -> line.startsWith("APPROVED"))
                .anyMatch(line -> line.matches("REJECTED.*not today"));
        assertThat(chat.texts()).noneMatch(text -> text.contains("CANCELLED"));
        assertThat(chat.cards()).noneMatch(FeishuCard::hasButtons);
    }
}
