package io.github.approvalfsm.examples.feishubot;

import com.lark.oapi.core.utils.Jsons;
import com.lark.oapi.event.EventDispatcher;
import com.lark.oapi.service.im.ImService;
import com.lark.oapi.service.im.v1.model.P2MessageReceiveV1;
import com.lark.oapi.ws.Client;
import com.lark.oapi.ws.exception.ClientException;
import io.github.approvalfsm.feishu.FeishuSdkBridge;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.net.URI;
import java.util.function.Consumer;
import java.util.function.Function;

/** Clicks and messages over the official SDK's WebSocket, which needs no public address. */
final class LongConnection {
    private LongConnection() {}

    /** Blocks while Feishu is unreachable, and throws {@link IllegalArgumentException} if it refuses the app. */
    static void start(
            String appId,
            String appSecret,
            URI baseUrl,
            Function<Click, ClickResult> clicks,
            Consumer<String> messages) {
        Client client = new Client.Builder(appId, appSecret)
                .domain(baseUrl.toString().replaceFirst("/$", ""))
                .eventHandler(dispatcher(clicks, messages))
                .build();
        FeishuSdkBridge.addThreadsTo(client);
        try {
            client.start();
        } catch (ClientException refused) {
            throw new IllegalArgumentException(
                    "Feishu refused the long connection (" + refused
                            + "); check FEISHU_APP_ID, FEISHU_APP_SECRET and FEISHU_BASE_URL",
                    refused);
        }
    }

    private static EventDispatcher dispatcher(Function<Click, ClickResult> clicks, Consumer<String> messages) {
        return EventDispatcher.newBuilder("", "")
                .onP2CardActionTrigger(FeishuSdkBridge.of(clicks))
                .onP2MessageReceiveV1(new ImService.P2MessageReceiveV1Handler() {
                    @Override
                    public void handle(P2MessageReceiveV1 event) {
                        messages.accept(Jsons.DEFAULT.toJson(event));
                    }
                })
                .build();
    }
}
