package io.github.approvalfsm.examples.feishubot;

import com.lark.oapi.event.EventDispatcher;
import com.lark.oapi.ws.Client;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuSdkBridge;
import java.net.URI;

/** Clicks over the official SDK's WebSocket, which needs no public address. */
final class LongConnection {
    private LongConnection() {}

    static void start(String appId, String appSecret, URI baseUrl, Approvals approvals) {
        new Client.Builder(appId, appSecret)
                .domain(baseUrl.toString().replaceFirst("/$", ""))
                .eventHandler(dispatcher(approvals))
                .build()
                .start();
    }

    static EventDispatcher dispatcher(Approvals approvals) {
        return EventDispatcher.newBuilder("", "")
                .onP2CardActionTrigger(FeishuSdkBridge.of(approvals::click))
                .build();
    }
}
