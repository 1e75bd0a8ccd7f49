package io.github.approvalfsm.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.feishu.message.RichReply;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuFault;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackFault;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers as they arrive, through the engine and each binding. */
class RepliesTest {
    private static final String ANSWER = """
            ## Cause

            The pool is **full**: see [the graph](https://example.com/g_(1)?a=1), or `top`.

            3. Restart
               - ~~web~~

            > *Careful*

            ```bash
            kill -9 1
            ```
            """;

    @AutoClose
    final Chats chats = new Chats(Masker.credentials().withSecrets("ab*cd*ef12", "named-secret-1"));

    @Test
    void slackGetsItsOwnListsQuotesAndStylesAndALinkThatShowsItsAddress() {
        assertThat(chats.onSlack.replyMarkdown(ANSWER)).containsExactly("""
                Cause
                The pool is full: see the graph (https://example.com/g_(1)?a=1), or top.
                3. Restart
                    • web
                ▎Careful
                kill -9 1""");

        JsonNode blocks = Chats.parse(chats.slack.lastRequest(SlackCall.POST)).path("blocks");
        assertThat(blocks.findValuesAsText("url")).containsExactly("https://example.com/g_(1)?a=1");
        assertThat(blocks.findValues("style").stream().filter(JsonNode::isObject))
                .map(style -> style.fieldNames().next())
                .containsExactly("bold", "bold", "code", "strike", "italic");
    }

    @Test
    void feishuGetsTheNearestThatAPostHas() {
        assertThat(chats.onFeishu.replyMarkdown(ANSWER)).containsExactly("""
                Cause
                The pool is full: see the graph (https://example.com/g_(1)?a=1), or `top`.

                3. Restart
                    • web

                ▎Careful
                kill -9 1""");

        JsonNode post = Chats.parse(RichReply.of(Markdown.parse(ANSWER)).json());
        assertThat(post.findValues("style"))
                .map(styles -> styles.get(0).asText())
                .containsExactly("bold", "bold", "lineThrough", "italic");
        assertThat(post.findValuesAsText("language")).containsExactly("BASH");
    }

    @Test
    void aLongAnswerArrivesInOrderAndInWholeLines() {
        List<String> lines = IntStream.range(0, 2_500)
                .mapToObj(i -> "第 " + i + " 行 <&> \"quoted\"")
                .toList();
        String text = String.join("\n", lines);

        for (Chats.Bot bot : chats.both()) {
            for (List<String> parts : List.of(bot.replyText(text), bot.replyMarkdown("```\n" + text))) {
                assertThat(parts).hasSizeBetween(2, 30);
                assertThat(parts.get(0)).endsWith("\n(1/" + parts.size() + ")");
                assertThat(parts.stream()
                                .flatMap(String::lines)
                                .filter(line -> !line.startsWith("("))
                                .toList())
                        .isEqualTo(lines);
            }
        }
        assertThat(chats.slack.refusals()).isEmpty();
        assertThat(chats.feishu.refusals()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"w\n\n", "# w\n---\n", "*w*`x`", "- w\n"})
    void aTextThatIsNearlyAllMarkupDoesNotFloodTheChat(String piece) {
        for (Chats.Bot bot : chats.both()) {
            List<String> parts = bot.replyMarkdown(piece.repeat(10_000));

            assertThat(parts.size()).isLessThanOrEqualTo(30);
            assertThat(String.join("", parts)
                            .chars()
                            .filter(letter -> letter == 'w')
                            .count())
                    .isEqualTo(10_000);
        }
    }

    @Test
    void aDrawingThatIsRefusedArrivesAsPlainText() {
        chats.slack.failNext(SlackCall.POST, SlackFault.error("invalid_blocks"));
        chats.feishu.failNext(FeishuCall.REPLY, FeishuFault.error(230001, "invalid content"));

        chats.both()
                .forEach(bot ->
                        assertThat(bot.replyMarkdown("# Done\n- **all**")).containsExactly("Done\n\n• all"));
    }

    @Test
    void markupHidesNoSecretFromTheMasker() {
        String answer = """
                # named-**secret**-1
                - ab*cd*ef12
                - ghp_Zq8Lm3Xv7Rt2Yw9Kp4Nb6Hd1Fs**5Gj0CaUe7T**Ab12
                - **Password:** `Tr0ub4dor`
                - DB_PASSWORD=sun*shine*

                [log in](https://bob:hunter22x@example.com)

                | User | Password | Note |
                |-|-|-|
                | bob | swordfish | %s |
                """.formatted("long ".repeat(20));

        for (Chats.Bot bot : chats.both()) {
            assertThat(bot.replyMarkdown(answer))
                    .singleElement()
                    .asString()
                    .doesNotContain("secret", "ef12", "Zq8L", "5Gj0", "Tr0ub", "shine", "hunter", "swordfish")
                    .contains("• DB_PASSWORD=‹masked 8›\n", "log in");
        }
        assertThat(chats.slack.lastRequest(SlackCall.POST)).doesNotContain("named-", "ef12", "hunter");
    }

    @Test
    void aLineMayHoldBothASecretWithAsterisksAndOneThatEmphasisDivides() {
        String answer = "ab*cd*ef12 and ghp_Zq8Lm3Xv7Rt2Yw9Kp4Nb6Hd1Fs`5Gj0CaUe7T`Ab12 work";

        chats.both()
                .forEach(bot -> assertThat(String.join("", bot.replyMarkdown(answer)))
                        .endsWith(" work")
                        .doesNotContain("ef12", "Zq8Lm3", "5Gj0Ca"));
    }

    @Test
    void aSplitHidesNoSecretFromTheMasker() {
        Random random = new Random(1);
        List<String> key = IntStream.range(0, 1_000)
                .mapToObj(line -> {
                    byte[] bytes = new byte[48];
                    random.nextBytes(bytes);
                    return Base64.getEncoder().encodeToString(bytes);
                })
                .toList();
        String text = key.stream()
                .collect(Collectors.joining("\n", "-----BEGIN PRIVATE KEY-----\n", "\n-----END PRIVATE KEY-----"));

        // The masker leaves a line that could be a path in sight, even in the whole text.
        List<String> likePaths =
                key.stream().filter(Masker.credentials().mask(text)::contains).toList();
        assertThat(likePaths).hasSizeLessThan(10);
        for (List<String> parts : List.of(chats.onSlack.replyText(text), chats.onSlack.replyMarkdown(text))) {
            assertThat(parts.size()).isGreaterThan(1);
            assertThat(key.stream().filter(String.join("", parts)::contains)).isSubsetOf(likePaths);
        }
    }

    @Test
    void aHostsMaskerMayJoinLinesOrLeaveNothing() {
        try (Chats own =
                new Chats(text -> text.replaceAll("(?s)BEGIN.*END", "[gone]").replace("quiet", ""))) {
            assertThat(own.onSlack.replyMarkdown("**a** BEGIN\n\n- b\n\nEND c")).containsExactly("a [gone] c");
            assertThat(own.onSlack.replyMarkdown("quiet")).isEmpty();
        }
    }
}
