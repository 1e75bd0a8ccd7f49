package io.github.approvalfsm.feishu.message;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.common.Json;
import java.util.List;

/** One language of a rich-text message. Its mentions are nodes of their own, so its text is never markup. */
final class RichText {
    static final String TYPE = "post";

    private RichText() {}

    static ObjectNode of(List<String> mentions, String text) {
        ObjectNode post = Json.object();
        ArrayNode paragraphs = post.putArray("content");
        if (!mentions.isEmpty()) {
            ArrayNode people = paragraphs.addArray();
            mentions.forEach(id -> people.addObject().put("tag", "at").put("user_id", id));
        }
        text.lines()
                .forEach(line ->
                        paragraphs.addArray().addObject().put("tag", "text").put("text", line));
        return post;
    }
}
