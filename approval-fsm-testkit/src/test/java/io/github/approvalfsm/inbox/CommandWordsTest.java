package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which words, with a code, make a decision. */
class CommandWordsTest extends InboxStory {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "允许 CODE",
                "同意 CODE",
                "批准 CODE",
                "允許 CODE",
                "通过CODE",
                "/approve CODE",
                "approve CODE",
                "/allow CODE",
                "accept CODE",
                "approve #CODE",
                "approve \"CODE\"",
                "允许“CODE”",
                "approve `CODE`",
                "approve <CODE>",
                "approve *CODE*",
                "approve _CODE_",
                "approve **`CODE`**",
                "approve CODE!!",
                "approve CODE.",
                "允许CODE。",
                "允许：CODE！",
                "APPROVE CODE",
                " allow  CODE.\n",
                "Ａｌｌｏｗ\u00a0CODE"
            })
    void allows(String message) {
        Asked asked = ask("perm-1");

        assertThat(say(asked.fill(message))).isEqualTo(ALLOWED);
        assertThat(asked.outcome().getNow(null).decision()).contains(Decision.ALLOW_ONCE);
    }

    @Test
    void aCodeMayBeTypedInAnyCaseAndWidthAndWithoutItsHyphen() {
        List<UnaryOperator<String>> ways = List.of(
                code -> code.toUpperCase(Locale.ROOT),
                code -> code.replace("-", ""),
                code -> code.replace('-', '–'),
                code -> code.chars()
                        .mapToObj(c -> Character.toString(c - '!' + '！'))
                        .collect(Collectors.joining()));

        assertThat(ways)
                .allSatisfy(way -> assertThat(
                                say("允许\u3000" + way.apply(ask("perm-1").card().code())))
                        .isEqualTo(ALLOWED));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deny CODE                                | ''
            /decline CODE.                           | ''
            不同意 CODE                              | ''
            拒絕 #CODE                               | ''
            拒绝 CODE先备份                          | 先备份
            驳回「CODE」：太危险                     | 太危险
            reject CODE see https://a.example/?q=1   | see https://a.example/?q=1
            Reject CODE Too Risky                    | Too Risky
            拒绝 CODE，太危险（真的）                | 太危险（真的）
            reject CODE: ./x is live                 | ./x is live
            reject CODE if the tests fail            | if the tests fail
            reject CODE why not staging?             | why not staging?
            reject CODE.Not on Friday                | Not on Friday
            reject CODE-not on Friday                | not on Friday
            reject CODE --force is too much          | --force is too much
            """)
    void rejectsWithWhateverFollowsAsTheReason(String message, String reason) {
        Asked asked = ask("perm-1");

        say(asked.fill(message));

        assertThat(asked.outcome().getNow(null).kind()).isEqualTo(Outcome.Kind.REJECTED);
        assertThat(asked.outcome().getNow(null).comment()).isEqualTo(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "approve CODE please",
                "approve CODE, thanks",
                "允许 CODE 谢谢",
                "approve CODE but only if it is safe",
                "approve CODE\nif safe",
                "approve CODE...",
                "同意 CODE。。。",
                "允许 CODE 吗",
                "approve CODE?",
                "approve CODE-2",
                "`approve CODE`",
                "*reject CODE*",
                "reject~",
                "同意 CODE的话要先备份",
                "approve CODE [image]",
                "approve CODE\n[forwarded message]\n> hello",
                "approve",
                "同意",
                "拒绝 ",
                "approve please",
                "Yes!",
                "好的，谢谢"
            })
    void aNearMissGetsAHintWithNoCode(String message) {
        Asked asked = ask("perm-1");

        assertThat(say(asked.fill(message)))
                .contains(HINT)
                .doesNotContain(asked.card().code(), "task");
        assertThat(asked.outcome()).isNotDone();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "allow me to explain",
                "do not approve CODE",
                "approve perm-1",
                "reject perm-1",
                "allow oauth2",
                "allow 192168",
                "allow 100-200",
                "allow 1024mb for the pod",
                "accept 5000ms",
                "deny 1080px images",
                "deny s3a-1bc_logs",
                "deny traffic from 10.0.0.0/8",
                "allow-list 10.0.0.1",
                "deny.conf is wrong",
                "allowed CODE",
                "approve CODEx",
                "approveCODE",
                "~~approve CODE~~",
                "approve ~~CODE~~",
                "```\napprove CODE\n```",
                "[forwarded message]\n> approve CODE",
                "> stop",
                "允许我解释一下",
                "通过什么方式备份",
                "@bob approve CODE"
            })
    void isForTheBotsOwnCode(String message) {
        Asked asked = ask("perm-1");

        assertThat(say(asked.fill(message))).isEqualTo("task");
        assertThat(asked.outcome()).isNotDone();
    }

    /** Feishu takes 150 KB of text. */
    @ParameterizedTest
    @ValueSource(strings = {"!", " ", "?", "谢谢", "a ", "\"", "stop "})
    void aVeryLongMessageIsReadWithoutTrouble(String filler) {
        Asked asked = ask("perm-1");
        String padding = filler.repeat(150_000 / filler.length());

        assertThat(say(asked.fill("approve CODE ") + padding + "x")).contains(HINT);
        assertThat(say("deny " + padding + "x")).isEqualTo("task");
        assertThat(say("stop " + padding + "x")).isEqualTo("task");
        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void anOverLongReasonStillRejects() {
        Asked asked = ask("perm-1");

        say(asked.fill("reject CODE ") + "no ".repeat(50_000));

        assertThat(asked.outcome().getNow(null).comment())
                .startsWith("no no")
                .hasSizeLessThanOrEqualTo(Limits.COMMENT_LENGTH);
    }
}
