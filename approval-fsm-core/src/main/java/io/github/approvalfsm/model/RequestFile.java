package io.github.approvalfsm.model;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * A request that is too large for a card, as a text file. It is masked and marked as a card would be.
 *
 * @param name a file name of letters, digits, dots, hyphens and underscores
 * @param content the whole request; write it as UTF-8
 */
public record RequestFile(String name, String content) {
    private static final int LONGEST_ID_IN_NAME = 40;
    private static final int FINGERPRINT_LENGTH = 10;

    /**
     * Writes a request's text out: its short fields first, then each block under a heading, line for line. A block's
     * heading starts with {@code ▸}, which starts no line of prepared text, so no value can pose as another.
     *
     * <p>The name ends in a fingerprint of the content. Runs that share a chat may use the same request id, and a card
     * must not name another request's file.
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
                // A final line break shows as an empty line, since it can decide whether the last line runs.
                out.append(part.text()).append('\n');
            } else if (part.isTarget()) {
                field(out, "Target", part.text());
            } else {
                out.append(part.asText()).append('\n');
            }
        }
        String id = requestId.substring(0, Math.min(requestId.length(), LONGEST_ID_IN_NAME));
        String content = out.toString();
        return new RequestFile(
                "request-" + id.replaceAll("[^A-Za-z0-9_-]", "_") + "-" + fingerprintOf(content) + ".txt", content);
    }

    private static String fingerprintOf(String content) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(content.getBytes(StandardCharsets.UTF_8));
            String digits = new BigInteger(1, digest).toString(Character.MAX_RADIX);
            return digits.substring(digits.length() - FINGERPRINT_LENGTH);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256.", e);
        }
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
