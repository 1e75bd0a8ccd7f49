package io.github.approvalfsm.model;

import java.nio.charset.StandardCharsets;

/**
 * A request that is too large for a card, as a text file. It is masked and marked as a card would be.
 *
 * @param name a file name of letters, digits, dots, hyphens and underscores
 * @param content the whole request; write it as UTF-8
 */
public record RequestFile(String name, String content) {
    /** Writes a request's text out, each part under its name. */
    public static RequestFile of(String requestId, RequestText text) {
        return new RequestFile(
                "request-" + requestId.replaceAll("[^A-Za-z0-9_-]", "_") + ".txt",
                String.join("\n", text.tool(), text.operation(), text.target(), text.grantScope()));
    }

    /** Returns the size of the content in UTF-8. */
    public int bytes() {
        return content.getBytes(StandardCharsets.UTF_8).length;
    }

    @Override
    public String toString() {
        return "RequestFile[]";
    }
}
