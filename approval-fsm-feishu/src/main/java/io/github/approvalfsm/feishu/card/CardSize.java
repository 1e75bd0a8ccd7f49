package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.spi.CardView;
import java.util.Optional;
import java.util.function.Function;

/**
 * The platform's limits on a card. A face with buttons must leave room for what the card will say later, so that the
 * requests that it shows whole can stay whole.
 */
final class CardSize {
    /** The platform's 30 KB for a request, less room for the other members of its body. */
    static final int MOST_BYTES = 30_000 - 400;

    private static final int MOST_ELEMENTS = 200;

    // Who decided, why, and the labels of a comment and a result. Their own words can be cut.
    private static final int ENDING_BYTES = 2_500;
    private static final int ENDING_ELEMENTS = 12;

    private CardSize() {}

    static Optional<String> jsonIfItFits(CardView view, Function<CardView, JsonNode> draw) {
        JsonNode card = draw.apply(view);
        String json = card.toString();
        if (!fits(card, json, 0, 0)) {
            return Optional.empty();
        }
        if (view.ticket().isEmpty() || leavesRoom(card, json)) {
            return Optional.of(json);
        }
        // A vote or a waiting request may use that room, or it would take a card away from those who are reading it.
        JsonNode atFirst = draw.apply(ViewEdits.withoutProgress(view));
        return leavesRoom(atFirst, atFirst.toString()) ? Optional.of(json) : Optional.empty();
    }

    private static boolean leavesRoom(JsonNode card, String json) {
        return fits(card, json, ENDING_BYTES, ENDING_ELEMENTS);
    }

    /** The card travels as a string inside JSON, so it is measured with both rounds of escaping. */
    private static boolean fits(JsonNode card, String json, int spareBytes, int spareElements) {
        int bytes = MOST_BYTES - spareBytes;
        return json.length() <= bytes
                && Json.bytes(new TextNode(json)).length <= bytes
                && card.findValues("tag").size() <= MOST_ELEMENTS - spareElements;
    }
}
