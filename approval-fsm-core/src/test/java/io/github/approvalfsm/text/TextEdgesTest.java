package io.github.approvalfsm.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The first and last value of each range and limit that decides whether text is marked. */
class TextEdgesTest {
    private static void assertKept(String before, int[] codePoints, String after) {
        for (int c : codePoints) {
            String text = before + Character.toString(c) + after;
            assertThat(VisibleText.line(text)).as("U+%X", c).isEqualTo(text);
        }
    }

    private static void assertMarked(String before, int[] codePoints, String after) {
        for (int c : codePoints) {
            assertThat(VisibleText.line(before + Character.toString(c) + after))
                    .as("U+%X", c)
                    .contains("⟦");
        }
    }

    @Test
    void everyEmojiBlockTakesAStyleAndOtherSymbolsDoNot() {
        int[] emoji = {0x1F000, 0x1FAFF, 0x2600, 0x27BF, 0x2194, 0x2199, 0x23E9, 0x23FA, 0xA9, 0x3299, 0x2B50};
        assertKept("", emoji, "\uFE0F");
        assertMarked("", new int[] {0x27C0, 0x2193, 0x219A, 0x23E8, 0x23FB, 0xA7, 0x329A}, "\uFE0F");
        assertKept("", new int[] {0x1F6D8, 0x1F6DF, 0x1FA70, 0x1F900, 0x1F9FF, 0x1F7F0}, "");
    }

    @Test
    void aTriangleIsMarkedOnlyWhereItCouldStartALine() {
        int[] triangles = "▸‣⏵►▹▶⯈🞂🢒".codePoints().toArray();
        assertKept("open ? '▼' : '", triangles, "'");
        assertKept("<b>", triangles, " Run</b>");
        for (String before : new String[] {"", "a ", "中\u3000"}) {
            assertMarked(before, triangles, " path: a.go");
        }
        assertThat(VisibleText.part("", "a\n▸ path: b").text()).isEqualTo("a\n⟦U+25B8⟧ path: b");
    }

    @Test
    void keycapsAreForDigitsAndTwoSigns() {
        assertKept("", new int[] {'0', '9', '#', '*'}, "\u20E3");
        assertMarked("", new int[] {'/', ':'}, "\u20E3");
    }

    @Test
    void signsThatStrikeThroughOrDrawNothingAreMarked() {
        assertMarked("a", new int[] {0x0334, 0x0338, 0x20D0, 0x20F0, 0xFE00, 0xFE0F, 0xE0100, 0xE01EF, 0x301B}, "");
        assertKept("a", new int[] {0x0333, 0x0339, 0xFE20}, "");
    }

    @Test
    void aJoinerIsSpellingOnlyInsideAWord() {
        assertKept("\u0645", new int[] {0x200C}, "\u062E");
        assertMarked("\u0645", new int[] {0x200C}, "a");
        assertMarked("\u0645", new int[] {0x200C}, "");
    }

    @Test
    void anIdeographicSpaceIsOrdinaryOnlyBesideEastAsianText() {
        int[] eastAsian = {0x3001, 0x30FF, 0xAC00, 0xD7A3, 0xFF01, 0xFF5E, '“'};
        assertKept("a\u3000", eastAsian, "");
        assertKept("\u3000", eastAsian, "");
        assertMarked("a\u3000", new int[] {'b', 0x3105, 0xD7B0, 0xFF5F}, "");
        assertMarked("a \u3000", eastAsian, "");
    }

    @Test
    void whiteSpaceIsMarkedJustPastItsLimits() {
        assertThat(VisibleText.line("a" + " ".repeat(16) + "b")).doesNotContain("⟦");
        assertThat(VisibleText.part("", "a" + " ".repeat(32) + "b").text()).doesNotContain("⟦");
        assertThat(VisibleText.line("a\n" + " ".repeat(17) + "b")).isEqualTo("a↵⟦SP×17⟧b");
        assertThat(VisibleText.line("a" + " ".repeat(9) + "\t" + " ".repeat(9) + "b"))
                .endsWith("⇥⟦SP×9⟧b");
        assertThat(VisibleText.line("a" + "\t".repeat(8) + "b")).isEqualTo("a⇥⇥⇥⇥⇥⇥⇥⇥b");
        assertThat(VisibleText.line("a\n\n\nb")).isEqualTo("a↵↵↵b");
        assertThat(VisibleText.line(" a")).isEqualTo("⟦SP⟧a");
        assertThat(VisibleText.line("a ")).isEqualTo("a⟦SP⟧");
    }

    @Test
    void aMarkHasAsManyDigitsAsItNeeds() {
        assertThat(VisibleText.line(
                        Character.toString(0xFFFF) + Character.toString(0xFFFFF) + Character.toString(0x100000)))
                .isEqualTo("⟦U+FFFF⟧⟦U+FFFFF⟧⟦U+100000⟧");
    }
}
