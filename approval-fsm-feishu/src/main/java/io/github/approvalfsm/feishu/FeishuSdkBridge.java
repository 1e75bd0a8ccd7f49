package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.lark.oapi.core.request.EventReq;
import com.lark.oapi.event.cardcallback.P2CardActionTriggerHandler;
import com.lark.oapi.event.cardcallback.model.CallBackAction;
import com.lark.oapi.event.cardcallback.model.CallBackOperator;
import com.lark.oapi.event.cardcallback.model.CallBackToast;
import com.lark.oapi.event.cardcallback.model.P2CardActionTrigger;
import com.lark.oapi.event.cardcallback.model.P2CardActionTriggerData;
import com.lark.oapi.event.cardcallback.model.P2CardActionTriggerResponse;
import io.github.approvalfsm.chat.ClickHandler;
import io.github.approvalfsm.chat.Feedback;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.feishu.callback.CardActions;
import io.github.approvalfsm.feishu.callback.Toast;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
        JsonNode payload = payload(trigger);
        Optional<ClickHandler.Result> result =
                isProven(trigger.getEventReq()) ? CardActions.handle(payload, handler) : unproven(payload);
        if (others != null && result.filter(ClickHandler.Result::isOurs).isEmpty()) {
            return others.handle(trigger);
        }
        if (result.isEmpty()) {
            log.warn("A click on a card that is not an approval card has no handler; give one to orElse");
        }
        P2CardActionTriggerResponse response = new P2CardActionTriggerResponse();
        result.ifPresent(it -> response.setToast(toSdk(Toast.of(it.feedback()))));
        return response;
    }

    private Optional<ClickHandler.Result> unproven(JsonNode payload) {
        if (!CardActions.hasTicket(payload.at("/event/action"))) {
            return Optional.empty();
        }
        log.warn("Refused a click that came through the SDK's webhook without an Encrypt Key, since the SDK does not"
                + " check its origin; set a key, or use FeishuCallbacks");
        return Optional.of(new ClickHandler.Result(Feedback.warning(Phrase.ANSWER_UNVERIFIED, wording), true));
    }

    /** Only the SDK's webhook sets the plain text. An event that the raw body lacks was decrypted, so was signed. */
    private static boolean isProven(@Nullable EventReq request) {
        if (request == null || request.getPlain() == null) {
            return true;
        }
        JsonNode raw = Json.read(request.getBody());
        return raw.has("encrypt") && !raw.has("event");
    }

    private static JsonNode payload(P2CardActionTrigger trigger) {
        ObjectNode payload = Json.object();
        if (trigger.getHeader() != null) {
            payload.putObject("header")
                    .put("event_id", trigger.getHeader().getEventId())
                    .put("tenant_key", trigger.getHeader().getTenantKey());
        }
        P2CardActionTriggerData data = trigger.getEvent();
        if (data == null || data.getAction() == null) {
            return payload;
        }
        CallBackAction action = data.getAction();
        ObjectNode event = payload.putObject("event").put("token", data.getToken());
        ObjectNode pressed = event.putObject("action").put("name", action.getName());
        pressed.set("value", Json.tree(action.getValue()));
        pressed.set("form_value", Json.tree(action.getFormValue()));
        CallBackOperator operator = data.getOperator();
        if (operator != null) {
            event.putObject("operator")
                    .put("open_id", operator.getOpenId())
                    .put("union_id", operator.getUnionId())
                    .put("user_id", operator.getUserId())
                    .put("tenant_key", operator.getTenantKey());
        }
        if (data.getContext() != null) {
            event.putObject("context").put("open_message_id", data.getContext().getOpenMessageId());
        }
        return payload;
    }

    private static CallBackToast toSdk(Toast toast) {
        CallBackToast sdk = new CallBackToast();
        sdk.setType(toast.type());
        sdk.setContent(toast.content());
        sdk.setI18n(toast.i18n());
        return sdk;
    }
}
