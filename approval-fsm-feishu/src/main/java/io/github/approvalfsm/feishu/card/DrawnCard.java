package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.binding.CardFit;
import io.github.approvalfsm.feishu.api.MessageContent;

/** A card's JSON, measured against the platform's limits. */
record DrawnCard(String json, int bytes, int elements) implements CardFit.Drawing {
    private static final int MOST_ELEMENTS = 200;

    // What a card gains when its request ends: who decided, why, and the labels of a comment and a result.
    private static final int SPARE_BYTES = 2_500;
    private static final int SPARE_ELEMENTS = 12;

    static DrawnCard of(JsonNode card) {
        String json = card.toString();
        return new DrawnCard(
                json, MessageContent.bytesOf(json), card.findValues("tag").size());
    }

    @Override
    public boolean fits() {
        return bytes <= MessageContent.MOST_BYTES && elements <= MOST_ELEMENTS;
    }

    @Override
    public boolean leavesRoom() {
        return bytes + SPARE_BYTES <= MessageContent.MOST_BYTES && elements + SPARE_ELEMENTS <= MOST_ELEMENTS;
    }
}
