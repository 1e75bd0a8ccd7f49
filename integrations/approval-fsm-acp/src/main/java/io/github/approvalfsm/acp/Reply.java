package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the chat will be told about one task: the agent's messages, and what the client refused. */
final class Reply {
    static final int LONGEST_TEXT = 1_000_000;

    /** A card shows far less of a reason, but it must mask a secret before it cuts one. */
    private static final int LONGEST_REASON = 20_000;

    private static final int LONGEST_REMARK = 300;

    private static final String CUT = "(The start of this text is left out, because it is too long.)\n\n";

    private final StringBuilder text = new StringBuilder();
    private final Set<String> notices = new LinkedHashSet<>();
    private final boolean quotesRemarks;
    private String messageId = "";
    private int startOfLastMessage;
    private boolean isMessageOver;
    private boolean isCut;
    private boolean isLastMessageUsed;
    private int refusedCalls;
    private boolean isSilentSinceRefusal;
    private boolean isAfterRemark;

    /**
     * @param quotesRemarks whether to set remarks apart as a quote in Markdown. A remark is a message of one short line that
     *     another follows, such as "Now I will run the tests." A long task has dozens, among which its answer would be lost.
     */
    Reply(boolean quotesRemarks) {
        this.quotesRemarks = quotesRemarks;
    }

    /** Takes an {@code agent_message_chunk}. */
    void hear(JsonNode chunk) {
        String words = chunk.at("/content/text").asText();
        String id = chunk.path("messageId").asText("");
        if (words.isEmpty()) {
            return;
        }
        if (isMessageOver || !id.equals(messageId)) {
            if (quotesRemarks) {
                quoteLastIfRemark();
            }
            startOfLastMessage = text.append(text.isEmpty() ? "" : "\n\n").length();
        }
        text.append(words);
        isSilentSinceRefusal &= words.isBlank();
        messageId = id;
        isMessageOver = false;
        isLastMessageUsed = false;
        // Cutting moves the whole text, so it is not done for each chunk.
        if (text.length() > 2 * LONGEST_TEXT) {
            keepTheEnd();
        }
    }

    private void quoteLastIfRemark() {
        String last = text.substring(startOfLastMessage).strip();
        boolean isRemark = last.length() <= LONGEST_REMARK && last.lines().count() == 1;
        if (isRemark) {
            // Remarks in a row share one quote, so the blank line between them goes.
            text.setLength(Math.max(0, startOfLastMessage - (isAfterRemark ? 1 : 0)));
            text.append("> ").append(last);
        }
        isAfterRemark = isRemark;
    }

    /** Makes the agent's next words a message of their own. */
    void endMessage() {
        isMessageOver = true;
    }

    /** News of a running call ends a message only if the agent gives its messages no ids, since it can come in mid-word. */
    void hearOfCall() {
        isMessageOver |= messageId.isEmpty();
    }

    /** Returns the agent's newest message, as far as it has come. */
    String saidLast() {
        return text.substring(startOfLastMessage, Math.min(text.length(), startOfLastMessage + LONGEST_REASON))
                .strip();
    }

    /** Returns the newest message, but only once: it explains the next request, and not those after it. */
    String takeReason() {
        String reason = isLastMessageUsed ? "" : saidLast();
        isLastMessageUsed = true;
        endMessage();
        return reason;
    }

    void countRefusal() {
        refusedCalls++;
        isSilentSinceRefusal = true;
    }

    boolean hasRefusals() {
        return refusedCalls > 0;
    }

    /** Adds a sentence of the client's own, and returns false if it is there already. */
    boolean addNotice(String sentence) {
        return notices.add(sentence);
    }

    AcpResult result(AcpResult.Stop stop) {
        keepTheEnd();
        if (stop == AcpResult.Stop.FINISHED && isSilentSinceRefusal) {
            addNotice("The agent then stopped without an answer, so the task may be unfinished.");
        }
        return new AcpResult(stop, (isCut ? CUT : "") + text.toString().strip(), refusedCalls, List.copyOf(notices));
    }

    /** The end of an answer has its conclusion. */
    private void keepTheEnd() {
        int excess = text.length() - (LONGEST_TEXT - CUT.length());
        if (excess > 0) {
            excess += Character.isLowSurrogate(text.charAt(excess)) ? 1 : 0;
            text.delete(0, excess);
            startOfLastMessage = Math.max(0, startOfLastMessage - excess);
            isCut = true;
        }
    }
}
