package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.util.Map;
import java.util.Optional;

/** What a button carries to the platform, and how it is read when it comes back. */
public final class ButtonValues {
    static final String COMMENT_INPUT = "reason";

    private static final String TICKET = "approval_ticket";
    private static final String SUBMIT_PREFIX = "approval_reject_";

    private ButtonValues() {}

    /** An object of strings, because the SDKs take only objects and turn numbers into doubles. */
    public static Map<String, String> value(String ticket, Decision decision) {
        String word = switch (decision) {
            case ALLOW_ONCE -> "approve";
            case ALLOW_FOR_RUN -> "approve_for_run";
            case REJECT -> "reject";
        };
        return Map.of(TICKET, ticket, "decision", word);
    }

    /** A form's submit may arrive without its value, so the button's name carries the ticket too. */
    static String submitName(String ticket) {
        return SUBMIT_PREFIX + ticket;
    }

    public static boolean hasTicket(JsonNode action) {
        return valueOf(action).has(TICKET) || Json.text(action, "/name").startsWith(SUBMIT_PREFIX);
    }

    /** Reads a callback. A button without a ticket may name its request by {@code request_id}. */
    public static Optional<Click> click(JsonNode payload) {
        JsonNode event = payload.path("event");
        JsonNode action = event.path("action");
        JsonNode value = valueOf(action);
        String name = Json.text(action, "/name");
        String cardId = Json.text(event, "/context/open_message_id");
        String requestId = Json.text(value, "/request_id");
        Operator operator = Inputs.operator(event.path("operator"), Json.text(event, "/operator/tenant_key"), payload);

        Optional<Click> click = Optional.empty();
        if (name.startsWith(SUBMIT_PREFIX)) {
            click = Optional.of(Click.of(name.substring(SUBMIT_PREFIX.length()), cardId, operator, Decision.REJECT));
        } else if (value.has(TICKET)) {
            click = decision(value).map(made -> Click.of(Json.text(value, "/" + TICKET), cardId, operator, made));
        } else if (!requestId.isEmpty() && !cardId.isEmpty()) {
            click = decision(value).map(made -> Click.onCard(cardId, requestId, operator, made));
        }
        return click.map(it -> it.withComment(Inputs.comment(Json.text(action, "/form_value/" + COMMENT_INPUT))));
    }

    /** It is not confirmed that the platform never turns the object into a string. */
    private static JsonNode valueOf(JsonNode action) {
        JsonNode value = action.path("value");
        return value.isTextual() ? Json.read(value.textValue()) : value;
    }

    /** Hosts write these words by hand, so those of a typed command and the names of {@link Decision} count too. */
    private static Optional<Decision> decision(JsonNode value) {
        return switch (Inputs.fold(Json.text(value, "/decision")).strip()) {
            case "approve", "allow", "allow_once" -> Optional.of(Decision.ALLOW_ONCE);
            case "approve_for_run", "allow_for_run" -> Optional.of(Decision.ALLOW_FOR_RUN);
            case "reject", "deny" -> Optional.of(Decision.REJECT);
            default -> Optional.empty();
        };
    }
}
