package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which words, with an id, make a decision. */
class CommandWordsTest extends InboxStory {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "允许 perm-1",
                "同意 perm-1",
                "批准 perm-1",
                "允許 perm-1",
                "/approve perm-1",
                "approve perm-1",
                "/allow perm-1",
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
                "允许\u3000ｐｅｒｍ－１",
                "Ａｌｌｏｗ\u00a0perm-1",
                "allow perm-1 "
            })
    void allows(String message) {
        Asked asked = ask("perm-1");

        assertThat(say(message)).isEqualTo(ALLOWED);
        assertThat(asked.outcome().getNow(null).decision()).contains(Decision.ALLOW_ONCE);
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
        Asked asked = ask("perm-1");

        say(message);

        assertThat(asked.outcome().getNow(null).kind()).isEqualTo(Outcome.Kind.REJECTED);
        assertThat(asked.outcome().getNow(null).comment()).isEqualTo(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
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
                "deny traffic from 10.0.0.0/8",
                "reject pending CSRs",
                "allowed perm-1",
                "approve PR-12",
                "allow port8080",
                "~~approve perm-1~~",
                "approve ~~perm-1~~",
                "approve perm-1 [image]",
                "允许我解释一下",
                "拒绝perm-1是不对的",
                "approveperm-1",
                "@bob approve perm-1",
                "@all approve perm-1"
            })
    void isForTheBotsOwnCode(String message) {
        Asked asked = ask("perm-1");

        assertThat(say(message)).isEqualTo("task");
        assertThat(asked.outcome()).isNotDone();
    }

    @ParameterizedTest
    @ValueSource(strings = {"approve", "同意", "拒绝 ", "Yes!", "好的，谢谢", "approve perm1", "approve perm-10", "deny perm-4"})
    void aVagueWordOrAMistypedIdGetsAHintWithNoId(String message) {
        Asked asked = ask("perm-1");

        assertThat(say(message)).contains(HINT).doesNotContain("perm", "task");
        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void anIdThatTheRunHasSeenIsNeverTakenForAnother() {
        ApprovalRun run = open("team");
        run.decidedElsewhere("abc", Decision.REJECT);
        Asked asked = ask(run, "ABC");

        assertThat(say("allow abc")).contains("Ignored");
        assertThat(asked.outcome()).isNotDone();
        kit.advance(Duration.ofSeconds(5));
        assertThat(say("allow ABC")).isEqualTo(ALLOWED);
    }

    @Test
    void anIdThatFitsTwoRequestsOnlyByItsCaseDecidesNeither() {
        Asked asked = ask("Abc");
        asked.run().ask(request("aBc"));

        assertThat(say("allow abc")).contains("Ignored");
        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void aNumberThatCountsSomethingIsNoId() {
        ask("3");

        assertThat(say("拒绝 3个地址的访问")).isEqualTo("task");
        assertThat(say("reject 3 pending CSRs")).isEqualTo("task");
        assertThat(say("拒绝 3，先备份")).contains("Rejected.");
    }

    @Test
    void theLongestIdWins() {
        ask("step").run().ask(request("step 2"));

        assertThat(say("reject step 2 no")).contains("queued");
    }

    /** Feishu takes 150 KB of text, in which an id could end at many places. */
    @ParameterizedTest
    @ValueSource(strings = {"!", " ", "?", "谢谢", "a ", "\""})
    void aVeryLongMessageIsReadWithoutTrouble(String filler) {
        Asked asked = ask("perm-1");
        String padding = filler.repeat(150_000 / filler.length());

        assertThat(say("approve perm-1 " + padding + "x")).isEqualTo("task");
        assertThat(say("reject perm-1 " + padding + "x?")).isEqualTo("task");
        assertThat(say("deny " + padding + "x")).isEqualTo("task");
        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void anOverLongReasonStillRejects() {
        Asked asked = ask("perm-1");

        say("reject perm-1 " + "no ".repeat(50_000));

        assertThat(asked.outcome().getNow(null).comment())
                .startsWith("no no")
                .hasSizeLessThanOrEqualTo(Limits.COMMENT_LENGTH);
    }
}
