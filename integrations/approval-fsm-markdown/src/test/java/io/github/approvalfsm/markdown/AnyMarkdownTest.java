package io.github.approvalfsm.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.spi.Masker;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Posts seeded jumbles of markup on both platforms. Each word and each address has a number of its own, so that it can be
 * looked for in what a person reads. {@code -Dseeds=2000} plays more.
 */
class AnyMarkdownTest {
    private static final int SEEDS = Integer.getInteger("seeds", 60);
    private static final Pattern WORD_OR_ADDRESS = Pattern.compile("https://h\\d+\\.example/p|w\\d+字");

    /** A {@code %w} stands for a new word, and a {@code %u} for a new address. */
    private static final List<String> PIECES = List.of(
            ("%w¦%w ¦ %w ¦%u¦\n¦\n¦\n\n¦\r\n¦ ¦\t¦    ¦*¦**¦_¦__¦~~¦`¦\n```\n¦\n```java\n¦\n~~~ %w\n¦\n# ¦\n### ¦\n===\n¦\n---\n"
                            + "¦\n> ¦> ¦\n- ¦- ¦\n  - ¦\n1. ¦\n0) ¦\n999999999. ¦\n- [x] ¦[¦]¦](¦(¦)¦![¦<¦>¦\\¦|¦&amp;¦&#64;¦😀¦：¦“"
                            + "¦[%w](%u)¦[%u](%u \"%w\")¦![%w](%u)¦[![%w](%u)](%u)¦[](%u)¦<%u>¦[%w][r]¦![r]¦\n\n[r]: %u '%w'\n"
                            + "¦\n\n[r]:\n%u\n¦\n\n|%w|%w|\n|-|-|\n¦\n|%w|%w|¦\n%w|%w|%w¦\n|`%w|%w`|\\\\|%w¦<img src=\"%u\">"
                            + "¦<a href=\"%u\">%w</a>¦\n<div>¦<!-- %w -->¦<%u|%w>¦<@UALICE>¦<!channel>¦<!here|%w>¦ @here ¦@_all"
                            + "¦&lt;!everyone&gt;¦<at user_id=\"all\"></at>¦<at id=all></at>¦:smile:¦\n\n%w|%w\n-|-\n%w|%w|%w")
                    .split("¦"));

    @AutoClose
    final Chats chats = new Chats(Masker.credentials());

    @Test
    void nobodyIsMentionedNothingIsLoadedAndEveryWordAndAddressIsShown() {
        for (int seed = 0; seed < SEEDS; seed++) {
            String markdown = jumble(new Random(seed), seed % 20 == 0 ? 3_000 : 80);
            for (Chats.Bot bot : chats.both()) {
                // A message may end within a word only if it has no gap to end at.
                String read = String.join("", bot.replyMarkdown(markdown));

                assertThat(wordsAndAddresses(markdown).stream().filter(it -> !read.contains(it)))
                        .as("lost from seed %d in %s", seed, bot.chat)
                        .isEmpty();
            }
        }
        assertThat(chats.slack.chat("CTEAM").fetchedLinks()).isEmpty();
        assertThat(chats.slack.chat("CTEAM").notified()).isEmpty();
        assertThat(chats.feishu.chat("oc_team").notified()).isEmpty();
        assertThat(chats.slack.refusals()).isEmpty();
        assertThat(chats.feishu.refusals()).isEmpty();
    }

    private static List<String> wordsAndAddresses(String text) {
        return WORD_OR_ADDRESS.matcher(text).results().map(MatchResult::group).toList();
    }

    static String jumble(Random random, int pieces) {
        StringBuilder text = new StringBuilder();
        random.ints(pieces, 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
        return Pattern.compile("%[wu]")
                .matcher(text)
                .replaceAll(slot -> slot.group().equals("%w")
                        ? "w" + slot.start() + "字"
                        : "https://h" + slot.start() + ".example/p");
    }
}
