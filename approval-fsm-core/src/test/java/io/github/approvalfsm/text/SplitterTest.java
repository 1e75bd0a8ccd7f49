package io.github.approvalfsm.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.model.RichText.Style;
import java.util.List;
import org.junit.jupiter.api.Test;

class SplitterTest {
    @Test
    void aPartEndsAtTheBestGapInTheSecondHalfOfItsRoom() {
        assertThat(split("aaaa\n\nbb\ncc dd", 10)).containsExactly("aaaa\n\n", "bb\ncc dd");
        assertThat(split("aaaaaa\nb cc dd", 10)).containsExactly("aaaaaa\n", "b cc dd");
        assertThat(split("a\nbbbb cccccc", 10)).containsExactly("a\nbbbb ", "cccccc");
        assertThat(split("😀😀😀", 3)).containsExactly("😀", "😀", "😀");
    }

    @Test
    void noPartIsBlank() {
        assertThat(split("a" + " ".repeat(50) + "b", 10)).map(String::strip).containsExactly("a", "b");
        assertThat(split("", 10)).isEmpty();
        assertThat(split(10)).isEmpty();
    }

    @Test
    void itEndsEvenIfNothingFits() {
        assertThat(Splitter.split("a😀", part -> false)).containsExactly("a", "😀");
    }

    @Test
    void aHeadingStaysWithWhatFollowsIt() {
        Block text = Block.of(Kind.PARAGRAPH, Span.of("x".repeat(12)));
        Block heading = Block.of(Kind.HEADING, Span.of("h"));

        assertThat(split(20, text, heading, text)).containsExactly(List.of(text), List.of(heading, text));
    }

    @Test
    void dividedCodeIsCodeInEachPartAndADividedItemHasOneBullet() {
        assertThat(split(12, code("first line\n  second")))
                .containsExactly(List.of(code("first line")), List.of(code("  second")));
        assertThat(split(12, Block.of(Kind.ITEM, Span.of("aaaaaaa bbbbb", Style.BOLD))))
                .containsExactly(
                        List.of(Block.of(Kind.ITEM, Span.of("aaaaaaa ", Style.BOLD))),
                        List.of(new Block(Kind.PARAGRAPH, "", 1, false, List.of(Span.of("bbbbb", Style.BOLD)))));
    }

    @Test
    void anOverlongReplyKeepsItsStartAndItsEnd() {
        String start = "x".repeat(90_000);
        String end = "y".repeat(9_997);
        Block mark = Block.of(Kind.PARAGRAPH, Span.of("…[+5]"));

        assertThat(split(start + end + "zzz", Limits.REPLY_LENGTH)).containsExactly(start + end + "zzz");
        assertThat(String.join("", split(start + "12345" + end + "zzz", 4_000)))
                .isEqualTo(start + "…[+5]\n" + end + "zzz");
        assertThat(split(Integer.MAX_VALUE, code(start + end), code("zz")))
                .containsExactly(List.of(code(start + end), code("zz")));
        assertThat(split(Integer.MAX_VALUE, code(start + "12345" + end), code("zz")))
                .containsExactly(List.of(code(start), mark, code(end), code("zz")));
    }

    private static Block code(String text) {
        return new Block(Kind.CODE, "sh", 0, false, List.of(Span.of(text)));
    }

    private static List<String> split(String text, int room) {
        return Splitter.split(text, part -> part.length() <= room);
    }

    private static List<List<Block>> split(int room, Block... blocks) {
        return Splitter.split(
                        new RichText(List.of(blocks)), part -> part.plainText().length() <= room)
                .stream()
                .map(RichText::blocks)
                .toList();
    }
}
