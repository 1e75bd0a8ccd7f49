package io.github.approvalfsm.springboot;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;

/** The little that the starter needs of the platforms' event formats. */
final class EventJson {

    private static final ObjectMapper JSON = new ObjectMapper();

    private EventJson() {}

    static String textAt(String json, String pointer) {
        try {
            return JSON.readTree(json).at(pointer).asText("");
        } catch (JsonProcessingException e) {
            return "";
        }
    }
}
