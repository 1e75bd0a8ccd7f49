package io.github.approvalfsm.testkit;

import static io.github.approvalfsm.testkit.FeishuTestBot.ALLOW;
import static io.github.approvalfsm.testkit.FeishuTestBot.CHAT;
import static io.github.approvalfsm.testkit.FeishuTestBot.FORM;
import static io.github.approvalfsm.testkit.FeishuTestBot.card;
import static io.github.approvalfsm.testkit.FeishuTestBot.div;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.lark.oapi.Client;
import com.lark.oapi.card.CardActionHandler;
import com.lark.oapi.card.model.CardAction;
import com.lark.oapi.core.IHandler;
import com.lark.oapi.core.request.EventReq;
import com.lark.oapi.event.EventDispatcher;
import com.lark.oapi.event.cardcallback.P2CardActionTriggerHandler;
import com.lark.oapi.event.cardcallback.model.CallBackToast;
import com.lark.oapi.event.cardcallback.model.P2CardActionTrigger;
import com.lark.oapi.event.cardcallback.model.P2CardActionTriggerData;
import com.lark.oapi.event.cardcallback.model.P2CardActionTriggerResponse;
import com.lark.oapi.service.im.ImService;
import com.lark.oapi.service.im.v1.model.CreateMessageReq;
import com.lark.oapi.service.im.v1.model.CreateMessageReqBody;
import com.lark.oapi.service.im.v1.model.CreateMessageResp;
import com.lark.oapi.service.im.v1.model.DeleteMessageReq;
import com.lark.oapi.service.im.v1.model.P2MessageReceiveV1;
import com.lark.oapi.service.im.v1.model.P2MessageReceiveV1Data;
import com.lark.oapi.service.im.v1.model.PatchMessageReq;
import com.lark.oapi.service.im.v1.model.PatchMessageReqBody;
import com.lark.oapi.service.im.v1.model.PatchMessageResp;
import com.lark.oapi.service.im.v1.model.ReplyMessageReq;
import com.lark.oapi.service.im.v1.model.ReplyMessageReqBody;
import com.lark.oapi.service.im.v1.resource.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Checks the fake against code that this project did not write. */
class FakeFeishuSdkTest {
    private static final String KEY = "an encrypt key";

    private final FakeFeishu feishu = FakeFeishu.builder().encryptKey(KEY).start();
    private final FeishuChat chat = feishu.chat(CHAT);
    private final Message messages = Client.newBuilder(feishu.appId(), feishu.appSecret())
            .openBaseUrl(feishu.baseUrl().toString())
            .build()
            .im()
            .v1()
            .message();
    private final List<P2CardActionTriggerData> clicks = new ArrayList<>();
    private final List<P2MessageReceiveV1Data> received = new ArrayList<>();

    @AfterEach
    void stop() {
        feishu.close();
    }

    @Test
    void sdkSendsPatchesRepliesAndRecalls() throws Exception {
        String id = send(card(div("first"))).getData().getMessageId();
        assertThat(patch(id, card(div("第二"))).success()).isTrue();
        var reply = messages.reply(ReplyMessageReq.newBuilder()
                .messageId(id)
                .replyMessageReqBody(ReplyMessageReqBody.newBuilder()
                        .msgType("interactive")
                        .content(card(div("reply")))
                        .replyInThread(true)
                        .build())
                .build());

        assertThat(chat.history()).extracting(card -> card.text("en_us")).containsExactly("first", "第二", "reply");
        assertThat(reply.getData().getRootId()).isEqualTo(id);
        assertThat(chat.card().threadId()).contains(reply.getData().getThreadId());

        assertThat(messages.delete(DeleteMessageReq.newBuilder().messageId(id).build())
                        .success())
                .isTrue();
        PatchMessageResp refused = patch(id, card());
        assertThat(refused.getCode()).isEqualTo(230011);
        assertThat(refused.getRequestId())
                .isNotBlank()
                .isEqualTo(refused.getError().getLogId());
        assertThat(chat.cards()).hasSize(1);
        assertThat(feishu.calls(FeishuCall.TOKEN)).isEqualTo(1);
    }

    @Test
    void dispatcherAcceptsSignedEncryptedClicks() throws Exception {
        feishu.sendCallbacksTo(through(dispatcher(KEY)));
        send(card(ALLOW, FORM));

        FeishuAnswer answer = chat.card().click("ou_alice", "允许");
        chat.card().submit("ou_bob", "Send", Map.of("why", "太危险"));

        assertThat(answer.errorCode()).isEmpty();
        assertThat(answer.toast("en_us")).isEqualTo("Done");
        assertThat(answer.toastType()).isEqualTo("success");
        assertThat(clicks).extracting(click -> click.getOperator().getOpenId()).containsExactly("ou_alice", "ou_bob");
        assertThat(clicks.get(0).getAction().getValue()).isEqualTo(Map.of("choice", "allow"));
        assertThat(clicks.get(0).getContext().getOpenMessageId())
                .isEqualTo(chat.card().messageId());
        assertThat(clicks.get(1).getAction().getFormValue()).isEqualTo(Map.of("why", "太危险"));
    }

    @Test
    void dispatcherWithAnotherKeyRefusesThem() throws Exception {
        feishu.sendCallbacksTo(through(dispatcher("another key")));
        send(card(ALLOW));

        assertThat(chat.card().click("ou_alice", "Allow").errorCode()).hasValue(200671);
        assertThat(clicks).isEmpty();
    }

    @Test
    void dispatcherAcceptsUrlVerificationAndTextMessages() {
        feishu.sendCallbacksTo(through(dispatcher(KEY)));

        assertThat(feishu.verifyUrl("echo-me").answer.json().path("challenge").asText())
                .isEqualTo("echo-me");
        assertThat(chat.say("ou_alice", "@_user_1 允许 1").status()).isEqualTo(200);

        assertThat(received).singleElement().satisfies(event -> {
            assertThat(event.getSender().getSenderId().getUnionId()).isEqualTo("on_alice");
            assertThat(event.getMessage().getContent()).isEqualTo("{\"text\":\"@_user_1 允许 1\"}");
            assertThat(event.getMessage().getMentions()).hasSize(1);
        });
    }

    @Test
    void legacyHandlerAcceptsLegacyClicks() throws Exception {
        List<CardAction> actions = new ArrayList<>();
        feishu.sendCallbacksTo(through(CardActionHandler.newBuilder(feishu.verificationToken(), "", action -> {
                    actions.add(action);
                    return null;
                })
                .build()));
        send(card(ALLOW));

        assertThat(chat.card().clickLegacy("ou_alice", "Allow").status()).isEqualTo(200);
        assertThat(actions).extracting(CardAction::getOpenId).containsExactly("ou_alice");
    }

    private CreateMessageResp send(String card) throws Exception {
        return messages.create(CreateMessageReq.newBuilder()
                .receiveIdType("chat_id")
                .createMessageReqBody(CreateMessageReqBody.newBuilder()
                        .receiveId(CHAT)
                        .msgType("interactive")
                        .content(card)
                        .build())
                .build());
    }

    private PatchMessageResp patch(String id, String card) throws Exception {
        return messages.patch(PatchMessageReq.newBuilder()
                .messageId(id)
                .patchMessageReqBody(
                        PatchMessageReqBody.newBuilder().content(card).build())
                .build());
    }

    private EventDispatcher dispatcher(String key) {
        return EventDispatcher.newBuilder(feishu.verificationToken(), key)
                .onP2CardActionTrigger(new P2CardActionTriggerHandler() {
                    @Override
                    public P2CardActionTriggerResponse handle(P2CardActionTrigger click) {
                        clicks.add(click.getEvent());
                        CallBackToast toast = new CallBackToast();
                        toast.setType("success");
                        toast.setContent("Done");
                        P2CardActionTriggerResponse response = new P2CardActionTriggerResponse();
                        response.setToast(toast);
                        return response;
                    }
                })
                .onP2MessageReceiveV1(new ImService.P2MessageReceiveV1Handler() {
                    @Override
                    public void handle(P2MessageReceiveV1 message) {
                        received.add(message.getEvent());
                    }
                })
                .build();
    }

    private static FakeFeishu.Handler through(IHandler sdk) {
        return (headers, body) -> {
            Map<String, List<String>> lowerCase = new HashMap<>();
            headers.forEach((name, value) -> lowerCase.put(name.toLowerCase(Locale.ROOT), List.of(value)));
            EventReq request = new EventReq();
            request.setHeaders(lowerCase);
            request.setBody(body);
            try {
                var response = sdk.handle(request);
                return FeishuAnswer.of(response.getStatusCode(), new String(response.getBody(), UTF_8));
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        };
    }
}
