package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedDecisionsTest {
    private static final Operator ALICE = Operator.of("ou_alice");
    private static final Map<String, String> MENTIONS = Map.of("@_user_1", "ou_bot", "@_user_2", "ou_bob");

    private static final Messenger INSTANT = new Messenger() {
        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            return CompletableFuture.completedFuture(chat + " " + idempotencyKey);
        }

        @Override
        public Optional<String> chatOf(String cardId) {
            return cardId.startsWith("ou_") ? Optional.of("oc_team") : Optional.empty();
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            return CompletableFuture.completedFuture(null);
        }
    };

    @AutoClose
    final Approvals approvals = Approvals.builder(INSTANT)
            .executor(Runnable::run)
            .timing(Timing.DOUBLE_TAP, Duration.ZERO)
            .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
            .build();

    final ApprovalRun run = approvals.open("run", "oc_team", Approvers.of("ou_alice"));
    final TypedDecisions typed = TypedDecisions.forBot(" ou_bot\n");
    int sent;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "允许 perm-1",
                "同意 perm-1",
                "批准 perm-1",
                "允許 perm-1",
                "/approve perm-1",
                "@_user_1, approve perm-1",
                "@_user_1，允许 perm-1",
                "@_user_1: /allow perm-1",
                "approve #perm-1",
                "approve \"perm-1\"",
                "允许“perm-1”",
                "approve `perm-1`",
                "approve <perm-1>",
                "approve perm-1!!",
                "允许 perm-1 谢谢",
                "同意perm-1，谢谢！",
                "approve perm-1, thanks 👍",
                "允许perm-1。",
                "允许：perm-1",
                "APPROVE Perm-1",
                " allow  perm-1.\n",
                "@_user_1 approve perm-1",
                "@_user_1允许\u3000ｐｅｒｍ－１",
                "Ａｌｌｏｗ\u00a0perm-1",
                "allow perm-1 @_user_1 "
            })
    void allows(String message) {
        CompletableFuture<Outcome> outcome = ask("perm-1");

        assertThat(type(message).orElseThrow().text()).isEqualTo("已允许。\nAllowed.");
        assertThat(reply(outcome).decision()).contains(Decision.ALLOW_ONCE);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "deny perm-1|''",
                "deny perm-1 verify the diff, and ask if unsure|verify the diff, and ask if unsure",
                "/deny perm-1|''",
                "不同意 perm-1|''",
                "不允许 perm-1|''",
                "拒絕 #perm-1|''",
                "拒绝 perm-1先备份|先备份",
                "驳回「perm-1」：太危险|太危险",
                "reject perm-1 see https://a.example/?q=1|see https://a.example/?q=1",
                "Reject PERM-1 Too Risky|Too Risky",
                "拒绝 perm-1，太危险（真的）|太危险（真的）",
                "reject perm-1: ./x is live|./x is live"
            })
    void rejectsWithTheReasonAsTyped(String message, String reason) {
        CompletableFuture<Outcome> outcome = ask("perm-1");

        type(message);

        assertThat(reply(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
        assertThat(reply(outcome).comment()).isEqualTo(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "approve",
                "允许",
                "拒绝 ",
                "allow me to explain",
                "approve perm-1 but only if it is safe",
                "approve perm-1\nif safe",
                "approve perm-1...",
                "同意 perm-1。。。",
                "允许 perm-1 吗",
                "拒绝 perm-1 吗？",
                "do not approve perm-1",
                "approve perm-1?",
                "approve perm-1 thanks, but wait",
                "同意 perm-1的话要先备份",
                "拒绝 perm-1 可以吗？",
                "拒绝 perm-1可以吗",
                "拒绝 perm-1 行不行",
                "拒绝 perm-1的话会怎样",
                "拒绝 perm-1是不对的",
                "reject perm-1?",
                "拒绝 perm-1 可以吗？[思考]",
                "拒绝 perm-1 可以吗？🤔",
                "拒绝 perm-1 可以吗？谢谢",
                "拒绝 perm-1 吗？我不确定",
                "拒绝 perm-1 怎么样🤔",
                "reject perm-1 ok? thanks",
                "reject perm-1, right? Not sure",
                "reject perm-1 only if CI fails",
                "deny perm-1 later if the tests fail",
                "拒绝 perm-1，测试失败的话",
                "reject perm-1? I would",
                "reject perm-1, right?!",
                "reject perm-1 if the tests fail",
                "reject perm-1 or wait",
                "reject that idea",
                "@_user_1 deny traffic from 10.0.0.0/8",
                "@_user_1 reject pending CSRs",
                "allowed perm-1",
                "允许我解释一下",
                "拒绝perm-1是不对的",
                "@_user_1 @_user_2 approve perm-1",
                "approveperm-1",
                "@_user_2 approve perm-1",
                "@_user_2 approve perm-1 @_user_1",
                "@_user_10 approve perm-1",
                "@bob approve perm-1",
                "@_all approve perm-1",
                "approve perm-1 @_user_2"
            })
    void isNoCommand(String message) {
        ask("perm-1");

        assertThat(type(message)).isEmpty();
        assertThat(run.stateOf("perm-1")).contains(RequestState.DISPLAYING_PENDING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"approve perm", "approve perm-10", "reject perm-1:2", "reject perm-1.5"})
    void namesNoRequest(String message) {
        ask("perm-1");

        assertThat(type(message).orElseThrow().text()).contains("未生效", "Ignored: there is no such request");
    }

    @Test
    void anIdThatTheRunHasSeenIsNeverTakenForAnother() {
        run.decidedElsewhere("abc", Decision.REJECT);
        ask("ABC");

        assertThat(type("allow abc").orElseThrow().result().orElseThrow().isAccepted())
                .isFalse();
        assertThat(type("allow ABC").orElseThrow().result().orElseThrow().isAccepted())
                .isTrue();
    }

    @Test
    void anAmbiguousIdDecidesNothing() {
        ask("Abc");
        ask("aBc");

        assertThat(type("allow abc").orElseThrow().result().orElseThrow().reason())
                .contains(ClickResult.Reason.UNKNOWN_REQUEST);
    }

    @Test
    void aNumberThatCountsSomethingIsNoId() {
        ask("3");

        assertThat(type("拒绝 3个地址的访问")).isEmpty();
        assertThat(type("@_user_1 reject 3 pending CSRs")).isEmpty();
        assertThat(type("拒绝 3，先备份").orElseThrow().text()).contains("Rejected.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"!", " ", "?", "谢谢", "@_user_1 ", "\""})
    void theLongestMessageIsReadWithoutTrouble(String filler) {
        ask("perm-1");

        assertThat(type("approve perm-1 " + filler.repeat(150_000 / filler.length()) + "x"))
                .isEmpty();
        assertThat(type("reject perm-1 " + filler.repeat(150_000 / filler.length()) + "x?"))
                .isEmpty();
    }

    @Test
    void theLongestIdWins() {
        ask("step");
        ask("step 2");

        assertThat(type("reject step 2 no").orElseThrow().result().orElseThrow().reason())
                .contains(ClickResult.Reason.QUEUED);
    }

    @Test
    void anOverLongReasonStillRejects() {
        CompletableFuture<Outcome> outcome = ask("perm-1");

        type("reject perm-1 " + "no ".repeat(50_000));

        assertThat(reply(outcome).comment()).hasSize(Limits.COMMENT_LENGTH).endsWith("…");
    }

    @Test
    void aStrangerIsToldSo() {
        ask("perm-1");

        assertThat(typed.decide(run, message(Operator.of("ou_bob"), "allow perm-1", Instant.MAX))
                        .orElseThrow()
                        .text())
                .contains("not an approver");
    }

    @Test
    void aSecondDeliveryOfARefusedCommandDecidesNothing() {
        ask("first");
        ask("second");
        TextMessage early = message(ALICE, "allow second", Instant.MAX);
        assertThat(typed.decide(run, early).orElseThrow().text()).contains("queued");
        run.cancel("first");
        await().until(() ->
                run.snapshot().lastRenderedVersion() == run.snapshot().version());

        assertThat(typed.decide(run, early).orElseThrow().text()).contains("received before");
        assertThat(type("allow second").orElseThrow().text()).contains("Allowed.");
    }

    @Test
    void aLateDeliveryCannotDecideALaterRequestOfTheSameId() {
        Instant before = Instant.now().minusSeconds(60);
        ask("perm-1");

        TypedDecisions.Reply late =
                typed.decide(run, message(ALICE, "allow PERM-1", before)).orElseThrow();

        assertThat(late.text()).contains("older than the request");
        assertThat(late.result()).isEmpty();
        assertThat(type("allow perm-1").orElseThrow().text()).contains("Allowed.");
    }

    @Test
    void aMessageFromAnotherChatIsNoCommand() {
        ApprovalRun padded = approvals.open("padded", " oc_other\n", Approvers.of("ou_alice"));
        ApprovalRun direct = approvals.open("direct", "ou_alice", Approvers.of("ou_alice"));
        List.of(run, padded, direct)
                .forEach(it ->
                        it.ask(ApprovalRequest.builder("bash").id("perm-1").build()));
        var elsewhere = new TextMessage("om_a", "oc_other", Instant.MAX, ALICE, "allow perm-1", Map.of());

        assertThat(typed.decide(run, elsewhere)).isEmpty();
        assertThat(typed.decide(direct, elsewhere)).isEmpty();
        assertThat(typed.decide(padded, message(ALICE, "allow perm-1", Instant.MAX)))
                .isEmpty();
        assertThat(run.stateOf("perm-1")).contains(RequestState.DISPLAYING_PENDING);

        assertThat(typed.decide(padded, elsewhere).orElseThrow().text()).contains("Allowed.");
        assertThat(typed.decide(direct, message(ALICE, "allow perm-1", Instant.MAX))
                        .orElseThrow()
                        .text())
                .contains("Allowed.");
    }

    @Test
    void aMessageThatIsOfferedToSeveralRunsDecidesOnceAndIsNotLost() {
        ApprovalRun second = approvals.open("second", "oc_team", Approvers.of("ou_alice"));
        ApprovalRun third = approvals.open("third", "oc_team", Approvers.of("ou_alice"));
        List.of(second, third)
                .forEach(it ->
                        it.ask(ApprovalRequest.builder("bash").id("perm-1").build()));
        TextMessage message = message(ALICE, "allow perm-1", Instant.MAX);

        assertThat(typed.decide(run, message).orElseThrow().text()).contains("no such request");
        assertThat(typed.decide(second, message).orElseThrow().text()).contains("Allowed.");
        assertThat(typed.decide(third, message).orElseThrow().text()).contains("received before");
    }

    @Test
    void aCopyOfACommandCannotDecideARequestThatCameLater() {
        TextMessage early = message(ALICE, "allow perm-1", Instant.MAX);
        typed.decide(run, early);
        ask("perm-1");

        assertThat(typed.decide(run, early).orElseThrow().text()).contains("received before");
    }

    @Test
    void anEventGivesItsMessageAndNoOtherDoes() {
        String event = """
                {"header":{"event_type":"im.message.receive_v1"},
                 "event":{"sender":{"sender_id":{"open_id":"ou_alice","user_id":null}},
                          "message":{"message_id":"om_1","chat_id":"oc_team","create_time":"1900000000123",
                                     "message_type":"text","content":"{\\"text\\":\\"@_user_1 hi\\"}",
                                     "mentions":[{"key":"@_user_1","id":{"open_id":"ou_bob"}}]}}}""";
        Instant sentAt = Instant.ofEpochMilli(1_900_000_000_123L);

        assertThat(TextMessage.in(event))
                .contains(
                        new TextMessage("om_1", "oc_team", sentAt, ALICE, "@_user_1 hi", Map.of("@_user_1", "ou_bob")));
        assertThat(TextMessage.in(event).toString()).doesNotContain("ou_", "oc_", "hi");
        assertThat(List.of(
                        event.replace("\"sender_id", "\"sender_type\":\"bot\",\"sender_id"),
                        "",
                        "[]",
                        event.replace("receive_v1", "recalled_v1"),
                        event.replace(":\"text\"", ":\"post\"")))
                .allSatisfy(other -> assertThat(TextMessage.in(other)).isEmpty());
    }

    @Test
    void anAppIdIsNotTheBotsOpenId() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TypedDecisions.forBot("cli_1"))
                .withMessageContaining("ou_...");
    }

    private CompletableFuture<Outcome> ask(String id) {
        return run.ask(ApprovalRequest.builder("bash").id(id).build());
    }

    private Optional<TypedDecisions.Reply> type(String message) {
        return typed.decide(run, message(ALICE, message, Instant.MAX));
    }

    private TextMessage message(Operator sender, String text, Instant sentAt) {
        return new TextMessage("om_" + sent++, "oc_team", sentAt, sender, text, MENTIONS);
    }
}
