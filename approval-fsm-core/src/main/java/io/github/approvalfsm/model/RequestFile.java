package io.github.approvalfsm.model;

import java.nio.charset.StandardCharsets;

/**
 * A request that is too large for a card, as a text file. It is masked and marked as a card would be.
 *
 * @param name a file name of letters, digits, dots, hyphens and underscores
 * @param content the whole request; write it as UTF-8
 */
public record RequestFile(String name, String content) {
    private static final int LONGEST_ID_IN_NAME = 60;

    /**
     * Writes a request's text out: its short fields first, then each block under a heading, line for line. A block's
     * heading starts with {@code ▸}, which prepared text never holds, so no value can pose as another.
     */
    public static RequestFile of(String requestId, RequestText text) {
        StringBuilder out = new StringBuilder(text.length());
        field(out, "Tool", text.tool());
        field(out, "Operation", text.operation());
        field(out, "Scope", text.grantScope());
        field(out, "Reason", text.reason().marked());
        field(out, "Details", text.details().marked());
        for (RequestPart part : text.parts()) {
            if (part.isBlock()) {
                out.append(part.isTarget() ? "\n▸▸ " : "\n")
                        .append(part.heading())
                        .append('\n');
                out.append(part.text()).append(part.text().endsWith("\n") ? "" : "\n");
            } else if (part.isTarget()) {
                field(out, "Target", part.text());
            } else {
                out.append(part.asText()).append('\n');
            }
        }
        String id = requestId.substring(0, Math.min(requestId.length(), LONGEST_ID_IN_NAME));
        return new RequestFile("request-" + id.replaceAll("[^A-Za-z0-9_-]", "_") + ".txt", out.toString());
    }

    private static void field(StringBuilder out, String label, String text) {
        if (!text.isEmpty()) {
            out.append(label).append(": ").append(text).append('\n');
        }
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
