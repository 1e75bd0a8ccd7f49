package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.approvalfsm.chat.binding.CardFit;
import io.github.approvalfsm.feishu.common.Json;

/** A card's JSON, measured against the platform's limits. */
record DrawnCard(String json, int bytes, int elements) implements CardFit.Drawing {
    /** The platform's 30 KB for a request, less room for the other members of its body. */
    private static final int MOST_BYTES = 30_000 - 400;

    private static final int MOST_ELEMENTS = 200;

    // What a card gains when its request ends: who decided, why, and the labels of a comment and a result.
    private static final int SPARE_BYTES = 2_500;
    private static final int SPARE_ELEMENTS = 12;

    /** The card travels as a string inside JSON, so it is measured with both rounds of escaping. */
    static DrawnCard of(JsonNode card) {
        String json = card.toString();
        int bytes = json.length() > MOST_BYTES ? json.length() : Json.bytes(new TextNode(json)).length;
        return new DrawnCard(json, bytes, card.findValues("tag").size());
    }

    @Override
    public boolean fits() {
        return bytes <= MOST_BYTES && elements <= MOST_ELEMENTS;
    }

    @Override
    public boolean leavesRoom() {
        return bytes + SPARE_BYTES <= MOST_BYTES && elements + SPARE_ELEMENTS <= MOST_ELEMENTS;
    }
}
