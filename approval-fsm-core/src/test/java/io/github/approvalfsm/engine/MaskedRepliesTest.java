package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.spi.Masker;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MaskedRepliesTest extends RealEngineTestBase {
    private static final String ANSWER = "I set DB_PASSWORD=sunshine and said open sesame.";

    private boolean reply(String text) throws Exception {
        return approvals.reply("chat", "message", text).get(30, TimeUnit.SECONDS);
    }

    @Test
    void aReplyHidesWhatTheMaskerFindsAndWhatTheHostNamed() throws Exception {
        approvals =
                builder.masker(Masker.credentials().withSecrets("open sesame")).build();
        String masked = "I set DB_PASSWORD=‹masked 8› and said ‹masked 11›.";

        reply(ANSWER);
        reply(masked);

        assertThat(messenger.replies).containsExactly(masked, masked);
    }

    @Test
    void theSwitchLeavesRepliesAsTheyAreButNotCards() throws Exception {
        approvals = builder.maskReplies(false).build();

        reply(ANSWER);
        approvals
                .open("run", "chat", ALICE)
                .ask(ApprovalRequest.builder("bash").target(ANSWER).build());

        until(() -> messenger.cards.containsKey("chat"));
        assertThat(messenger.replies).containsExactly(ANSWER);
        assertThat(messenger.cards.get("chat").text().orElseThrow().target()).contains("‹masked 8›");
    }

    @Test
    void aReplyThatCannotBeMaskedIsGivenUpAndTheNextIsPosted() throws Exception {
        approvals = builder.masker(text -> text.equals(ANSWER) ? null : text).build();

        assertThat(reply(ANSWER)).isFalse();
        assertThat(reply("Done.")).isTrue();

        assertThat(messenger.replies).containsExactly("Done.");
        assertThat(approvals.stats().abandonedReplies()).isOne();
    }

    @Test
    void theCallerDoesNotWaitForTheMasker() throws Exception {
        approvals = builder.masker(text ->
                        gate.completeOnTimeout("late", 30, TimeUnit.SECONDS).join())
                .build();

        var posted = approvals.reply("chat", "message", ANSWER);
        gate.complete("***");

        assertThat(posted.get(30, TimeUnit.SECONDS)).isTrue();
        assertThat(messenger.replies).containsExactly("***");
    }
}
