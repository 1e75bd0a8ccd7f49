package io.github.approvalfsm.feishu.api;

import io.github.approvalfsm.feishu.common.Json;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a write carries.
 *
 * @param type the {@code msg_type} member of the request
 * @param json its {@code content} member
 * @param leavesOutMentions whether someone who should be mentioned is not, after a refusal
 * @param fallback gives what to try after a response has refused this content, if anything is left to try
 */
public record MessageContent(
        String type, String json, boolean leavesOutMentions, Function<ApiReply, Optional<MessageContent>> fallback) {
    public static final String CARD = "interactive";

    /** The platform's 30 KB for a card or rich text, less room for the other members of the request. */
    public static final int MOST_BYTES = 30_000 - 400;

    /** Content travels as a string inside JSON, so it is measured with both rounds of escaping. */
    public static int bytesOf(String json) {
        return json.length() > MOST_BYTES
                ? json.length()
                : Json.tree(json).toString().getBytes(StandardCharsets.UTF_8).length;
    }
}
