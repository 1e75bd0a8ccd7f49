package io.github.approvalfsm.springboot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.lark.oapi.core.request.EventReq;
import com.lark.oapi.core.utils.Jsons;
import com.lark.oapi.event.CustomEventHandler;
import com.lark.oapi.event.EventDispatcher;
import com.lark.oapi.event.cardcallback.P2CardActionTriggerHandler;
import com.lark.oapi.event.cardcallback.model.P2CardActionTrigger;
import com.lark.oapi.event.cardcallback.model.P2CardActionTriggerResponse;
import com.lark.oapi.ws.Client;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.FeishuSdkBridge;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes clicks and messages from the official SDK's WebSocket, which needs no public address. */
final class LongConnection implements Connection {
    private static final Logger LOG = LoggerFactory.getLogger(LongConnection.class);
    private static final long START_PATIENCE_SECONDS = 10;

    private final String appId;
    private final String appSecret;
    private final String domain;
    private final EventDispatcher dispatcher;
    private volatile @Nullable SdkClient client;

    LongConnection(ApprovalProperties.Feishu feishu, Routing routing, Wording wording, BotEvents events) {
        // The secret goes to the base URL, so the messenger's checks apply even if the application builds its own.
        feishu.messenger();
        appId = Settings.required("feishu.app-id", feishu.appId());
        appSecret = Settings.required("feishu.app-secret", feishu.appSecret());
        domain = feishu.baseUrl().strip().replaceFirst("(/open-apis)?/*$", "");
        dispatcher = EventDispatcher.newBuilder("", "")
                .onP2CardActionTrigger(
                        FeishuSdkBridge.of(routing::click).wording(wording).orElse(ownCards(events)))
                .onCustomizedEvent(FeishuPlatform.MESSAGE_TYPE, messages(events))
                .build();
    }

    /** Wrong credentials stop start-up. An unreachable Feishu does not, and the SDK goes on trying. */
    @Override
    public void start() {
        SdkClient starting = new SdkClient(new Client.Builder(appId, appSecret)
                .domain(domain)
                .eventHandler(dispatcher)
                .build());
        try {
            starting.start().get(START_PATIENCE_SECONDS, TimeUnit.SECONDS);
            LOG.info("Taking Feishu's callbacks by long connection, since no verification token is set");
        } catch (TimeoutException e) {
            LOG.warn("Feishu has not answered yet; no click or message arrives until the long connection opens");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            starting.close();
            throw new BadSettingException(
                    "feishu.app-id",
                    "was refused a long connection (" + e.getCause() + "); check it, app-secret and base-url");
        }
        client = starting;
    }

    @Override
    public void stop() {
        SdkClient stopping = client;
        client = null;
        if (stopping != null) {
            stopping.close();
        }
    }

    @Override
    public boolean isRunning() {
        return client != null;
    }

    private static CustomEventHandler messages(BotEvents events) {
        return new CustomEventHandler() {
            @Override
            public void handle(EventReq event) {
                offer(events, new String(event.getBody(), UTF_8));
            }
        };
    }

    private static P2CardActionTriggerHandler ownCards(BotEvents events) {
        return new P2CardActionTriggerHandler() {
            @Override
            public P2CardActionTriggerResponse handle(P2CardActionTrigger click) {
                offer(events, Jsons.DEFAULT.toJson(click));
                return new P2CardActionTriggerResponse();
            }
        };
    }

    /** The SDK answers an exception with status 500, after which Feishu delivers the event again. */
    private static void offer(BotEvents events, String event) {
        if (!events.offer(event)) {
            throw new IllegalStateException("the application is shutting down");
        }
    }
}
