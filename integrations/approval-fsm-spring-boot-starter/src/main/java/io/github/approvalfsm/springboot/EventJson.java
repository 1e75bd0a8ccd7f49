package io.github.approvalfsm.springboot;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;

/** The little that the starter needs of Feishu's event format. */
final class EventJson {
    static final String MESSAGE_TYPE = "im.message.receive_v1";

    private static final ObjectMapper JSON = new ObjectMapper();

    private EventJson() {}

    static boolean isMessage(String event) {
        return textAt(event, "/header/event_type").equals(MESSAGE_TYPE);
    }

    private static String textAt(String json, String pointer) {
        try {
            return JSON.readTree(json).at(pointer).asText("");
        } catch (JsonProcessingException e) {
            return "";
        }
    }
}
