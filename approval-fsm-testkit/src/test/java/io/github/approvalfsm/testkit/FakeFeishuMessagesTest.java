package io.github.approvalfsm.testkit;

import static io.github.approvalfsm.testkit.FeishuTestBot.CHAT;
import static io.github.approvalfsm.testkit.FeishuTestBot.card;
import static io.github.approvalfsm.testkit.FeishuTestBot.div;
import static io.github.approvalfsm.testkit.FeishuTestBot.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.lark.oapi.Client;
import com.lark.oapi.service.im.v1.model.CreateFileReq;
import com.lark.oapi.service.im.v1.model.CreateFileReqBody;
import com.lark.oapi.service.im.v1.model.CreateFileResp;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mentions, rich text, files, and who wrote a message. */
class FakeFeishuMessagesTest {
    @AutoClose
    final FakeFeishu feishu = FakeFeishu.builder().people("ou_alice", "ou_bob").start();

    final FeishuChat chat = feishu.chat(CHAT);
    final FeishuTestBot bot = new FeishuTestBot(feishu);

    @Test
    void onlyAMentionInTheMarkupOfANewCardNotifies() {
        String id = bot.send(card(
                        "{'tag':'markdown','content':'<at id=ou_alice></at>'}",
                        "{'tag':'person_list','persons':[{'id':'ou_bob'}]}",
                        div("<at id=all></at>")))
                .messageId();
        assertThat(bot.patch(id, card("{'tag':'markdown','content':'<at id=ou_bob></at>'}"))
                        .code())
                .isZero();

        assertThat(chat.notified()).containsExactly("ou_alice");
    }

    @Test
    void aTagNotifiesInATextMessageButNotInTheWordsOfRichText() {
        send("text", "{'text':'<at user_id=all></at>'}");
        send(
                "post",
                "{'zh_cn':{'content':[[{'tag':'at','user_id':'ou_bob'}],[{'tag':'text','text':'<at user_id=ou_alice>'}]]}}");

        assertThat(chat.notified()).containsExactly("all", "ou_bob");
        assertThat(chat.texts()).last().isEqualTo("@ou_bob\n<at user_id=ou_alice>");
        assertThat(send("post", "{'zh_cn':{'content':[[{'tag':'at','user_id':'ou_gone'}]]}}"))
                .isEqualTo(230001);
        assertThat(send("post", "{'zh_cn':{'content':'hello'}}")).isEqualTo(230001);
    }

    @Test
    void aFileThatTheSdkUploadsShowsOnceItIsPosted(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("a.txt"), "你好\r\n\r\n--\r\n");
        Client sdk = Client.newBuilder(feishu.appId(), feishu.appSecret())
                .openBaseUrl(feishu.baseUrl().toString())
                .build();

        CreateFileResp upload = sdk.im()
                .v1()
                .file()
                .create(CreateFileReq.newBuilder()
                        .createFileReqBody(CreateFileReqBody.newBuilder()
                                .fileType("stream")
                                .fileName("b.txt")
                                .file(file.toFile())
                                .build())
                        .build());

        assertThat(chat.files()).isEmpty();
        assertThat(send("file", "{'file_key':'file_v3_other'}")).isEqualTo(230017);
        assertThat(send("file", "{'file_key':'" + upload.getData().getFileKey() + "'}"))
                .isZero();
        assertThat(chat.files()).containsExactly(new PostedFile(Optional.empty(), "b.txt", Files.readString(file)));
    }

    @Test
    void aMessageSaysWhoWroteItAndCanComeAgain() {
        List<JsonNode> events = new ArrayList<>();
        feishu.sendCallbacksTo((headers, body) -> {
            events.add(PlatformJson.parse(new String(body, UTF_8)).path("event"));
            return FeishuAnswer.of(200, "{}");
        });
        assertThatThrownBy(chat::deliverAgain).hasMessageContaining("Nothing was said");

        chat.say("ou_alice", "hello");
        chat.sayAsBot("ou_other", "hello");
        chat.deliverAgain();

        assertThat(events)
                .extracting(event -> event.at("/sender/sender_type").asText())
                .containsExactly("user", "bot", "bot");
        assertThat(events.get(2)).isEqualTo(events.get(1));
    }

    @Test
    void theTranscriptKeepsAThreadTogetherAndEachCardAsItStands() {
        feishu.sendCallbacksTo((headers, body) -> FeishuAnswer.of(200, "{}"));
        chat.sayInNewThread("ou_alice", "@_user_1 deploy");
        String topic = chat.lastSaidId();
        String cardId = bot.send(card(div("first"))).messageId();
        chat.replyInThread(topic, "ou_bob", "go");
        chat.reply(chat.lastSaidId(), "ou_alice", "going");
        chat.reply(cardId, "ou_bob", "why?");
        send("text", "{'text':'Done.'}");
        bot.send(card(div("recalled")));
        chat.card().recall();
        bot.patch(cardId, card(div("second")));

        assertThat(chat.transcript()).hasToString("""
                #1 ou_alice: @_user_1 deploy
                    #3 ou_bob: go
                    #4 ou_alice: going
                #2 bot, card: Ask
                 | second
                #5 ou_bob, replying to #2: why?
                #6 bot: Done.
                """);
    }

    private int send(String type, String content) {
        return bot.send("chat_id", FeishuTestBot.message(json(content)).put("msg_type", type))
                .code();
    }
}
