package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Support.failureOf;
import static io.github.approvalfsm.slack.Support.pending;
import static io.github.approvalfsm.slack.Support.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackChat;
import io.github.approvalfsm.testkit.SlackFault;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SendingTest {
    @AutoClose
    final FakeSlack slack = FakeSlack.start();

    final SlackChat chat = slack.chat("CTEAM");
    final SlackMessenger messenger = Support.messengerOf(slack).build();

    private MessengerException sendFailsWith(SlackFault fault) {
        slack.failNext(SlackCall.POST, fault);
        return failureOf(messenger.send("CTEAM", "key", pending("ls")));
    }

    @ParameterizedTest
    @CsvSource({
        "not_in_channel, PERMANENT, false, /invite",
        "channel_not_found, PERMANENT, false, Check the id",
        "invalid_auth, PERMANENT, false, xoxb-",
        "token_expired, PERMANENT, false, rotation",
        "messages_tab_disabled, PERMANENT, false, Messages Tab",
        "restricted_action_read_only_channel, PERMANENT, false, administrator",
        "a_new_error, PERMANENT, false, reference",
        "invalid_blocks, CONTENT_REFUSED, false, Block Kit Builder",
        "msg_blocks_too_long, CONTENT_REFUSED, false, less at a time",
        "fatal_error, TRANSIENT, true, status page",
        "ratelimited, TRANSIENT, false, share"
    })
    void anErrorSaysWhatToDo(String code, Kind kind, boolean mayHaveLanded, String advice) {
        MessengerException failure = sendFailsWith(SlackFault.error(code));

        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.mayHaveLanded()).isEqualTo(mayHaveLanded);
        assertThat(failure.isTooLarge()).isEqualTo(code.endsWith("too_long"));
        assertThat(failure).hasMessageContainingAll("chat.postMessage", code, advice);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"502|<html>|true", "200|<html>|true", "200|{\"ok\":true}|true", "404|<html>|false", "302|x|false"})
    void aResponseThatIsNotSlacksIsRetried(int status, String body, boolean mayHaveLanded) {
        MessengerException failure = sendFailsWith(SlackFault.raw(status, body));

        assertThat(failure.kind()).isEqualTo(Kind.TRANSIENT);
        assertThat(failure.mayHaveLanded()).isEqualTo(mayHaveLanded);
    }

    @Test
    void aRateLimitLastsAsLongAsSlackSaysAndOnlyThatOfUpdatesSurelyBindsTheWholeApp() {
        MessengerException failure = sendFailsWith(SlackFault.rateLimited(Duration.ofSeconds(17)));

        assertThat(failure.retryAfter()).contains(Duration.ofSeconds(17));
        assertThat(failure.scope()).isEmpty();

        slack.failNext(SlackCall.UPDATE, SlackFault.rateLimited(Duration.ofSeconds(17)));
        assertThat(failureOf(messenger.update("CTEAM:1.1", pending("ls"))).scope())
                .contains(LimitScope.APP);
    }

    @Test
    void slacksOwnWordsReachTheOutcomeButNotTheLog() {
        MessengerException failure = sendFailsWith(SlackFault.raw(
                200, "{\"error\":\"invalid_blocks\",\"response_metadata\":{\"messages\":[\"rm\\n-rf\"]}}"));

        assertThat(failure).hasMessageEndingWith("Block Kit Builder. The platform said: rm -rf");
        assertThat(failure.messageForLog()).endsWith("Block Kit Builder");
        assertThat(failure.kind()).isEqualTo(Kind.CONTENT_REFUSED);
    }

    @ParameterizedTest
    @CsvSource({"false, Approval needed", "true, Question"})
    void aRemindersNotificationSaysWhatWaits(boolean isQuestion, String notification) {
        Reminder reminder = new Reminder("perm-1", "", List.of("UALICE"), Optional.empty(), isQuestion);

        resultOf(messenger.remind("CTEAM:" + chat.addMessage(), "key", reminder));

        assertThat(Json.text(Json.read(slack.lastRequest(SlackCall.POST)), "/text"))
                .isEqualTo(notification);
    }

    @Test
    void aMissingScopeIsNamed() {
        try (FakeSlack narrow = FakeSlack.builder().scopes("chat:write").start()) {
            var file = Support.messengerOf(narrow).build().sendFile("CTEAM", "key", new RequestFile("a.txt", "text"));

            assertThat(failureOf(file)).hasMessageContaining("the scope files:write");
        }
    }

    @ParameterizedTest
    @CsvSource({"thread_not_found, true", "restricted_action_thread_locked, false", "cannot_reply_to_message, false"})
    void onlyADeletedThreadSendsTheCardToTheChannel(String code, boolean isGone) {
        assertThat(sendFailsWith(SlackFault.error(code)).isParentGone()).isEqualTo(isGone);
    }

    @Test
    void aFailedUploadPostsNothing() {
        slack.failNext(SlackCall.UPLOAD, SlackFault.raw(500, "no"));
        RequestFile file = new RequestFile("a.txt", "text");

        assertThat(failureOf(messenger.sendFile("CTEAM", "key", file)).mayHaveLanded())
                .isFalse();
        resultOf(messenger.sendFile("CTEAM", "key", file));

        assertThat(chat.files()).hasSize(1);
    }

    @Test
    void aReplyThatSlackWouldCutIsRefused() {
        assertThat(messenger.reply("CTEAM:" + chat.addMessage(), "key", "&".repeat(8_001)))
                .isCompletedExceptionally();
        assertThat(slack.calls(SlackCall.POST)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"#general", "general", "c0123", "oc_team", "C0123:now", "U0123:1.1", "C0123 C0124", ""})
    void aChatThatIsNoIdIsRefusedWithItsShape(String name) {
        assertThatThrownBy(() -> messenger.checkChat(name)).hasMessageContaining("C0123:1700000000.000100");
        assertThat(failureOf(messenger.send(name, "key", pending("ls"))).kind()).isEqualTo(Kind.PERMANENT);
        assertThat(slack.calls(SlackCall.POST)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"xapp-1-secret", "xoxb-secret\nmore", "Bearer xoxb-secret", " "})
    void aTokenThatCannotWorkIsRefusedWithoutBeingQuoted(String token) {
        assertThatThrownBy(() -> SlackMessenger.builder(token))
                .hasMessageContaining("botToken")
                .hasMessageNotContaining("secret");
    }

    @Test
    void twoLanguagesStandSideBySideAndLongLabelsAreCut() {
        Wording wording = Wording.standard()
                .with(Phrase.BUTTON_REJECT, "😀".repeat(50), "x".repeat(100))
                .with(Phrase.TITLE_PENDING, "题".repeat(300), "y".repeat(300));

        resultOf(Support.messengerOf(slack).wording(wording).build().send("CTEAM", "key", pending("ls")));

        assertThat(chat.card().buttons()).contains("允许 / Allow", "😀".repeat(37) + "…");
    }

    @Test
    void aRendererThatFailsRefusesTheContent() {
        for (CardRenderer renderer : List.<CardRenderer>of(view -> "{}", view -> "[]", view -> null, view -> {
            throw new StackOverflowError();
        })) {
            var send = Support.messengerOf(slack).renderer(renderer).build().send("CTEAM", "key", pending("ls"));

            assertThat(failureOf(send).kind()).isEqualTo(Kind.CONTENT_REFUSED);
        }
    }

    @Test
    void theOfficialSdkDoesRefuseAMisspeltCard() {
        String card = CardRenderer.standard(Wording.standard(), ZoneOffset.UTC).render(pending("ls", "UALICE"));

        assertThat(Support.parsedBySdk(card)).isNotEmpty();
        assertThatThrownBy(() -> Support.parsedBySdk(card.replace("action_id", "actionid")))
                .isNotNull();
        assertThatThrownBy(() -> Support.parsedBySdk(card.replace("rich_text_section", "rich_section")))
                .isNotNull();
    }
}
