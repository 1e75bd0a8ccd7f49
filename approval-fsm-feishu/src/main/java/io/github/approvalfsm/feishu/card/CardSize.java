package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.spi.CardView;
import java.util.Optional;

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

    // The result of an earlier request may still be reported.
    private static final int RESULT_BYTES = 400;
    private static final int RESULT_ELEMENTS = 4;

    private CardSize() {}

    /** The card travels as a string inside JSON, so it is measured with both rounds of escaping. */
    static Optional<String> jsonIfItFits(JsonNode card, CardView view) {
        int bytes = MOST_BYTES;
        int elements = MOST_ELEMENTS;
        if (view.ticket().isPresent()) {
            bytes -= ENDING_BYTES + RESULT_BYTES * view.history().size();
            elements -= ENDING_ELEMENTS + RESULT_ELEMENTS * view.history().size();
        }
        String json = card.toString();
        boolean fits = json.length() <= bytes
                && Json.bytes(new TextNode(json)).length <= bytes
                && card.findValues("tag").size() <= elements;
        return fits ? Optional.of(json) : Optional.empty();
    }
}
