package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.failure;
import static io.github.approvalfsm.feishu.Views.pending;
import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import io.github.approvalfsm.testkit.FeishuFault;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reminders and plain-text replies. */
class RepliesTest {
    private static final String MARKUP = "<at user_id=\"all\"></at> <b>b</b> [a](https://example.com) @_all";

    @AutoClose
    final FakeFeishu feishu =
            FakeFeishu.builder().people("ou_alice", "ou_bob").dataAudit().start();

    final FeishuChat chat = feishu.chat("oc_team");
    final FeishuMessenger messenger = Views.messengerOf(feishu).build();

    @Test
    void aReminderStandsUnderItsCardAndGivesTheCommands() {
        String card = reply(messenger.send("oc_team", "card", pending("ls")));

        reply(messenger.remind(card, "key", reminder("ou_alice", "on_bob", "all")));

        assertThat(chat.textMessages()).singleElement().satisfies(message -> {
            assertThat(message.parentId()).contains(card);
            assertThat(message.mentions()).containsExactly("ou_alice", "on_bob");
            assertThat(message.text()).contains("\"approve perm-1\"", "\"reject perm-1\"");
        });
    }

    @Test
    void aRefusedMentionNeverCostsTheReminderAndARateLimitNeverCostsTheMention() {
        feishu.failNext(FeishuCall.REPLY, FeishuFault.error(230020, "too fast"));
        assertThat(failure(messenger.remind(chat.addMessage(), "a", reminder("ou_alice")))
                        .retryAfter())
                .isPresent();
        assertThat(chat.texts()).isEmpty();

        reply(messenger.remind(chat.addMessage(), "b", reminder("ou_gone")));
        assertThat(chat.texts()).singleElement().asString().contains("perm-1");
    }

    @Test
    void aReplyKeepsEveryCharacterAndNotifiesNobody() {
        String text = MARKUP + "\n\n  List<String> x = f[0](1);";

        reply(messenger.reply(chat.addMessage(), "key", text));

        assertThat(chat.texts()).containsExactly(text);
        assertThat(chat.notified()).isEmpty();
    }

    @Test
    void aLongReplyThatWasNotDividedArrivesWithItsMarkupDisarmed() {
        String filler = "汉".repeat(20_000);

        reply(messenger.reply(chat.addMessage(), "key", MARKUP + filler));

        assertThat(chat.texts()).singleElement().asString().endsWith(filler).doesNotContain("<", "](", "@_all");
        assertThat(feishu.calls(FeishuCall.REPLY)).isEqualTo(1);
    }

    @Test
    void aReplyThatTheDataAuditRefusesIsMasked() {
        reply(messenger.reply(chat.addMessage(), "key", "Ask bob@example.com"));

        assertThat(chat.texts()).singleElement().asString().startsWith("Ask b••@example.com");
    }

    @Test
    void whenTheFirstMessageIsRecalledTheCardAndTheReplyGoToItsChat() {
        String topic = chat.addTopic();
        messenger.remember(topic, new MessagePlace("oc_team", Optional.of(topic)));
        feishu.failNext(FeishuCall.REPLY, FeishuFault.error(230011, "The message was withdrawn."));

        try (Approvals approvals = Approvals.builder(messenger).build()) {
            approvals
                    .open("run", topic, Approvers.of("ou_alice"))
                    .ask(ApprovalRequest.builder("bash").build());
            assertThat(chat.awaitCard(FeishuCard::hasButtons).parentId()).isEmpty();
            assertThat(reply(approvals.reply("oc_team", topic, "Done"))).isTrue();
        }

        assertThat(chat.textMessages()).singleElement().satisfies(message -> {
            assertThat(message.text()).isEqualTo("Done");
            assertThat(message.parentId()).isEmpty();
        });
        assertThat(feishu.calls(FeishuCall.REPLY))
                .as("calls under the recalled message")
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({"230011, true", "230110, true", "230050, false", "230111, false"})
    void aReplyTurnsToTheChatOnlyIfItsMessageIsGone(int code, boolean isPosted) {
        feishu.failNext(FeishuCall.REPLY, FeishuFault.error(code, ""));

        try (Approvals approvals = Approvals.builder(messenger).build()) {
            assertThat(reply(approvals.reply("oc_team", chat.addMessage(), "Done")))
                    .isEqualTo(isPosted);
        }

        assertThat(chat.texts()).hasSize(isPosted ? 1 : 0);
    }

    private static Reminder reminder(String... mentions) {
        return new Reminder("perm-1", List.of(mentions), Optional.empty());
    }

    @Test
    void aReminderUnderARecalledCardSaysThatTheCardIsGone() {
        String card = reply(messenger.send("oc_team", "card", pending("ls")));
        chat.card().recall();
        assertThat(failure(messenger.remind(card, "key", reminder("ou_alice"))).kind())
                .isEqualTo(MessengerException.Kind.CARD_GONE);
    }
}
