package io.github.approvalfsm.acp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.Test;

class ReplyTest {
    @Test
    void remarksAreQuotedAndEveryOtherMessageStaysAsItIs() {
        String longLine = "word ".repeat(80).strip();

        assertThat(replyOf("I will look.\n", "Now the tests.", "Found:\n- one", longLine, "I will commit.", "Done."))
                .isEqualTo("> I will look.\n> Now the tests.\n\nFound:\n- one\n\n" + longLine
                        + "\n\n> I will commit.\n\nDone.");
        assertThat(replyOf("The port is 80.")).isEqualTo("The port is 80.");
    }

    private static String replyOf(String... messages) {
        Reply reply = new Reply(true);
        for (String message : messages) {
            ObjectNode chunk = JsonRpc.object();
            chunk.putObject("content").put("text", message);
            reply.hear(chunk);
            assertThat(reply.saidLast()).isEqualTo(message.strip());
            reply.endMessage();
        }
        return reply.result(AcpResult.Stop.FINISHED).text();
    }
}
