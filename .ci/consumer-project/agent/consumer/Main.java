package consumer;

import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Starts the bot against a stand-in for Feishu, allows one task's call, and stops a second task. */
@SpringBootApplication
public class Main {
    public static void main(String[] args) {
        Duration patience = Duration.ofSeconds(30);
        try (FakeFeishu feishu = FakeFeishu.builder().encryptKey("key").callbackTimeout(patience).patience(patience).start();
                var bot = SpringApplication.run(new Class<?>[] {Main.class, ScriptedModel.class}, new String[] {
                    "--approval-fsm.feishu.base-url=" + feishu.baseUrl(),
                    "--FEISHU_APP_ID=" + feishu.appId(),
                    "--FEISHU_APP_SECRET=" + feishu.appSecret(),
                    "--FEISHU_VERIFICATION_TOKEN=" + feishu.verificationToken(),
                    "--FEISHU_ENCRYPT_KEY=key",
                    "--server.address=127.0.0.1",
                    "--server.port=0"
                })) {
            String port = bot.getEnvironment().getProperty("local.server.port");
            feishu.sendCallbacksTo(URI.create("http://127.0.0.1:" + port + "/feishu/callback"));
            List<String> deployed = bot.getBean(MyTools.class).deployed;
            FeishuChat chat = feishu.chat("oc_team");

            chat.say("ou_dave", "@_user_1 deploy staging 1.1");
            FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
            check(deployed.isEmpty(), "the tool ran before the click");
            chat.awaitTaskCard(task -> task.shows("Started on your task") && task.hasButtons());
            card.click("ou_alice", "Allow");
            chat.awaitText(text -> text.contains("staging now runs 1.1"));
            check(deployed.equals(List.of("1.1")), "the tool did not run once");
            chat.awaitTaskCard(task -> task.shows("Task ended"));

            chat.say("ou_dave", "@_user_1 deploy staging 1.2");
            chat.awaitTaskCard(FeishuCard::hasButtons).click("ou_dave", "Stop");
            chat.awaitTaskCard(task -> task.shows("Task stopped"));
            check(deployed.equals(List.of("1.1")), "the tool ran after the stop");
            check(chat.texts().stream().noneMatch(text -> text.contains("**")), "the answer shows its Markdown");
        }
    }

    private static void check(boolean condition, String problem) {
        if (!condition) {
            throw new AssertionError(problem);
        }
    }
}
