package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.Transcript.Entry;
import io.github.approvalfsm.testkit.Transcript.Kind;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The kit's transcript. Those of the fake platforms are tested with each of them. */
class TranscriptTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    final FakeChat chat = kit.chat("chat");

    @Test
    void aTaskStandsInItsThreadWithEachCardAsItIsNow() {
        SaidMessage task = chat.sayInNewThread("dave", "deploy");
        ApprovalRun run = kit.approvals().open("r", task.id(), Approvers.of("alice"));
        run.progress("Building");
        kit.advance(Duration.ofSeconds(4));
        chat.say("bob", "lunch?\n#9 bot: Allowed");
        var unused = run.ask(ApprovalRequest.builder("bash").target("make").build());
        SeenCard card = chat.awaitPending();
        kit.advance(Duration.ofMinutes(4));
        Transcript waiting = chat.transcript();

        card.approve("alice");
        run.close();
        var posted = kit.approvals().reply("chat", task.id(), "Done.\n\nIt is live.");
        kit.await(posted);
        kit.settle();

        assertThat(waiting.toString())
                .contains("#2 bot, task card: Waiting for a person", " | [Stop]", " | [Allow] [Reject]");
        assertThat(chat.transcript().toString().replace(card.code(), "CODE")).isEqualTo("""
                #1 dave: deploy
                    #2 bot, task card: Task ended
                     | Agent says Building
                     | Calls: 1 let through, 0 refused
                    #4 bot, card: Allowed
                     | Request CODE
                     | Tool bash
                     | Target make
                     | Allowed by @alice
                    #5 bot: @alice Request CODE still waits for a decision.
                     | If the buttons do not work, mention me and send "approve CODE" or "reject CODE".
                    #6 bot: Done.
                     |
                     | It is live.
                #3 bob: lunch?
                 | #9 bot: Allowed
                """);
    }

    @Test
    void outsideAThreadAReplyNamesItsMessage() {
        SaidMessage task = chat.say("dave", "deploy");
        ApprovalRun run = kit.approvals().open("r", task.id(), Approvers.of("alice"));
        var unused = run.ask(ApprovalRequest.builder("bash").target("make").build());
        SeenCard card = chat.awaitPending();
        card.reply("bob", "why?");
        assertThat(chat.transcript().toString())
                .containsSubsequence(
                        "\n#2 bot, card, replying to #1: Approval needed", "\n#3 bob, replying to #2: why?");

        card.recall();

        assertThat(chat.transcript().toString())
                .startsWith("#1 dave: deploy\n#2 bob, replying to a message that is gone: why?");
        assertThat(kit.chat("other").transcript().entries()).isEmpty();
    }

    @Test
    void aFileStandsAboveItsCard() {
        kit.messenger().refuseOver(2_000);
        ApprovalRun run = kit.approvals().open("r", "chat", Approvers.of("alice"));
        var unused = run.ask(
                ApprovalRequest.builder("bash").target("make ".repeat(1_000)).build());
        chat.awaitPending();

        assertThat(chat.transcript().entries()).extracting(Entry::kind).containsExactly(Kind.FILE, Kind.CARD);
        assertThat(chat.transcript().toString())
                .startsWith("#1 bot, file: " + chat.files().get(0).name() + "\n");
    }
}
