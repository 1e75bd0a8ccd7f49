package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.lark.oapi.core.request.EventReq;
import com.lark.oapi.event.cardcallback.P2CardActionTriggerHandler;
import com.lark.oapi.event.cardcallback.model.P2CardActionTrigger;
import com.lark.oapi.event.cardcallback.model.P2CardActionTriggerResponse;
import com.lark.oapi.ws.Client;
import io.github.approvalfsm.chat.ClickHandler;
import io.github.approvalfsm.chat.Feedback;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.feishu.callback.CardActions;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The click handler for the official SDK's {@code EventDispatcher}, most often on a long connection. This class alone
 * needs {@code com.larksuite.oapi:oapi-sdk}. Thread-safe; it runs on the SDK's threads.
 *
 * <pre>{@code
 * EventDispatcher.newBuilder("", "").onP2CardActionTrigger(FeishuSdkBridge.of(approvals::click)).build()
 * }</pre>
 *
 * <p>On a webhook without an Encrypt Key the SDK lets anyone's request through, so such clicks decide nothing here.
 * Set a key, or use {@link FeishuCallbacks}.
 */
public final class FeishuSdkBridge extends P2CardActionTriggerHandler {
    private static final int CONNECTION_THREADS = 100;

    private final ThrottledLog log = new ThrottledLog(FeishuSdkBridge.class);
    private final Function<Click, @Nullable ClickResult> clicks;
    private final Wording wording;
    private final @Nullable P2CardActionTriggerHandler others;
    private final ClickHandler handler;

    private FeishuSdkBridge(
            Function<Click, @Nullable ClickResult> clicks,
            Wording wording,
            @Nullable P2CardActionTriggerHandler others) {
        this.clicks = clicks;
        this.wording = wording;
        this.others = others;
        handler = new ClickHandler(clicks, wording, FeishuSdkBridge.class);
    }

    /** Returns a handler that gives each click to {@code clicks}, as {@link FeishuCallbacks#builder} describes. */
    public static FeishuSdkBridge of(Function<Click, @Nullable ClickResult> clicks) {
        return new FeishuSdkBridge(Objects.requireNonNull(clicks, "clicks is null"), Wording.standard(), null);
    }

    /**
     * Lets a long connection handle up to 100 callbacks at once. The SDK's client has two threads for each processor, so
     * a few clicks that wait for a slow replica would make the others miss Feishu's 3 s. It has no setting for that, so
     * this changes a protected field, and only warns if another version of the SDK lacks it. Idle threads end.
     */
    public static void addThreadsTo(Client client) {
        Objects.requireNonNull(client, "client is null");
        try {
            Field field = Client.class.getDeclaredField("executor");
            field.setAccessible(true);
            ThreadPoolExecutor pool = (ThreadPoolExecutor) field.get(client);
            pool.setMaximumPoolSize(Math.max(CONNECTION_THREADS, pool.getMaximumPoolSize()));
            pool.setCorePoolSize(pool.getMaximumPoolSize());
            pool.setKeepAliveTime(10, TimeUnit.SECONDS);
            pool.allowCoreThreadTimeOut(true);
        } catch (ReflectiveOperationException | RuntimeException e) {
            LoggerFactory.getLogger(FeishuSdkBridge.class)
                    .warn("With this version of oapi-sdk the long connection keeps its own number of threads", e);
        }
    }

    /** Returns a handler that passes clicks on the host's own cards to {@code others}; a dispatcher takes only one. */
    public FeishuSdkBridge orElse(P2CardActionTriggerHandler others) {
        return new FeishuSdkBridge(clicks, wording, Objects.requireNonNull(others, "others is null"));
    }

    /** Returns a handler whose toasts use these words. */
    public FeishuSdkBridge wording(Wording wording) {
        return new FeishuSdkBridge(clicks, Objects.requireNonNull(wording, "wording is null"), others);
    }

    @Override
    public @Nullable P2CardActionTriggerResponse handle(P2CardActionTrigger trigger) throws Exception {
        ObjectNode payload = Json.object();
        payload.set("header", Json.tree(trigger.getHeader()));
        payload.set("event", Json.tree(trigger.getEvent()));
        Optional<ClickHandler.Result> result =
                isProven(trigger.getEventReq()) ? CardActions.handle(payload, handler) : unproven(payload);
        if (others != null && result.filter(ClickHandler.Result::isOurs).isEmpty()) {
            return others.handle(trigger);
        }
        if (result.isEmpty()) {
            log.warn("A click on a card that is not an approval card has no handler; give one to orElse");
            return new P2CardActionTriggerResponse();
        }
        return Json.toObject(CardActions.responseWith(result.get().feedback()), P2CardActionTriggerResponse.class);
    }

    private Optional<ClickHandler.Result> unproven(JsonNode payload) {
        if (!CardActions.hasTicket(payload.at("/event/action"))) {
            return Optional.empty();
        }
        log.warn("Refused a click that came through the SDK's webhook without an Encrypt Key, since the SDK does not"
                + " check its origin; set a key, or use FeishuCallbacks");
        return Optional.of(
                new ClickHandler.Result(Feedback.warning(Phrase.ANSWER_UNVERIFIED, wording), true, Optional.empty()));
    }

    /** Only the SDK's webhook sets the plain text. An event that the raw body lacks was decrypted, so was signed. */
    private static boolean isProven(@Nullable EventReq request) {
        if (request == null || request.getPlain() == null) {
            return true;
        }
        JsonNode raw = Json.read(new String(request.getBody(), StandardCharsets.UTF_8));
        return raw.has("encrypt") && !raw.has("event");
    }
}
