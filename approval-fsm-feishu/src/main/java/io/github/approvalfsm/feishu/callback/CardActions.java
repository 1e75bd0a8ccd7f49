package io.github.approvalfsm.feishu.callback;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.ButtonValue;
import io.github.approvalfsm.chat.ClickHandler;
import io.github.approvalfsm.chat.Feedback;
import io.github.approvalfsm.feishu.card.StandardCard;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Languages;
import io.github.approvalfsm.feishu.common.Payload;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;

/** Reads a {@code card.action.trigger} callback and writes its response, whichever way it arrived. */
public final class CardActions {
    private CardActions() {}

    /** Returns whether the pressed button is on an approval card. */
    public static boolean hasTicket(JsonNode action) {
        return buttonOf(action).isPresent();
    }

    /** Gives a click of proven origin to the handler; empty if it cannot be meant for an approval. */
    public static Optional<ClickHandler.Result> handle(JsonNode payload, ClickHandler handler) {
        JsonNode event = payload.path("event");
        JsonNode action = event.path("action");
        String cardId = Json.text(event, "/context/open_message_id");
        String typed = Json.text(action, "/form_value/" + StandardCard.INPUT);
        Operator operator = Payload.person(event.path("operator"), Json.text(event, "/operator/tenant_key"), payload);

        Optional<ButtonValue> button = buttonOf(action);
        Optional<Click> click = button.isPresent()
                ? button.get().click(cardId, operator, typed, ticked(action))
                : withoutTicket(valueOf(action), cardId, operator).map(it -> it.withComment(typed));
        return button.isEmpty() && click.isEmpty()
                ? Optional.empty()
                : Optional.of(handler.handle(click, payload.toString()));
    }

    /** The response holds only a toast. A card there could overwrite a newer write, and the engine repaints anyway. */
    public static JsonNode responseWith(Feedback feedback) {
        ObjectNode response = Json.object();
        response.putObject("toast")
                .put("type", feedback.kind().name().toLowerCase(Locale.ROOT))
                .put("content", feedback.text().fallback())
                .set("i18n", Json.tree(Languages.byName(feedback.text())));
        return response;
    }

    /** A host's own button may name its request by {@code request_id}, and is then found by its card. */
    private static Optional<Click> withoutTicket(Map<String, String> value, String cardId, Operator operator) {
        String requestId = value.getOrDefault("request_id", "");
        return ButtonValue.decisionNamed(value.getOrDefault("decision", ""))
                .filter(decision -> !requestId.isEmpty() && !cardId.isEmpty())
                .map(decision -> Click.onCard(cardId, requestId, operator, decision));
    }

    private static List<String> ticked(JsonNode action) {
        List<String> values = new ArrayList<>();
        action.at("/form_value/" + StandardCard.CHOICES).forEach(value -> values.add(value.asText()));
        return values;
    }

    private static Optional<ButtonValue> buttonOf(JsonNode action) {
        Matcher name = StandardCard.SUBMIT_NAME.matcher(Json.text(action, "/name"));
        return name.matches()
                ? Optional.of(new ButtonValue(name.group(2), name.group(1)))
                : ButtonValue.fromMap(valueOf(action));
    }

    /** It is not confirmed that the platform never turns the object into a string. */
    private static Map<String, String> valueOf(JsonNode action) {
        JsonNode sent = action.path("value");
        JsonNode value = sent.isTextual() ? Json.read(sent.textValue()) : sent;
        Map<String, String> texts = new HashMap<>();
        value.fieldNames()
                .forEachRemaining(
                        name -> texts.put(name, Objects.toString(value.get(name).textValue(), "")));
        return texts;
    }
}
